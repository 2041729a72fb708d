// One batch call's worth of bodies: ordinary ones from a seed, and any others by edit.
#pragma once

#include "verify/oracles/batch/function.hpp"

namespace verify::batch {

/// Sets one input number of one body. Both indices wrap round.
struct Edit {
    std::size_t body;
    std::size_t number;
    double value;
};

inline constexpr std::size_t most_bodies = 300;

struct Population;

struct Scenario {
    std::uint64_t seed; ///< Settles the bodies, mode, method, storage and all else not given here.
    std::size_t count;  ///< From 1 to most_bodies.
    double odd_share;   ///< Of the bodies: they get an odd number, or a force that misbehaves.
    std::vector<Edit> edits{};
    /// Leaves out all that would keep an edit from reaching the lanes.
    bool plain = false;
    bool tabulated = false; ///< Projectiles have a table, as some have anyway unless `plain`.
    std::function<void(Population&)>
        adjust{}; ///< Has the last word, but for numbers that have no array.
};

/// The values at which a number stops being ordinary or valid, and their neighbours.
std::span<const double> edge_values();

/// The arguments that a scenario stands for.
struct Population {
    Common common;
    std::vector<bool> given;     ///< For each input number, whether it has an array.
    std::vector<double> numbers; ///< Body after body.
};

Population populate(const Engine& engine, const Function& function, const Scenario& scenario);

} // namespace verify::batch
