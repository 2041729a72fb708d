// Every function, by version and header. Replay tokens name an argument by its index and
// leave the rest of the example as it is, so a released entry may only grow at its end.
#include "verify/abi/arguments.hpp"
#include "verify/abi/fresh.hpp"

namespace verify::abi {
namespace {

using Arguments = std::vector<Argument>;
using Functions = std::vector<Function>;

constexpr std::string_view state = "motion_state_f64";
constexpr std::string_view step_request = "integrator_step_request_f64";
constexpr std::string_view step_result = "integrator_step_result_f64";
constexpr std::string_view linear = "out_linear_acceleration_mps2";
constexpr std::string_view angular = "out_angular_acceleration_radps2";
constexpr Rule any_status{.kind = Kind::status};

/// The arguments that many functions share.
struct Describer {
    const Argument context = input("context", "context");
    const Argument frame_id = value("frame_id", nonzero, frame);
    const Argument user_data = pointer("user_data", "void").or_null();
    const Argument time = value("local_time_seconds", any_real, 0.5);
    const Argument out_count = output("out_workspace_count", any_size);

    static Arguments workspace(double count) {
        return {Described("workspace", Role::scratch, any_real, {}, 0)
                    .counted_by("workspace_count")
                    .kept_apart(),
                value("workspace_count", any_size, count)};
    }

    /// What a projectile points to.
    static Arguments table(bool sampled) {
        const auto array = [&](std::string_view name, const Type& type, const Example& example,
                               std::string_view count) {
            return input(name, type, example)
                .held_by("coefficients_table")
                .counted_by(count)
                .checked_if_used(sampled);
        };
        return {
            input("coefficients_table", "aerodynamic_table_f64").held_by("projectile").or_null(),
            array("airspeeds_mps", not_negative, {1, 2, 8}, "coefficients_table.airspeed_count"),
            array("spin_ratios", not_negative, {0, 0.5}, "coefficients_table.spin_ratio_count"),
            array("coefficients", "aerodynamic_coefficients_f64", {0.3, 0.1, 0.2, 0.4, 0.25, -0.1},
                  "coefficients_table.airspeed_count * coefficients_table.spin_ratio_count")};
    }

    Functions core() const {
        return {{ABI_FUNCTION(context_init),
                 {value("mode", known_mode, 1), output("out_context", "context")}},
                {ABI_FUNCTION(context_validate), {context}},
                {"status_name", nullptr, {value("status", any_status, 0)}},
                {"last_error_message", nullptr, {}},
                {"version_string", nullptr, {}},
                {"build_info", nullptr, {}},
                {ABI_FUNCTION(quat_f64_normalize),
                 {input("quat", "quat_f64", {0, 3, 0, 0}).may_lie_in("out_quat"),
                  output("out_quat", "quat_f64")}}};
    }

    Functions motion() const {
        const Argument kind = value("kind", known_kind, 1);
        const Argument interval = value("local_interval_seconds", not_negative, 0.75);
        const Argument moved = result("out_result", "motion_result_f64");
        const Argument modelled = result("out_result", "motion_model_result_f64");
        const Argument target = input("input", "motion_candidate_input_f64");
        return {
            {ABI_FUNCTION(motion_state_f64_init), {frame_id, output("out_state", state)}},
            {ABI_FUNCTION(motion_state_f64_validate), {input("state", state), context}},
            {ABI_FUNCTION(motion_result_f64_init), {output("out_result", "motion_result_f64")}},
            {ABI_FUNCTION(motion_linear_evaluate_f64),
             {input("state", state).may_lie_in("out_result.state"), interval, context, moved}},
            {ABI_FUNCTION(motion_relative_linear_f64),
             {input("subject", state).may_lie_in("out_result.state"),
              input("reference", state, {-3, 6, -9, -1.5, 0.25, -1.5, 0.125, 2.25})
                  .may_lie_in("out_result.state"),
              interval, context, moved}},
            {ABI_FUNCTION(aerodynamic_input_f64_init),
             {frame_id, output("out_input", "aerodynamic_input_f64")}},
            {ABI_FUNCTION(motion_model_result_f64_init),
             {output("out_result", "motion_model_result_f64")}},
            {ABI_FUNCTION(motion_aerodynamic_load_f64),
             {input("input", "aerodynamic_input_f64"), context, modelled}},
            {ABI_FUNCTION(motion_spin_decay_f64),
             {input("angular_velocity_radps", vec3, {5, -150, 20})
                  .may_lie_in("out_result.vector_value"),
              value("decay_rate_per_second", not_negative, 0.1), interval, frame_id, context,
              modelled}},
            {ABI_FUNCTION(motion_legacy_spin_drag_scale_f64),
             {input("spin_radps", vec3, {5, -150, 20}).may_lie_in("out_result.vector_value"),
              input("velocity_mps", vec3, {30, -4, 12}).may_lie_in("out_result.secondary_vector"),
              value("max_effective_spin_radps", positive, 300),
              value("max_reduction", not_negative, 0.3), value("max_penalty", not_negative, 0.2),
              value("minimum_scale", real, 0.5), value("maximum_scale", real, 1), frame_id, context,
              modelled}},
            {ABI_FUNCTION(motion_candidate_input_f64_init),
             {kind, frame_id, output("out_input", "motion_candidate_input_f64")}},
            {ABI_FUNCTION(motion_candidate_input_f64_validate), {target}},
            {ABI_FUNCTION(motion_candidate_output_f64_init),
             {kind, frame_id, output("out_output", "motion_candidate_output_f64")}},
            {ABI_FUNCTION(motion_candidate_evaluate_f64),
             {target, context, result("out_output", "motion_candidate_output_f64")}}};
    }

