// Takes a body across an interval in substeps that pass a method's error test.
#pragma once

#include "dynamics/adaptive/controller.hpp"
#include "dynamics/adaptive/method.hpp"

namespace math_engine::adaptive {

struct Limits {
    Tolerances tolerances;
    double longest_substep;
};

/// For each component of a body. The angle's tolerance is that of a quaternion component of 1.
inline Tolerances tolerances_of(double position, double velocity, double quaternion, double spin,
                                double relative) {
    return {components_of({{position, position, position},
                           {velocity, velocity, velocity},
                           {quaternion, quaternion, quaternion, quaternion},
                           {spin, spin, spin}},
                          quaternion + relative),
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

/// A place for a T in a workspace, which needs one spare double for the alignment.
template <class T>
inline T* place_in(double* workspace) {
    static_assert(alignof(T) == 2 * sizeof(double));
    const std::size_t skipped = reinterpret_cast<std::uintptr_t>(workspace) / sizeof(double) % 2;
    return static_cast<T*>(static_cast<void*>(workspace + skipped));
}

class Walk {
  public:
    static constexpr std::size_t most_workspace = 1 + 16 * sizeof(Components) / sizeof(double);

    /// `workspace` has room for the method's slopes, and one double more.
    Walk(const Method& method, RigidForce& force, const Interval& interval, const Limits& limits,
         double* workspace, Course& course)
        : method_(method), force_(force), limits_(limits),
          course_(course), substep_{course.at, interval, place_in<Components>(workspace)} {}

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

  private:
    void plan_substep();

    const Method& method_;
    RigidForce& force_;
    Limits limits_;
    Course& course_;
    Substep substep_;
    bool cancel_was_asked_ = false;
};

} // namespace math_engine::adaptive
