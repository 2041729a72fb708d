// The result of a step, second-order or rigid.
#pragma once

#include "dynamics/interval.hpp"

namespace math_engine {

using StepResult = math_engine_integrator_step_result_f64_t;

/// What a method has to tell. All is zero after a step of no length.
struct StepWork {
    std::uint64_t accepted;
    std::uint64_t rejected;
    std::uint64_t evaluations;
    double largest_error;
};

struct MethodFacts {
    std::uint32_t id;
    std::uint32_t order;
    bool adaptive;
};

/// `out` has its size and version already.
inline void report(StepResult& out, const MethodFacts& method, const StepPlan& plan,
                   const StepWork& work, double state_norm) {
    const auto flag_if = [](bool condition, std::uint32_t flag) { return condition ? flag : 0; };
    const bool moved = work.accepted != 0;
    const std::uint32_t flags =
        flag_if(moved, MATH_ENGINE_INTEGRATOR_STEP_ACCEPTED) |
        flag_if(plan.has_boundary, MATH_ENGINE_INTEGRATOR_STEP_EVENT_BOUNDARY_REACHED) |
        flag_if(moved && method.adaptive, MATH_ENGINE_INTEGRATOR_STEP_ADAPTIVE) |
        flag_if(!method.adaptive, MATH_ENGINE_INTEGRATOR_STEP_ERROR_NOT_ESTIMATED);
    // Field by field: compilers clear a whole struct with a slow `rep stos`.
    out.method = method.id;
    out.method_order = method.order;
    out.flags = flags;
    out.reserved0 = 0;
    out.accepted_step_count = work.accepted;
    out.rejected_step_count = work.rejected;
    out.evaluation_count = work.evaluations;
    out.local_start_seconds = plan.interval.start;
    out.local_end_seconds = plan.interval.end;
    out.requested_step_seconds = plan.requested_length;
    out.accepted_step_seconds = plan.interval.length;
    out.maximum_local_error_norm = work.largest_error;
    out.final_state_norm = state_norm;
    out.reserved[0] = out.reserved[1] = 0;
}

} // namespace math_engine