    Functions dynamics() const {
        constexpr Rule second_order_method = one_of(1, 4, unsupported);
        const auto array = [](Described argument) {
            return std::move(argument).counted_by("state_count").kept_apart();
        };
        return {
            {ABI_FUNCTION(integrator_step_request_f64_init),
             {value("method", rigid_method, 1), output("out_request", step_request)}},
            {ABI_FUNCTION(integrator_step_result_f64_init), {output("out_result", step_result)}},
            {ABI_FUNCTION(second_order_workspace_count_f64),
             {value("method", second_order_method, 1),
              value("state_count", count_from(1, SIZE_MAX / 4), 3), out_count}},
            // An odd count leaves a remainder to any vectorised loop.
            {ABI_FUNCTION(second_order_step_f64),
             Arguments{
                 pointer("acceleration", "second_order_acceleration_f64_fn"), user_data,
                 array(input("position", real, {1, -2, 3, 0.5, 0})),
                 array(input("velocity", real, {0.5, 0.25, -1.5, 0, 2})),
                 array(input("previous_position", any_real, {0.9, -2.1, 3.4, 0.5, -0.5}).or_null()),
                 value("state_count", body_count, 5),
                 input("request", step_request).where("method", second_order_method), context} +
                 workspace(20) +
                 Arguments{array(output("out_position", real)), array(output("out_velocity", real)),
                           array(output("out_previous_position", real)),
                           result("out_result", step_result).kept_apart()},
             {overflow}},
            {ABI_FUNCTION(rigid_integrator_default_method_f64),
             {context, output("out_method", rigid_method)}},
            {ABI_FUNCTION(rigid_integrator_workspace_count_f64),
             {value("method", rigid_method, 1), out_count}},
            {ABI_FUNCTION(rigid_integrator_step_f64),
             Arguments{pointer("acceleration", "rigid_acceleration_f64_fn"), user_data,
                       input("current", state).kept_apart(), input("request", step_request),
                       context} +
                 workspace(1) +
                 Arguments{output("out_state", state).kept_apart(),
                           result("out_result", step_result).kept_apart()},
             {overflow}}};
    }

    Functions forces() const {
        const Argument projectile = input("projectile", "projectile_f64");
        const Argument body = input("body", "rigid_body_f64");
        return {
            {ABI_FUNCTION(projectile_f64_init),
             {frame_id, output("out_projectile", "projectile_f64")}},
            {ABI_FUNCTION(projectile_f64_validate), Arguments{projectile} + table(false)},
            {ABI_FUNCTION(projectile_acceleration_f64),
             Arguments{time, input("state", state), projectile, output(linear, vec3),
                       output(angular, vec3)} +
                 table(true),
             {overflow}},
            {ABI_FUNCTION(rigid_body_f64_init), {frame_id, output("out_body", "rigid_body_f64")}},
            {ABI_FUNCTION(rigid_body_f64_validate), {body}},
            {ABI_FUNCTION(rigid_body_acceleration_f64),
             {time, input("state", state), body, output(linear, vec3), output(angular, vec3)},
             {overflow}}};
    }

