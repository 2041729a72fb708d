// The described example of each function, with scripted callbacks, in each mode and method.
// Replay tokens name a call by its index among those of its function.
#include "verify/oracles/contract/certified.hpp"
#include "verify/oracles/contract/ensemble.hpp"
#include "verify/oracles/contract/guarded.hpp"
#include "verify/oracles/contract/model.hpp"
#include "verify/oracles/contract/ode.hpp"

namespace verify::contract {
namespace {

using Calls = std::vector<Call>;

constexpr std::uint32_t game_fast = MATH_ENGINE_MODE_GAME_FAST;
constexpr std::uint32_t pc_precision = MATH_ENGINE_MODE_PC_PRECISION;

template <class T>
void point(Call& call, std::string_view path, T* target) {
    call.set_word(path, reinterpret_cast<Word>(target));
}

Status no_force(double /*time*/, const math_engine_batch_block_f64_t* block, void* /*user_data*/,
                const math_engine_batch_vec3_f64_t* out_linear,
                const math_engine_batch_vec3_f64_t* out_angular, Status* /*out_statuses*/) {
    for (const auto* out : {out_linear, out_angular}) {
        for (double* const component : {out->x, out->y, out->z}) {
            std::fill_n(component, block->count, 0.0);
        }
    }
    return ok;
}

Status no_load(double time, const math_engine_batch_block_f64_t* block,
               const math_engine_batch_mass_properties_f64_t* /*properties*/, void* user_data,
               const math_engine_batch_vec3_f64_t* out_force,
               const math_engine_batch_vec3_f64_t* out_torque, Status* out_statuses) {
    return no_force(time, block, user_data, out_force, out_torque, out_statuses);
}

Status scripted_load(double time, const State* state,
                     const math_engine_mass_properties_f64_t* /*properties*/, void* user_data,
                     Vec3* out_force, Vec3* out_torque) {
    return scripted_rigid(time, state, user_data, out_force, out_torque);
}

/// An `_init` only stores the address of what bodies share, so that one may stay made up.
Call with_callbacks(Call call) {
    const std::pair<std::string_view, Word> addresses[] = {
        {"second_order_acceleration_f64_fn", reinterpret_cast<Word>(scripted_second_order)},
        {"rigid_acceleration_f64_fn", reinterpret_cast<Word>(scripted_rigid)},
        {"batch_acceleration_f64_fn", reinterpret_cast<Word>(no_force)},
        {"load_f64_fn", reinterpret_cast<Word>(scripted_load)},
        {"batch_load_f64_fn", reinterpret_cast<Word>(no_load)},
        {"stop_f64_fn", reinterpret_cast<Word>(scripted_stop)},
        {"ode_rate_f64_fn", reinterpret_cast<Word>(scripted_rate)},
        {"ode_event_f64_fn", reinterpret_cast<Word>(scripted_floor)},
        {"void", reinterpret_cast<Word>(&force_data)}};
    for (const Argument& argument : call.arguments) {
        for (const auto& [type, address] : addresses) {
            if (argument.role == Role::pointer && call.number(argument.name).rule.text == type) {
                call.set_word(argument.name, address);
            }
        }
    }
    if (call.has("context")) {
        point(call, "context.cancel", scripted_cancel);
        point(call, "context.cancel_user_data", &cancel_data);
    }
    return call;
}

Call in_mode(Call call, std::uint32_t mode) {
    const double tolerance = default_context(mode).absolute_tolerance;
    call.set_word("context.mode", mode);
    call.set("context.absolute_tolerance", {tolerance});
    call.set("context.relative_tolerance", {tolerance});
    return call;
}

/// GAME_FAST has a boundary, which leaves the probes on both sides of both its limits.
Call step(const Call& example, std::uint32_t mode, Word method) {
    Call call = in_mode(example, mode);
    call.set_word("request.method", method);
    if (mode == game_fast) {
        call.set_word("request.flags", MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY);
        call.set("request.event_boundary_local_seconds", {0x1.8000000000002p-1});
    }
    if (call.name == "rigid_integrator_step_f64") {
        call.set_word("workspace_count", method_of(call).workspace);
    }
    return call;
}

/// The body falls through the surface of scripted_stop() between the last two samples. In
/// GAME_FAST the second condition fires there, and the error is estimated.
Call trajectory(const Call& example, std::uint32_t mode, Word method) {
    Call call = in_mode(example, mode);
    call.set_word("request.method", method);
    point(call, "stop_conditions.function", scripted_stop);
    point(call, "stop_conditions.user_data", &stop_data);
    Bytes& conditions = call["stop_conditions"].bytes;
    const Bytes first = conditions;
    conditions.insert(conditions.end(), first.begin(), first.end());
    if (mode == game_fast) {
        call.set_word("request.flags", MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR);
        call.set("stop_conditions.direction", {MATH_ENGINE_STOP_RISING, MATH_ENGINE_STOP_FALLING});
    }
    return call;
}

/// Each of the three modes goes with one of the three kinds of steering.
Call query(const Call& example, std::uint32_t mode, Word /*method*/) {
    Call call = in_mode(example, mode);
    if (call.name == "motion_candidate_evaluate_f64") {
        call.set_word("input.kind", mode);
    }
    return call;
}

Calls in_each_mode(const Call& example, Call (*make)(const Call&, std::uint32_t, Word)) {
    const Rule methods =
        example.has("request") ? example.number("request.method").rule : one_of(0, 0);
    Calls calls;
    for (std::uint32_t mode = game_fast; mode <= MATH_ENGINE_MODE_FULL; ++mode) {
        for (Word method = methods.lowest; method <= methods.highest; ++method) {
            calls.push_back(make(example, mode, method));
        }
    }
    return calls;
}

Calls with_each_source_of_coefficients(const Call& table) {
    Call constants = table;
    constants["coefficients_table"].null = true;
    Call callback = constants;
    callback.set("projectile.lift_reference_direction", {0, 1, 0});
    point(callback, "projectile.coefficients_callback", scripted_coefficients);
    point(callback, "projectile.coefficients_user_data", &force_data);
    return table.has("state") ? Calls{callback, table, constants} : Calls{table, callback};
}

/// Both conditions fire at once. In the first two calls one of them stops the body.
Calls recorded_trajectories(const Call& example) {
    constexpr double any_way = MATH_ENGINE_STOP_EITHER;
    constexpr double recorded = any_way + double{MATH_ENGINE_STOP_RECORD_ONLY};
    constexpr double either = any_way + double{MATH_ENGINE_STOP_IGNORES_ORIENTATION};
    Calls calls;
    for (const Word i : {0U, 1U, 2U, 3U}) {
        Call& call = calls.emplace_back(trajectory(example, game_fast, 5 + i % 2));
        call.set("stop_conditions.direction", {recorded, i < 2 ? either : recorded});
        if (i == 0 || i == 3) {
            call.set_word("request.flags",
                          call.word("request.flags") | MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD);
            call.set("request.local_end_seconds", {-0.25});
            call.set("sample_times_seconds", {0.5, 0.25, -0.25});
        }
    }
    return calls;
}

/// A `full` run has its own tolerances and an estimate of the error.
Call run_of(Call call, Word method, bool backward, bool full) {
    call.set_word("options.method", method);
    call.set("context.absolute_tolerance", {1e-4});
    call.set("context.relative_tolerance", {1e-4});
    point(call, "outputs.on_step", scripted_step);
    point(call, "outputs.user_data", &step_data);
    if (backward) {
        call.set("problem.end_time", {-1});
        call.set("sample_times", {0.5, 0.125, 0, -1});
    }
    for (const char* name : {"absolute_tolerances", "relative_tolerances", "global_error"}) {
        call[name].null = !full;
    }
    return call;
}

/// A mass on a spring bounces on a floor, where a second event is only recorded, and passes a
/// breakpoint. A `full` call also has a deadline.
void pose_callbacks(Call& call, bool backward, bool full) {
    const bool second_order = call.name == second_order_solve;
    if (second_order) {
        call.set_word("problem.state_count", 4);
        call.set_word("workspace_count", MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(4, 3) + 1);
        call.set_word("outputs.dense_capacity", 1600);
        call.set_word("context.max_evaluations", 1000);
        call.set("options.fixed_step", {0.5625});
        call.set("initial", {1, 3, -2});
    }
    point(call, "problem.rate", second_order ? scripted_acceleration : scripted_rate);
    point(call, "problem.user_data", &force_data);
    if (call.has("jacobian")) {
        call.set_word("workspace_count", call.word("workspace_count") + 274);
        call.set_word("jacobian.flags",
                      backward ? 0U : std::uint32_t{MATH_ENGINE_ODE_JACOBIAN_BANDED});
        point(call, "jacobian.function", full ? nullptr : scripted_jacobian);
    }
    std::array<math_engine_ode_event_f64_t, 3> events{};
    events.fill(call.get<math_engine_ode_event_f64_t>("events"));
    for (auto& event : events) {
        event.function = &event == &events[2] ? scripted_deadline : scripted_floor;
        event.user_data = &stop_data;
    }
    events[1].action = second_order ? scripted_rebound : scripted_bounce;
    events[1].direction = backward ? MATH_ENGINE_EVENT_RISING : MATH_ENGINE_EVENT_FALLING;
    events[2].flags = full ? std::uint32_t{MATH_ENGINE_ODE_EVENT_TERMINAL} : 0;
    const auto bytes = std::as_bytes(std::span(events));
    call["events"].bytes.assign(bytes.begin(), bytes.end());
}

/// As many items as the example has. A block sticks and slips, a rate has no series at the start,
/// and a switch sets off an event.
constexpr std::string_view rough_model = R"(par k=4, friction=3.5, deadline=1.375
push = k*sin(4*t)
x'' = if(x' == 0 & abs(push) < friction)then(0)else(push - friction*sign(x'))
z' = sqrt(abs(t - 0.5))*k + flr(t)/8
init x=1, x'=-0.25, z=3
aux power = push*x'
event jump: heav(abs(t - 0.5) - 0.625) - 0.5
global 0 abs(t - 0.5) - 1.125 {x' = x' + 1; z = z*x'}
stop late: abs(t - 0.5) - deadline
)";

/// The same as a model, with switches. A `full` call has a sensitivity and reaches its deadline,
/// and a backward one starts from the model's own state.
void pose_model(Call& call, bool backward, bool full) {
    call.set("settings", {3, 5, 5, full ? 1.375 : 2});
    call.set_word("problem.sensitivity_count", full ? 1 : 0);
    call.set_word("context.max_evaluations", 4000);
    call.set_word("outputs.event_capacity", 16);
    call.set_word("outputs.dense_capacity", 4000);
    call["initial"].null = backward;
    call.set("initial", {1, -0.25});
}

Call with_second_order_model(Call call) {
    call.model_text = second_order_model;
    call.implied["state_count"] = 2;
    call.implied["parameter_count"] = 4;
    return call;
}

/// The symplectic methods belong to the second-order form, where one other stands for the rest.
/// The implicit ones belong to the call that takes a Jacobian.
std::vector<Word> methods_of(const Call& example) {
    if (example.name == second_order_solve) {
        return {MATH_ENGINE_ODE_SYMPLECTIC_4_F64, MATH_ENGINE_ODE_SYMPLECTIC_6_F64,
                MATH_ENGINE_ODE_SYMPLECTIC_8_F64, MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64};
    }
    if (example.name == stiff_solve) {
        return {MATH_ENGINE_ODE_RADAU_F64, MATH_ENGINE_ODE_AUTO_F64};
    }
    const Rule& rule = example.number("options.method").rule;
    std::vector<Word> methods;
    for (Word method = rule.lowest; method <= rule.highest; ++method) {
        if (rule.verdict(method) == ok && !is_symplectic(method) && !is_implicit(method)) {
            methods.push_back(method);
        }
    }
    return methods;
}

/// Each method both ways, and last a call with nothing that it can do without.
Calls odes(const Call& example) {
    const bool of_model = example.name == model_solve;
    const std::vector<Word> methods = methods_of(example);
    Calls calls;
    for (const bool full : {true, false}) {
        for (const Word method : methods) {
            const bool backward = (method % 2 == 0) == full;
            Call& call = calls.emplace_back(run_of(example, method, backward, full));
            (of_model ? pose_model : pose_callbacks)(call, backward, full);
        }
    }
    // Each method on another model. The first third has those of Taylor's and of a symplectic one.
    const auto add = [&](Word method, std::size_t place) -> Call& {
        Call call = run_of(example, method, method % 2 != 0, true);
        pose_model(call, method % 2 != 0, true);
        return *calls.insert(calls.begin() + static_cast<std::ptrdiff_t>(place), call);
    };
    for (std::size_t i = 0; of_model && i < methods.size(); ++i) {
        add(methods[i], methods.size()).model_text = rough_model;
    }
    for (Word method = MATH_ENGINE_ODE_SYMPLECTIC_8_F64; of_model && is_symplectic(method);
         --method) {
        Call& call = add(method, methods.size() + 1);
        call = with_second_order_model(call);
    }
    for (Word method = MATH_ENGINE_ODE_RADAU_F64; of_model && is_implicit(method); ++method) {
        add(method, calls.size()).model_text = rough_model;
    }
    Call& bare = calls.emplace_back(calls.front());
    bare.set_word(of_model ? "problem.setting_count" : "problem.event_count", 0);
    bare.set_word(of_model ? "problem.sensitivity_count" : "problem.breakpoint_count", 0);
    for (Argument& argument : bare.arguments) {
        argument.null = argument.optional || (!argument.holder.empty() && argument.name != "model");
    }
    return calls;
}

/// As many items as the example has, and nothing that a certified run cannot enclose.
constexpr std::string_view smooth_model = R"(par k=4, damping=0.1, deadline=1.375
x'' = -k*x - damping*x'
z' = -z/8
init x=1, x'=-2, z=3
aux energy = k*x^2 + x'^2
event near: x - 0.7
event turn: x' rising
stop late: (t - 0.5)^2 - deadline^2
)";

