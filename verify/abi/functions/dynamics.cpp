// The functions of math_engine_dynamics.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

namespace {

Described coordinates(Described argument) {
    return std::move(argument).counted_by("state_count").kept_apart();
}

} // namespace

Functions Describer::dynamics() const {
    constexpr Rule second_order_method = one_of(1, 4, unsupported);
    return {
        {ABI_FUNCTION(integrator_step_request_f64_init),
         {value("method", rigid_method, 1), output("out_request", step_request)}},
        {ABI_FUNCTION(integrator_step_result_f64_init), {output("out_result", step_result)}},
        {ABI_FUNCTION(second_order_workspace_count_f64),
         {value("method", second_order_method, 1),
          value("state_count", count_from(1, SIZE_MAX / 4), 3), out_count}},
        // An odd count leaves a remainder to any vectorised loop.
        {ABI_FUNCTION(second_order_step_f64),
         Arguments{pointer("acceleration", "second_order_acceleration_f64_fn"), user_data,
                   coordinates(input("position", real, {1, -2, 3, 0.5, 0})),
                   coordinates(input("velocity", real, {0.5, 0.25, -1.5, 0, 2})),
                   coordinates(
                       input("previous_position", any_real, {0.9, -2.1, 3.4, 0.5, -0.5}).or_null()),
                   value("state_count", body_count, 5),
                   input("request", step_request).where("method", second_order_method), context} +
             workspace(20) +
             Arguments{coordinates(output("out_position", real)),
                       coordinates(output("out_velocity", real)),
                       coordinates(output("out_previous_position", real)),
                       result("out_result", step_result).kept_apart()},
         {overflow}},
        {ABI_FUNCTION(rigid_integrator_default_method_f64),
         {context, output("out_method", rigid_method)}},
        {ABI_FUNCTION(rigid_integrator_workspace_count_f64),
         {value("method", rigid_method, 1), out_count}},
        {ABI_FUNCTION(rigid_integrator_step_f64),
         Arguments{pointer("acceleration", "rigid_acceleration_f64_fn"), user_data,
                   input("current", state).kept_apart(), input("request", step_request), context} +
             workspace(1) +
             Arguments{output("out_state", state).kept_apart(),
                       result("out_result", step_result).kept_apart()},
         {overflow}}};
}

/// 9 coordinates are a whole pass of a vectorised loop, and a remainder.
Functions Describer::substeps() const {
    return {
        {ABI_FUNCTION(second_order_substeps_f64),
         Arguments{pointer("acceleration", "second_order_acceleration_f64_fn"), user_data,
                   coordinates(input("position", real, {1, -2, 3, 0.5, 0, 2, -1, 0.25, 4})),
                   coordinates(input("velocity", real, {0.5, 0.25, -1.5, 0, 2, 1, -3, 0.5, -1})),
                   value("state_count", body_count, 9),
                   input("request", step_request).where("method", one_of(4, 4, unsupported)),
                   value("substep_count", count_from(1, SIZE_MAX), 5), context} +
             workspace(36) +
             Arguments{coordinates(output("out_position", real)),
                       coordinates(output("out_velocity", real)),
                       result("out_result", step_result).kept_apart()},
         {overflow}}};
}

} // namespace verify::abi