    Arguments trajectory_call(const Arguments& log) const {
        return Arguments{pointer("acceleration", "rigid_acceleration_f64_fn"), user_data,
                         input("initial", state).kept_apart(),
                         input("request", "trajectory_request_f64"), context} +
               workspace(MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64) +
               Arguments{record("progress", "trajectory_progress_f64", 3).or_null().kept_apart()} +
               log +
               Arguments{
                   record("out_samples", state).counted_by("request.sample_count").kept_apart(),
                   output("out_state", state).kept_apart(),
                   result("out_result", "trajectory_result_f64").kept_apart(),
                   input("sample_times_seconds", real, {0.5, 0.625, 0.875})
                       .held_by("request")
                       .counted_by("request.sample_count")
                       .kept_apart(),
                   input("stop_conditions", "stop_condition_f64")
                       .held_by("request")
                       .counted_by("request.stop_condition_count")
                       .kept_apart()};
    }

    Functions trajectory() const {
        const Argument method = value("method", adaptive_method, 5);
        return {
            {ABI_FUNCTION(stop_condition_f64_init),
             {pointer("function", "stop_f64_fn"), user_data, value("direction", stop_direction, 1),
              output("out_condition", "stop_condition_f64")}},
            {ABI_FUNCTION(trajectory_request_f64_init),
             {method, output("out_request", "trajectory_request_f64")}},
            {ABI_FUNCTION(trajectory_progress_f64_init),
             {output("out_progress", "trajectory_progress_f64")}},
            {ABI_FUNCTION(trajectory_result_f64_init),
             {output("out_result", "trajectory_result_f64")}},
            {ABI_FUNCTION(trajectory_workspace_count_f64), {method, out_count}},
            {ABI_FUNCTION(trajectory_integrate_f64), trajectory_call({}), {overflow}}};
    }

    /// An array that is not listed may be NULL. Outputs are records, as a failed body keeps its
    /// own.
    Functions batch() const {
        constexpr std::string_view states = "batch_state_f64";
        constexpr std::string_view end = "range.first + range.count";
        const auto arrays = [](Role role, std::string_view holder, std::string_view count,
                               const std::vector<std::string_view>& fields) {
            Arguments held;
            for (const std::string_view field : fields) {
                held.push_back((role == Role::input ? input(field, real, {1}) : record(field, real))
                                   .held_by(holder)
                                   .counted_by(count));
                held.back().checked = 0; // A bad number fails its body, and not the call.
            }
            return held;
        };
        const std::vector<std::string_view> moved{"position_m", "linear_velocity_mps"};
        const std::vector<std::string_view> stepped{moved[0], moved[1], "orientation",
                                                    "angular_velocity_radps"};
        const Argument range = input("range", "batch_range");
        const Arguments statuses{record("out_statuses", any_status).counted_by(end),
                                 record("out_failed_count", any_size)};
        return {
            {"batch_instruction_set", nullptr, {value("flags", any_uint32, 0)}},
            {ABI_FUNCTION(batch_range_init),
             {value("first", first_body, 2), value("count", body_count, 5),
              output("out_range", "batch_range")}},
            {ABI_FUNCTION(batch_state_f64_init), {frame_id, output("out_state", states)}},
            {ABI_FUNCTION(batch_linear_evaluate_f64),
             Arguments{input("state", states), value("local_interval_seconds", not_negative, 0.25),
                       range, context, input("out_state", states),
                       record("out_error_bounds", real).counted_by(end).or_null()} +
                 statuses + arrays(Role::input, "state", end, moved) +
                 arrays(Role::record, "out_state", end, moved) +
                 arrays(Role::input, "state", end, {"linear_acceleration_mps2"}),
             {overflow}},
            {ABI_FUNCTION(batch_aerodynamic_input_f64_init),
             {pointer("shared", "const aerodynamic_input_f64"),
              output("out_input", "batch_aerodynamic_input_f64")}},
            {ABI_FUNCTION(batch_aerodynamic_output_f64_init),
             {output("out_output", "batch_aerodynamic_output_f64")}},
            {ABI_FUNCTION(batch_aerodynamic_load_f64),
             Arguments{input("input", "batch_aerodynamic_input_f64"), range, context,
                       input("out_output", "batch_aerodynamic_output_f64")} +
                 statuses +
                 Arguments{input("input", "aerodynamic_input_f64").held_by("input", "shared"),
                           record("drag_n", real).held_by("out_output").counted_by(end).or_null()},
             {overflow, degenerate}},
            {ABI_FUNCTION(batch_rigid_workspace_count_f64),
             {value("method", one_of(0, 4, unsupported, 7), 4), out_count}},
            {ABI_FUNCTION(batch_rigid_step_f64),
             Arguments{pointer("acceleration", "batch_acceleration_f64_fn"), user_data,
                       input("current", states), range,
                       input("request", step_request).where("method", one_of(0, 4, unsupported, 7)),
                       context} +
                 workspace(batch_workspace_count) + Arguments{input("out_state", states)} +
                 statuses + arrays(Role::input, "current", end, stepped) +
                 arrays(Role::record, "out_state", end, stepped),
             {overflow}},
            {ABI_FUNCTION(batch_block_f64_init),
             {frame_id, output("out_block", "batch_block_f64")}},
            {ABI_FUNCTION(batch_projectile_f64_init),
             {pointer("shared", "const projectile_f64"),
              output("out_projectiles", "batch_projectile_f64")}},
            {ABI_FUNCTION(batch_projectile_acceleration_f64),
             Arguments{time, input("block", "batch_block_f64"),
                       input("projectiles", "batch_projectile_f64"),
                       input(linear, "batch_vec3_f64"), input(angular, "batch_vec3_f64"),
                       record("out_statuses", any_status).counted_by("block.count"),
                       input("projectile", "projectile_f64").held_by("projectiles", "shared")} +
                 table(true) +
                 arrays(Role::input, "block", "block.count",
                        {"linear_velocity_mps", "angular_velocity_radps"}) +
                 arrays(Role::record, linear, "block.count", {linear}) +
                 arrays(Role::record, angular, "block.count", {angular}),
             {overflow}}};
    }