/// Forward to a stop with an uncertain parameter; backward in double-double, with evenly spaced
/// samples; a short run in that precision; and one with nothing that it can do without.
Calls certified_runs(Call forward) {
    forward.model_text = smooth_model;
    point(forward, "request.on_row", scripted_row);
    point(forward, "request.user_data", &step_data);
    if (forward.name != certified_solve) {
        return {forward};
    }
    Call backward = forward;
    backward.set_word("request.precision", MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE);
    backward.set_word("request.sample_count", 0);
    Call brief = backward;
    brief.set("request.end_time", {0.75});
    backward.set("request.end_time", {-0.5});
    backward.set("request.sample_spacing", {0.375});
    Call bare = brief;
    bare.set_word("request.setting_count", 0);
    bare.set_word("request.on_row", 0);
    for (const char* name : {"settings", "sample_times", "last_row", "out_result"}) {
        bare[name].null = true;
    }
    return {forward, backward, brief, bare};
}

Call with_two_members(Call call) {
    call.set_word("range.first", 0);
    call.set_word("range.count", 2);
    call.largest_argument = GuardedPages::capacity / 2;
    return call;
}

/// A brief run in the lanes, one backward with a sensitivity and every output, and one with nothing
/// that it can do without.
Calls model_ensembles(const Call& example) {
    Calls calls;
    for (const bool full : {false, true}) {
        Call& call = calls.emplace_back(run_of(
            example, full ? MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64 : MATH_ENGINE_ODE_TAYLOR_F64,
            full, full));
        call.set_word("outputs.on_step", 0);
        call.set_word("problem.sensitivity_count", full ? 1 : 0);
        call.set("problem.end_time", {full ? 0.25 : 0.75});
        call.set("sample_times", {0.5, 0.5, full ? 0.375 : 0.625, full ? 0.25 : 0.75});
        call["dense"].null = !full;
        call.set_word("outputs.dense_capacity", full ? 800 : 0);
    }
    Call bare = calls.front();
    bare.set_word("settings.item_count", 0);
    for (const char* name : {"items", "values", "options", "outputs", "out_results"}) {
        bare[name].null = true;
    }
    return calls + Calls{bare};
}

