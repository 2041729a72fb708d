// A trial that a stepper leaves to an ensemble's lanes. The run pauses; when it goes on, it plans
// the same trial again, and finds it done.
#pragma once

#include "rigid/adaptive/method.hpp"

namespace math_engine::adaptive {

struct DeferredTrial {
    /// The lanes decline a trial with anything out of the ordinary in it.
    enum class Phase { none, asked, taken, declined };
    Phase phase;

    // What is asked.
    const AcceptedState* from;
    Tolerances tolerances;
    double h;
    bool spinning;
    Vec3<double> axis;
    DenseOutput* dense; ///< Where to write it if the trial passes; NULL if it is not wanted.

    // What the lanes have found.
    double error;
    std::uint64_t evaluations; ///< That the method would have made.
    AcceptedState to;
};

} // namespace math_engine::adaptive