    Functions trajectory_events() const {
        const auto logged = [](std::string_view name, const Type& type) {
            return record(name, type).held_by("log").counted_by("log.capacity").kept_apart();
        };
        return {
            {ABI_FUNCTION(plane_stop_f64),
             {time,
              input("state", state).reading_only({"struct_size", "struct_version", "position_m"}),
              input("plane", "plane_f64"), output("out_value", real)}},
            {ABI_FUNCTION(trajectory_event_log_f64_init),
             {pointer("records", "event_record_f64"), pointer("states", state).or_null(),
              value("capacity", any_size, 4), output("out_log", "trajectory_event_log_f64")}},
            {ABI_FUNCTION(trajectory_record_f64),
             trajectory_call({record("log", "trajectory_event_log_f64", SIZE_MAX).kept_apart()}) +
                 Arguments{logged("records", "event_record_f64"),
                           logged("states", state).or_null()},
             {overflow}}};
    }

    /// An odd length puts one end of the workspace off the alignment of a vector.
    static Arguments ode_call() {
        constexpr std::string_view states = "problem.state_count";
        const auto given = [](Described argument, std::string_view count = {}) {
            return std::move(argument).counted_by(count).kept_apart(Apart::from_written);
        };
        const auto kept = [](std::string_view name, const Type& type, std::string_view count) {
            return record(name, type).held_by("outputs").counted_by(count).kept_apart();
        };
        return Arguments{given(input("problem", "ode_problem_f64")),
                         given(input("initial", real, {1, -2, 3}), states).may_lie_in("out_state"),
                         given(input("options", "ode_options_f64")).or_null(),
                         given(input("context", "context"))} +
               workspace(MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(3, 3) + 1) +
               Arguments{
                   record("progress", "ode_progress_f64", 3).or_null().kept_apart(),
                   given(input("outputs", "ode_outputs_f64")).or_null(),
                   output("out_state", real).counted_by(states).kept_apart(),
                   result("out_result", "ode_result_f64").or_null().kept_apart(),
                   given(input("events", "ode_event_f64"), "problem.event_count")
                       .held_by("problem"),
                   given(input("breakpoints", real, {0, 1.25}), "problem.breakpoint_count")
                       .held_by("problem"),
                   given(input("absolute_tolerances", positive, {1e-4, 2e-4, 5e-5}), states)
                       .held_by("options")
                       .or_null(),
                   given(input("relative_tolerances", below_one, {1e-4, 0, 2e-5}), states)
                       .held_by("options")
                       .or_null(),
                   given(input("sample_times", real, {0.5, 0.875, 1.25, 2}), "outputs.sample_count")
                       .held_by("outputs"),
                   kept("samples", real, "outputs.sample_count * problem.state_count"),
                   kept("event_records", "event_record_f64", "outputs.event_capacity").or_null(),
                   kept("event_states", real, "outputs.event_capacity * problem.state_count")
                       .or_null(),
                   kept("dense", any_real, "outputs.dense_capacity").or_null(),
                   output("global_error", not_negative)
                       .held_by("outputs")
                       .counted_by(states)
                       .or_null()
                       .kept_apart()};
    }

