// Ensembles from a seed. Most members are ordinary, and the rest are aimed at where a member leaves
// the others: at a start, an event, a switch, a rejected step or a failure.
#pragma once

#include "verify/oracles/ensemble/bodies.hpp"
#include "verify/oracles/ensemble/models.hpp"

#include <memory>

namespace verify::ensemble {

inline constexpr std::size_t most_members = 40;

struct Scenario {
    std::size_t variant; ///< Which model or force of its family. It wraps round.
    std::uint64_t seed;  ///< Settles the members, the options and the outputs.
    std::size_t count;   ///< From 1 to most_members.
};

struct Family {
    const char* id;
    std::size_t variant_count;
    std::unique_ptr<Ensemble> (*draw)(const Engine& engine, const Scenario& scenario);
};

std::span<const Family> families();
/// Throws std::out_of_range if there is none.
const Family& find_family(std::string_view id);

// What the families share.

/// Small models, each with something that can happen to a member, and the ranges of its numbers.
struct AimedModel {
    struct Spread {
        const char* name;
        double low, high;
    };
    const char* text;
    std::vector<Spread> spreads;
};

std::span<const AimedModel> aimed_models();

std::unique_ptr<Ensemble> draw_aimed_models(const Engine& engine, const Scenario& scenario);
std::unique_ptr<Ensemble> draw_example_models(const Engine& engine, const Scenario& scenario);
std::unique_ptr<Ensemble> draw_random_models(const Engine& engine, const Scenario& scenario);
std::unique_ptr<Ensemble> draw_other_methods(const Engine& engine, const Scenario& scenario);
/// The variants are each method with constants, tables, callbacks, and a mixture of the three.
std::unique_ptr<Ensemble> draw_projectiles(const Engine& engine, const Scenario& scenario);
std::unique_ptr<Ensemble> draw_rigid_bodies(const Engine& engine, const Scenario& scenario);

/// The values at which a number stops being ordinary or valid.
std::span<const double> odd_values();

/// Anywhere between the two, or at an eighth of the way, so that zeros and ties occur.
double draw_between(Random& random, double low, double high);
void draw_tolerances(Random& random, Context& context);
/// In the order of the run: some of `notable`, the two ends, and times between.
std::vector<double> draw_sample_times(Random& random, double start, double end,
                                      std::span<const double> notable);
/// In some ensembles, gives some members an odd number.
void spoil_members(Random& random, Ensemble& ensemble);

} // namespace verify::ensemble
