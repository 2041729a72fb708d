// Drives one body through a fixed method. A method never calls the force itself, so that a batch
// can take a whole block of bodies through each stage with the same text. It has:
//   nodes       the times of its evaluations, as fractions of the step;
//   Memory<T>   what it keeps from stage to stage;
//   advance<I>  from what evaluation I was shown and gave to the next stage, or at last the result.
// The driver normalises the start, and whatever `advance` returns.
#pragma once

#include "dynamics/interval.hpp"
#include "rigid/force.hpp"

#include <iterator>

namespace math_engine::rigid {

/// Why a stage that `accelerations` went into is not finite.
inline Status explain_bad_stage(const Accelerations<double>& accelerations) {
    if (!is_finite(accelerations)) {
        return non_finite_acceleration();
    }
    return fail(MATH_ENGINE_STATUS_OVERFLOW,
                "the step overflows the state, or turns the body too far for its method");
}

/// Takes `body`, which the force has been shown, from stage `Stage` to the result.
template <class Method, std::size_t Stage = 0, class L>
inline Status run_stages(RigidForce& force, const Interval& interval, const PackedBody<L>& start,
                         typename Method::template Memory<Packed<L>>& memory, PackedBody<L>& body,
                         Accelerations<double>& accelerations) {
    const double h = interval.length;
    const double time = interval.time_at_fraction(Method::nodes[Stage]);
    MATH_ENGINE_TRY(force.evaluate(time, accelerations));
    Accelerations<Packed<L>> quads{{quad_of<L>(accelerations.linear)},
                                   {quad_of<L>(accelerations.angular)}};
    body = normalized(Method::template advance<Stage>(start, body, quads, h, memory));
    constexpr bool is_last = Stage + 1 == std::size(Method::nodes);
    if constexpr (!is_last) {
        force.show(body); // Before the check; see store_body.
    }
    if (!is_finite(body)) [[unlikely]] {
        return explain_bad_stage(accelerations);
    }
    if constexpr (!is_last) {
        return run_stages<Method, Stage + 1>(force, interval, start, memory, body, accelerations);
    } else {
        return ok;
    }
}

} // namespace math_engine::rigid