    Functions ode() const {
        const Argument state_count = value("state_count", ode_state_count, 3);
        const Arguments sizes{
            input("problem", "ode_problem_f64")
                .reading_only({"struct_size", "struct_version", "state_count", "event_count"}),
            input("options", "ode_options_f64")
                .reading_only({"struct_size", "struct_version", "method"})
                .or_null()};
        return {
            {ABI_FUNCTION(ode_problem_f64_init),
             {pointer("rate", "ode_rate_f64_fn"), user_data, state_count,
              value("start_time", any_real, 0.5), value("end_time", any_real, 2),
              output("out_problem", "ode_problem_f64")}},
            {ABI_FUNCTION(ode_event_f64_init),
             {pointer("function", "ode_event_f64_fn"), user_data,
              value("direction", known_direction, 1), output("out_event", "ode_event_f64")}},
            {ABI_FUNCTION(ode_options_f64_init),
             {value("method", ode_method, 2), output("out_options", "ode_options_f64")}},
            {ABI_FUNCTION(ode_outputs_f64_init), {output("out_outputs", "ode_outputs_f64")}},
            {ABI_FUNCTION(ode_progress_f64_init), {output("out_progress", "ode_progress_f64")}},
            {ABI_FUNCTION(ode_result_f64_init), {output("out_result", "ode_result_f64")}},
            {ABI_FUNCTION(ode_workspace_count_f64), sizes + Arguments{out_count}},
            {ABI_FUNCTION(ode_dense_count_f64),
             sizes + Arguments{value("step_count", array_length, 5),
                               output("out_dense_count", array_length)}},
            {ABI_FUNCTION(ode_solve_f64), ode_call(), {overflow}},
            // Only an engine can make a dense output. The words here stand for damage to its start.
            {ABI_FUNCTION(ode_dense_evaluate_f64),
             {input("dense", any_real, Example(48)).counted_by("dense_count").kept_apart(),
              value("dense_count", array_length, 800), value("time", real, 0.875), state_count,
              output("out_state", real).counted_by("state_count").kept_apart()}}};
    }

    static Functions cyclic() {
        const auto in_a_world = [](const std::vector<std::string_view>& names) {
            Arguments arguments;
            for (const std::string_view name : names) {
                arguments.push_back(
                    value(name, real, 45 + 60 * static_cast<double>(arguments.size())));
            }
            return arguments + Arguments{value("lower", real, 0), value("upper", real, 360),
                                         output("out_value", real)};
        };
        return {{ABI_FUNCTION(cyclic_bound_f64), in_a_world({"value"})},
                {ABI_FUNCTION(cyclic_wrap_f64), in_a_world({"value"})},
                {ABI_FUNCTION(cyclic_difference_f64), in_a_world({"from", "to"})},
                {ABI_FUNCTION(cyclic_midpoint_f64), in_a_world({"from", "to"})},
                {ABI_FUNCTION(cyclic_map_f64), in_a_world({"value", "to_in", "to_out"})},
                {ABI_FUNCTION(cyclic_nearest_limit_f64), in_a_world({"value", "to_in", "to_out"})},
                {ABI_FUNCTION(cyclic_remap_f64),
                 in_a_world({"value", "from_start", "from_end", "to_start", "to_end"})}};
    }
};

} // namespace

const std::vector<Function>& functions() {
    static const Functions all = [] {
        const Describer abi;
        Functions described;
        for (const Functions& header : {abi.core(), abi.motion(), abi.dynamics(), abi.forces(),
                                        abi.trajectory(), abi.batch(), Describer::cyclic()}) {
            std::ranges::transform(header, std::back_inserter(described), with_pointers);
        }
        for (Function function : abi.trajectory_events() + abi.ode()) {
            function.since = {1, 1};
            described.push_back(with_pointers(function));
        }
        return described;
    }();
    return all;
}

} // namespace verify::abi