/// Projectiles with every output, and a shared rigid body with none. The script's stop function
/// would take one member's failure for the end of the call.
Calls body_ensembles(const Call& example) {
    Call full = trajectory(example, game_fast, MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64);
    const math_engine_stop_f64_fn height = [](double, const State* state, void*, double* out) {
        *out = state->position_m.z - 2;
        return ok;
    };
    Bytes& conditions = full["stop_conditions"].bytes;
    for (std::size_t at = 0; at < conditions.size();
         at += sizeof(math_engine_stop_condition_f64_t)) {
        write(conditions, at + offsetof(math_engine_stop_condition_f64_t, function), any_uint64,
              reinterpret_cast<Word>(height));
    }
    Call bare = full;
    full["rigid_bodies"].null = true;
    bare.set_word("bodies.flags", MATH_ENGINE_ENSEMBLE_SHARED_FORCE);
    bare.set_word("request.method", MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64);
    bare.set_word("request.flags", 0);
    bare.set_word("request.sample_count", 0);
    for (const char* name : {"projectiles", "sample_times_seconds", "outputs", "out_results"}) {
        bare[name].null = true;
    }
    return {full, bare};
}

Calls variants_of(const Call& call) {
    const std::string_view name = call.name;
    if (is_ensemble(call)) {
        return (name == ensemble_solve ? model_ensembles : body_ensembles)(with_two_members(call));
    }
    if (name.starts_with("certified_") && call.has("request")) {
        return certified_runs(call);
    }
    if (is_solver(call)) {
        return odes(call);
    }
    if (name == "ode_stiff_workspace_count_f64") {
        Call dense = call;
        dense.set_word("options.method", MATH_ENGINE_ODE_RADAU_F64);
        Call banded = dense;
        banded.set_word("jacobian.flags", MATH_ENGINE_ODE_JACOBIAN_BANDED);
        return {dense, banded, call};
    }
    if (name == "model_check_second_order_f64") {
        return {with_second_order_model(call)};
    }
    if (call.has("log")) {
        return recorded_trajectories(call);
    }
    if (name == "motion_state_f64_validate") {
        return {in_mode(call, MATH_ENGINE_MODE_FINANCE_FIXED)};
    }
    if (name == "batch_linear_evaluate_f64") {
        return {in_mode(call, pc_precision)};
    }
    if (name == "batch_rigid_step_f64") {
        return {step(call, game_fast, MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64),
                step(call, pc_precision, MATH_ENGINE_RIGID_INTEGRATOR_VELOCITY_VERLET_F64)};
    }
    if (name.starts_with("projectile_") && call.has("projectile")) {
        return with_each_source_of_coefficients(call);
    }
    if (call.has("request")) {
        return in_each_mode(call, call.has("stop_conditions") ? trajectory : step);
    }
    return name.starts_with("motion_") && call.has("context") ? in_each_mode(call, query)
                                                              : Calls{call};
}

} // namespace

const std::vector<Call>& catalogue() {
    static const Calls all = [] {
        Calls calls;
        for (const Function& function : functions()) {
            if (function.invoke != nullptr) {
                Call example = with_callbacks({function});
                if (example.name.starts_with("model_") || example.has("model")) {
                    example.largest_argument = GuardedPages::capacity / 4;
                }
                std::ranges::move(variants_of(example), std::back_inserter(calls));
            }
        }
        return calls;
    }();
    return all;
}

std::vector<const Call*> calls_of(std::string_view function) {
    std::vector<const Call*> calls;
    for (const Call& call : catalogue()) {
        if (call.name == function) {
            calls.push_back(&call);
        }
    }
    return calls;
}

} // namespace verify::contract
