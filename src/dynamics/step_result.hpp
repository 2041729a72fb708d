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

inline StepResult step_result(const MethodFacts& method, const StepPlan& plan, const StepWork& work,
                              double state_norm) {
    const auto flag_if = [](bool condition, std::uint32_t flag) { return condition ? flag : 0; };
    const bool moved = work.accepted != 0;
    const std::uint32_t flags =
        flag_if(moved, MATH_ENGINE_INTEGRATOR_STEP_ACCEPTED) |
        flag_if(plan.has_boundary, MATH_ENGINE_INTEGRATOR_STEP_EVENT_BOUNDARY_REACHED) |
        flag_if(moved && method.adaptive, MATH_ENGINE_INTEGRATOR_STEP_ADAPTIVE) |
        flag_if(!method.adaptive, MATH_ENGINE_INTEGRATOR_STEP_ERROR_NOT_ESTIMATED);
    return {.struct_size = sizeof(StepResult),
            .struct_version = MATH_ENGINE_INTEGRATOR_STEP_RESULT_F64_VERSION_1,
            .method = method.id,
            .method_order = method.order,
            .flags = flags,
            .reserved0 = 0,
            .accepted_step_count = work.accepted,
            .rejected_step_count = work.rejected,
            .evaluation_count = work.evaluations,
            .local_start_seconds = plan.interval.start,
            .local_end_seconds = plan.interval.end,
            .requested_step_seconds = plan.requested_length,
            .accepted_step_seconds = plan.interval.length,
            .maximum_local_error_norm = work.largest_error,
            .final_state_norm = state_norm,
            .reserved = {}};
}

} // namespace math_engine
