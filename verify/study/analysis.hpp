// What the runs of a study come to: orders, a verdict on each method, and the one to pick.
#pragma once

#include <optional>
#include <span>

#include "verify/study/trials.hpp"

namespace verify::model_study {

struct Order {
    /// At the last few halvings of the step that lie between a gross error and rounding.
    std::vector<double> halvings{};
    bool only_rounding = false; ///< No step gave more error than that.

    double mean() const;
};

bool is_low(double order, const Method& method);

Order observed_order(const Trials& trials, const Truth& truth);

/// The error of a method's finest run, where it is largest beside what that run could have.
struct Excess {
    const Trial* trial;
    double error;
    double limit;
    double time;
};

/// None if no run finished, or if the finest is so coarse that any error would be allowed.
std::optional<Excess> excess_of(const Trials& trials, const Truth& truth);

/// The run in which the engine crashed or hung, or null.
const Trial* lost_run(const Trials& trials);

/// The methods that lost no run and kept to their limits.
std::vector<Trials> sound(std::vector<Trials> all, const Truth& truth);

struct Pick {
    const Method* method;
    const Trial* trial;
};

/// The quickest run that is so accurate, and whose method stays so at every finer setting. One that
/// finds the true events goes before one that does not.
std::optional<Pick> quickest(std::span<const Trials> all, double accuracy);
std::optional<Pick> most_accurate(std::span<const Trials> all);

} // namespace verify::model_study
