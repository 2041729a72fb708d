// The functions of math_engine_ode.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

Arguments Describer::solver_arrays(std::string_view width, std::string_view samples,
                                   std::string_view event_states) {
    const auto kept = [](std::string_view name, const Type& type, std::string_view count) {
        return record(name, type).held_by("outputs").counted_by(count).kept_apart();
    };
    return {given(input("absolute_tolerances", positive, {1e-4, 2e-4, 5e-5}), width)
                .held_by("options")
                .or_null(),
            given(input("relative_tolerances", below_one, {1e-4, 0, 2e-5}), width)
                .held_by("options")
                .or_null(),
            given(input("sample_times", real, {0.5, 0.875, 1.25, 2}), "outputs.sample_count")
                .held_by("outputs"),
            kept("samples", real, samples),
            kept("event_records", "event_record_f64", "outputs.event_capacity").or_null(),
            kept("event_states", real, event_states).or_null(),
            kept("dense", any_real, "outputs.dense_capacity").or_null(),
            output("global_error", not_negative)
                .held_by("outputs")
                .counted_by(width)
                .or_null()
                .kept_apart()};
}

/// An odd length puts one end of the workspace off the alignment of a vector.
Arguments Describer::ode_call(const Rule& method) {
    constexpr std::string_view states = "problem.state_count";
    return Arguments{given(input("problem", "ode_problem_f64")),
                     given(input("initial", real, {1, -2, 3}), states).may_lie_in("out_state"),
                     given(input("options", "ode_options_f64").where("method", method)).or_null(),
                     given(input("context", "context"))} +
           workspace(MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(3, 3) + 1) +
           Arguments{
               record("progress", "ode_progress_f64", 3).or_null().kept_apart(),
               given(input("outputs", "ode_outputs_f64")).or_null(),
               output("out_state", real).counted_by(states).kept_apart(),
               result("out_result", "ode_result_f64")
                   .where("method", method)
                   .or_null()
                   .kept_apart(),
               given(input("events", "ode_event_f64"), "problem.event_count").held_by("problem"),
               given(input("breakpoints", real, {0, 1.25}), "problem.breakpoint_count")
                   .held_by("problem")} +
           solver_arrays(states, "outputs.sample_count * problem.state_count",
                         "outputs.event_capacity * problem.state_count");
}

Arguments Describer::ode_sizes() {
    return {input("problem", "ode_problem_f64")
                .reading_only({"struct_size", "struct_version", "state_count", "event_count"}),
            input("options", "ode_options_f64")
                .where("method", second_order_ode_method)
                .reading_only({"struct_size", "struct_version", "method"})
                .or_null()};
}

Functions Describer::ode() const {
    const Argument state_count = value("state_count", ode_state_count, 3);
    const Arguments sizes = ode_sizes();
    return {{ABI_FUNCTION(ode_problem_f64_init),
             {pointer("rate", "ode_rate_f64_fn"), user_data, state_count,
              value("start_time", any_real, 0.5), value("end_time", any_real, 2),
              output("out_problem", "ode_problem_f64")}},
            {ABI_FUNCTION(ode_event_f64_init),
             {pointer("function", "ode_event_f64_fn"), user_data,
              value("direction", known_direction, 1), output("out_event", "ode_event_f64")}},
            {ABI_FUNCTION(ode_options_f64_init),
             {value("method", model_method, 2), output("out_options", "ode_options_f64")}},
            {ABI_FUNCTION(ode_outputs_f64_init), {output("out_outputs", "ode_outputs_f64")}},
            {ABI_FUNCTION(ode_progress_f64_init), {output("out_progress", "ode_progress_f64")}},
            {ABI_FUNCTION(ode_result_f64_init), {output("out_result", "ode_result_f64")}},
            {ABI_FUNCTION(ode_workspace_count_f64), sizes + Arguments{out_count}},
            {ABI_FUNCTION(ode_dense_count_f64),
             sizes + Arguments{value("step_count", array_length, 5),
                               output("out_dense_count", array_length)}},
            {ABI_FUNCTION(ode_solve_f64), ode_call(ode_method), {overflow}},
            // Only an engine can make a dense output. The words here stand for damage to its start.
            {ABI_FUNCTION(ode_dense_evaluate_f64),
             {input("dense", any_real, Example(48)).counted_by("dense_count").kept_apart(),
              value("dense_count", array_length, 800), value("time", real, 0.875), state_count,
              output("out_state", real).counted_by("state_count").kept_apart()}}};
}

Functions Describer::second_order_ode() {
    return {
        {ABI_FUNCTION(ode_solve_second_order_f64), ode_call(second_order_ode_method), {overflow}}};
}

Functions Describer::stiff_ode() const {
    const auto with_jacobian = [](Arguments arguments) {
        arguments.insert(arguments.begin() + 1,
                         given(input("jacobian", "ode_jacobian_f64")).or_null());
        return arguments;
    };
    return {{ABI_FUNCTION(ode_jacobian_f64_init),
             {pointer("function", "ode_jacobian_f64_fn").or_null(),
              output("out_jacobian", "ode_jacobian_f64")}},
            {ABI_FUNCTION(ode_stiff_workspace_count_f64),
             with_jacobian(ode_sizes()) + Arguments{out_count}},
            {ABI_FUNCTION(ode_solve_stiff_f64), with_jacobian(ode_call(ode_method)), {overflow}},
            {ABI_FUNCTION(ode_read_stiff_counts),
             {input("progress", "ode_progress_f64").reading_only({"struct_size", "struct_version"}),
              output("out_counts", "ode_stiff_counts")}}};
}

} // namespace verify::abi
