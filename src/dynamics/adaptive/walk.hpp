// Takes a body across an interval in substeps that pass a method's error test.
#pragma once

#include "core/workspace.hpp"
#include "dynamics/adaptive/controller.hpp"
#include "dynamics/adaptive/method.hpp"

namespace math_engine::adaptive {

struct Limits {
    Tolerances tolerances;
    double longest_substep;
};

/// For each component of a body. The angle's tolerance is that of a quaternion component of 1, and
/// the places that are always 0 need only one that is not.
inline Tolerances tolerances_of(double x, double v, double q, double omega, double relative) {
    return {{{{q, q, q, q}, {x, x, x, q + relative}, {v, v, v, 1}, {omega, omega, omega, 1}}},
            relative};
}

inline Limits limits_of(const Context& context) {
    const double each = context.absolute_tolerance;
    return {tolerances_of(each, each, each, each, context.relative_tolerance),
            context.maximum_step_seconds > 0 ? context.maximum_step_seconds : DBL_MAX};
}

/// All that a walk remembers. A new walk on the same course goes on exactly as the old one would.
struct Course {
    Waypoint at;
    double elapsed;
    Controller controller;
    std::uint64_t accepted;
    std::uint64_t rejected;
    double largest_error;
    double longest_substep;

    [[nodiscard]] bool untried() const { return accepted + rejected == 0; }
};

/// With it, no part of a Components straddles a cache line.
inline constexpr std::size_t part_alignment = sizeof(Components::parts[orientation]);
/// The doubles that `place_in` may skip for that.
inline constexpr std::size_t alignment_slack = part_alignment / sizeof(double) - 1;

class Walk {
  public:
    /// `workspace` has room for the method's slopes and their alignment.
    Walk(const Method& method, RigidForce& force, const Interval& interval, const Limits& limits,
         double* workspace, Course& course)
        : method_(method), force_(force), limits_(limits),
          course_(course), substep_{course.at, interval,
                                    place_in<Components, part_alignment>(workspace)} {}

    /// Starts the course afresh.
    Status begin(const State& initial);

    /// Goes on with the course as an earlier walk left it.
    void resume() { force_.accept(course_.at.accelerations); }

    /// Takes substeps to the end of the interval.
    Status finish();

    /// Tries until a substep passes. It fills `dense`, if given, for a substep that goes past
    /// `dense_after`.
    Status find_substep(DenseOutput* dense, double dense_after = 0);

    [[nodiscard]] const Substep& substep() const { return substep_; }

    /// Moves the course to the end of the substep that was found.
    void take_substep();

    /// Rejects that substep after all, for one of at most `length`.
    void retry_with(double length) {
        ++course_.rejected;
        course_.controller.proposal = length;
    }

  private:
    void plan_substep();

    const Method& method_;
    RigidForce& force_;
    Limits limits_;
    Course& course_;
    Substep substep_;
    bool cancel_was_asked_ = false;
    const char* earlier_message_ = math_engine_last_error_message();
};

} // namespace math_engine::adaptive
