// The true solution of a user's model at the times where runs are judged, and the distance of a run
// from it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reference/ode/term.hpp"

namespace verify::model_study {

using reference::ode::Wide;

inline constexpr std::size_t checkpoint_count = 256;

/// The largest error up to each checkpoint, and then up to the end.
using Growth = std::array<double, checkpoint_count + 1>;

/// A solution by anybody.
struct Path {
    std::vector<std::vector<Wide>> samples{};     ///< At the checkpoints that it reached.
    std::vector<std::vector<Wide>> event_times{}; ///< For each of the model's events.
    Wide end_time{};
    std::vector<Wide> end_state{};

    std::size_t event_count() const;
};

/// How far one path is from another.
struct Deviation {
    /// A state's error counts relative to its scale. That of the time of a stop or an assignment
    /// counts too, relative to the length of the run.
    Growth growth{};
    double event_time = 0; ///< The largest error in the time of any event.
    bool same_events = true;

    double error() const { return growth.back(); }
};

struct Truth {
    struct Event {
        std::string name;
        bool acts; ///< It stops the run or assigns to a state.
    };

    /// From this time on nothing is judged.
    struct Limit {
        double time;
        std::string cause; ///< A clause.
    };

    std::vector<std::string> states{};
    std::vector<Event> events{};
    double start = 0;
    double start_remainder = 0; ///< What the exact start has beyond that double.
    double end = 0;             ///< What the engine is asked for. A stop may come before it.
    bool stopped = false;
    std::optional<Limit> unknown{};        ///< Where the reference gave up.
    std::optional<Limit> beyond_doubles{}; ///< Where no run in doubles can follow it any more.
    std::vector<double> checkpoints{};
    Path path{};
    /// The path's own error is below `accuracy` times a state's size, or times `unit` if larger.
    double accuracy = 0;
    double unit = 1;
    std::vector<double> scales{}; ///< The largest size of each state.
    /// What errors of one rounding in the model's numbers and in the time grow to.
    Growth rounding{};
    /// What the roundings within the formulas would add up to, if all had one sign.
    double rate_noise = 0;

    double length() const;
    /// The time of an element of a Growth.
    double time_of(std::size_t k) const;
    /// The last element before the model has magnified rounding too much for an order to show.
    std::size_t calm() const;
    /// Up to element k, of a run in so many steps, whose roundings add up as a random walk does.
    double rounding_floor(std::uint64_t steps, std::size_t k = checkpoint_count) const;
    Deviation deviation(const Path& computed, const Path& exact) const;
};

} // namespace verify::model_study
