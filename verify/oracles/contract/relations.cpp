// The rules between the numbers of a call. Most belong to a struct, in any function that takes it.
#include "verify/oracles/contract/certified.hpp"
#include "verify/oracles/contract/ensemble.hpp"
#include "verify/oracles/contract/model.hpp"
#include "verify/oracles/contract/ode.hpp"

namespace verify::contract {
namespace {

using Name = std::string_view;

constexpr Fault spent_budget{MATH_ENGINE_STATUS_BUDGET_EXHAUSTED, "context", "max_evaluations",
                             false};

void of_context(const Call& call, Name name, Faults& faults) {
    if (call.get<Context>(name).mode == MATH_ENGINE_MODE_FINANCE_FIXED &&
        !call.name.ends_with("_validate")) {
        faults.push_back({unsupported, name, "mode"});
    }
}

void of_state(const Call& call, Name name, Faults& faults) {
    const Context context = call.has("context") ? call.get<Context>("context") : default_context(1);
    const double excess =
        distance_from_unit(call.get<State>(name).orientation) - context.unit_tolerance;
    if (excess > -4 * unit_roundoff) {
        faults.push_back({invalid, name, "orientation", excess > 4 * unit_roundoff});
    }
}

void of_quaternion(const Call& call, Name name, Faults& faults) {
    const auto [w, x, y, z] = call.get<Quat>(name);
    if (w == 0 && x == 0 && y == 0 && z == 0) {
        faults.push_back({degenerate, name});
    }
}

/// Where exactly lift loses its direction is the business of the query's own oracle.
void of_air(const Call& call, Name name, Faults& faults) {
    if (call.get<math_engine_aerodynamic_input_f64_t>(name).lift_coefficient > 0) {
        faults.push_back({degenerate, name, "lift_reference_direction", false});
    }
}

void require_an_end(const math_engine_integrator_step_request_f64_t& request, Faults& faults) {
    const double start = request.local_start_seconds;
    const double end = start + request.requested_step_seconds;
    const double boundary = request.event_boundary_local_seconds;
    const double largest =
        std::max({std::abs(start), request.requested_step_seconds, std::abs(boundary), 0x1p-1022});
    const double slack = 0x1p-51 * std::exp2(std::logb(largest));
    if (std::isinf(end)) {
        faults.push_back({.status = overflow, .certain = request.flags == 0});
    }
    if (request.flags == 0 ? boundary != 0 : boundary < start || boundary - end > slack) {
        faults.push_back({invalid, "request", "event_boundary_local_seconds"});
    }
    if (request.flags == 0 && end == start) {
        faults.push_back({MATH_ENGINE_STATUS_STEP_UNDERFLOW, "request", "requested_step_seconds"});
    }
}

void require_workspace(const Call& call, Word needed, Faults& faults) {
    if (call.word("workspace_count") < needed) {
        faults.push_back({MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL, "workspace_count"});
    }
}

void of_step_request(const Call& call, Name name, Faults& faults) {
    const auto request = call.get<math_engine_integrator_step_request_f64_t>(name);
    const Method method = method_of(call);
    const bool batch = call.has("range");
    const bool moves =
        request.flags == 0 || request.event_boundary_local_seconds != request.local_start_seconds;
    require_an_end(request, faults);
    if (call.has("workspace")) {
        require_workspace(call, batch ? batch_workspace_count : method.workspace, faults);
    }
    if (method.evaluations == 0 && batch) {
        faults.push_back({unsupported, name, "method"});
    } else if (method.evaluations == 0) {
        add_adaptive_endings(faults);
    } else if (moves && call.word("context.max_evaluations") < method.evaluations) {
        faults.push_back(spent_budget);
        faults.back().certain = batch; // A single step may find out on its way.
    }
    if (call.has("substep_count") && moves &&
        (request.flags != 0 ? request.event_boundary_local_seconds - request.local_start_seconds
                            : request.requested_step_seconds) /
                static_cast<double>(substeps_of(call)) <
            DBL_MIN) {
        faults.push_back({MATH_ENGINE_STATUS_STEP_UNDERFLOW, "substep_count", {}, false});
    }
    if (call.has("previous_position") &&
        method.id == MATH_ENGINE_SECOND_ORDER_POSITION_VERLET_F64) {
        const Argument& previous = call["previous_position"];
        if (previous.null || !std::ranges::all_of(elements_of<double>(previous),
                                                  [](double x) { return std::isfinite(x); })) {
            faults.push_back({previous.null ? invalid : non_finite, previous.name});
        }
    }
}

void of_trajectory_request(const Call& call, Name name, Faults& faults) {
    const auto request = call.get<math_engine_trajectory_request_f64_t>(name);
    const double start = request.local_start_seconds;
    const double end = request.local_end_seconds;
    require_workspace(call,
                      is_ensemble(call) ? MATH_ENGINE_ENSEMBLE_INTEGRATE_WORKSPACE_COUNT_F64
                                        : MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64,
                      faults);
    const bool backward = (request.flags & MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD) != 0;
    const bool wrong_way = backward ? end > start : end < start;
    if (wrong_way) {
        faults.push_back({invalid, name, "local_end_seconds"});
    }
    const std::vector<double> times = elements_of<double>(call["sample_times_seconds"]);
    if (!times.empty() && (wrong_way || !follow_the_run(times, start, end))) {
        faults.push_back({invalid, "sample_times_seconds"});
    }
    if (call.has("log")) {
        faults.push_back(possible(output_full));
    }
    add_adaptive_endings(faults);
}

void of_progress(const Call& call, Name name, Faults& faults) {
    const Word phase = call.word("progress.phase");
    if (phase != MATH_ENGINE_TRAJECTORY_PHASE_NOT_STARTED &&
        phase != MATH_ENGINE_TRAJECTORY_PHASE_FINISHED) {
        faults.push_back({invalid, name, {}, !call.resumes});
    }
}

void of_projectile(const Call& call, Name name, Faults& faults) {
    if (!call["coefficients_table"].null && call.word("projectile.coefficients_callback") != 0) {
        faults.push_back({invalid, name, "coefficients_callback"});
    }
    for (const Argument* axis : {&call["airspeeds_mps"], &call["spin_ratios"]}) {
        const std::vector<double> points = elements_of<double>(*axis);
        if (std::ranges::adjacent_find(points, std::greater_equal{}) != points.end()) {
            faults.push_back({invalid, axis->name, {}, !axis->sampled});
        }
    }
    if (call.script.mishap == Mishap::writes && call.script.number < 0) {
        faults.push_back({invalid, "coefficients_callback", {}, false});
    }
}

/// Sylvester's criterion, on the tensor scaled to a unit diagonal. Rounding decides one that is
/// nearly singular, and underflow one whose moments are very small or far apart.
void require_definite(const math_engine_inertia_f64_t& tensor, Name name, Faults& faults) {
    const auto [xx, yy, zz, xy, xz, yz] = tensor;
    const double least = std::min({xx, yy, zz});
    const double a = xy / std::sqrt(xx) / std::sqrt(yy);
    const double b = xz / std::sqrt(xx) / std::sqrt(zz);
    const double c = yz / std::sqrt(yy) / std::sqrt(zz);
    const double minor =
        std::min({1 - a * a, 1 - b * b, 1 - c * c, 1 + 2 * a * b * c - a * a - b * b - c * c});
    const bool extreme = least < 1e-290;
    if (extreme || !(minor > 1e-12)) {
        faults.push_back(
            {invalid, name, "inertia_kg_m2", least <= 0 || (!extreme && minor < -1e-12)});
    }
}

void of_body(const Call& call, Name name, Faults& faults) {
    if (!call.has("properties")) {
        require_definite(call.get<math_engine_rigid_body_f64_t>(name).inertia_kg_m2, name, faults);
    }
}

void of_tensor(const Call& call, Name name, Faults& faults) {
    require_definite(call.get<math_engine_inertia_f64_t>(name), name, faults);
}

void of_mass(const Call& call, Name name, Faults& faults) {
    // In a batch, its holder has the same name.
    const auto found =
        std::ranges::find(call.arguments, "mass_properties_f64", &Argument::structure);
    const auto all = elements_of<math_engine_mass_properties_f64_t>(*found);
    const auto mass = all.empty() ? math_engine_mass_properties_f64_t{} : all[0];
    const auto [x, y, z] = mass.principal_moments_kg_m2;
    if (!(0 < x && x <= y && y <= z)) {
        faults.push_back({invalid, name, "principal_moments_kg_m2"});
    }
    const double excess = distance_from_unit(mass.principal_axes) - 1e-6;
    if (excess > -4 * unit_roundoff) {
        faults.push_back({invalid, name, "principal_axes", excess > 4 * unit_roundoff});
    }
}

/// A query may overflow only with an input above 1e30, or a mass below 1e-30. Decay never does.
void of_query_result(const Call& call, Name /*name*/, Faults& faults) {
    for (const Argument& argument : call.arguments) {
        argument.for_each_number([&](const Number& number, std::size_t at) {
            const auto x = std::bit_cast<double>(read(argument.bytes, at, number.rule));
            if (number.rule.kind == Kind::real && call.name != "motion_spin_decay_f64" &&
                (std::abs(x) > 1e30 || (number.path == "mass_kg" && x < 1e-30))) {
                faults.push_back(possible(overflow));
            }
        });
    }
}

void of_plane(const Call& call, Name name, Faults& faults) {
    const auto [x, y, z] = call.get<math_engine_plane_f64_t>(name).normal;
    if (x == 0 && y == 0 && z == 0) {
        faults.push_back({degenerate, name, "normal"});
    }
    of_query_result(call, name, faults);
}

void of_scales(const Call& call, Name name, Faults& faults) {
    if (call.get<double>("minimum_scale") > call.get<double>(name)) {
        faults.push_back({invalid, name});
    }
}

void of_world(const Call& call, Name name, Faults& faults) {
    const double period = call.get<double>(name) - call.get<double>("lower");
    if (!(period > 0)) {
        faults.push_back({invalid, name});
    } else if (std::isinf(period)) {
        faults.push_back({overflow});
    }
    // Where exactly an arc is empty is the business of the function's own oracle.
    if (call.has("from_end") ||
        (call.name == "cyclic_map_f64" &&
         std::abs(call.get<double>("to_out") - call.get<double>("to_in")) > period)) {
        faults.push_back({invalid, {}, {}, call.has("to_out")});
    }
}

/// By the struct that an argument is, or by the name of a plain number.
constexpr std::pair<Name, void (*)(const Call&, Name, Faults&)> relations[] = {
    {"context", of_context},
    {"quat_f64", of_quaternion},
    {"motion_state_f64", of_state},
    {"aerodynamic_input_f64", of_air},
    {"motion_result_f64", of_query_result},
    {"motion_model_result_f64", of_query_result},
    {"motion_candidate_output_f64", of_query_result},
    {"integrator_step_request_f64", of_step_request},
    {"trajectory_request_f64", of_trajectory_request},
    {"trajectory_progress_f64", of_progress},
    {"plane_f64", of_plane},
    {"ode_problem_f64", of_ode_problem},
    {"ode_progress_f64", of_progress},
    {"problem", of_ode_sizes},
    {"step_count", of_dense_steps},
    {"dense_count", of_dense_output},
    {"text_length", of_text},
    {"name_length", of_name},
    {"model_count", of_model},
    {"model_problem_f64", of_model_problem},
    {"certified_request_f64", of_certified_request},
    {"ensemble_settings_f64", of_ensemble_settings},
    {"ensemble_bodies_f64", of_ensemble_bodies},
    {"projectile_f64", of_projectile},
    {"rigid_body_f64", of_body},
    {"inertia_f64", of_tensor},
    {"mass_properties_f64", of_mass},
    {"maximum_scale", of_scales},
    {"upper", of_world}};

} // namespace

void add_adaptive_endings(Faults& faults) {
    faults.insert(faults.end(), {spent_budget, possible(non_finite),
                                 possible(MATH_ENGINE_STATUS_STEP_UNDERFLOW)});
}

bool follow_the_run(std::vector<double> times, double start, double end) {
    times.insert(times.begin(), start);
    times.push_back(end);
    return end < start ? std::ranges::is_sorted(times, std::greater{})
                       : std::ranges::is_sorted(times);
}

Method method_of(const Call& call) {
    Word id = call.has("request") ? call.word("request.method") : 0;
    if (call.has("load")) {
        return {MATH_ENGINE_INERTIAL_SPLITTING_F64, 2, 2, 0};
    }
    if (call.has("state_count")) {
        const std::uint32_t order = id <= MATH_ENGINE_SECOND_ORDER_SEMI_IMPLICIT_EULER_F64 ? 1 : 2;
        const Word evaluations =
            call.has("substep_count") ? 1 + std::min<Word>(substeps_of(call), SIZE_MAX - 1) : order;
        return {static_cast<std::uint32_t>(id), order, evaluations, 4 * call.word("state_count")};
    }
    if (id == MATH_ENGINE_RIGID_INTEGRATOR_AUTO_F64) {
        id = call.word("context.mode") == MATH_ENGINE_MODE_GAME_FAST
                 ? MATH_ENGINE_RIGID_INTEGRATOR_SEMI_IMPLICIT_EULER_F64
                 : MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64;
    }
    return rigid_methods[id < std::size(rigid_methods) ? id : 0];
}

void add_relations(const Call& call, Faults& faults) {
    std::ranges::transform(call.may_fail, std::back_inserter(faults), possible);
    const Argument* framed = nullptr;
    const auto frame_of = [](const Argument& argument) {
        return read(argument.bytes, argument.layout->find("frame_id")->offset, nonzero);
    };
    for (const Argument& argument : call.arguments) {
        const Name key = argument.structure.empty() ? argument.name : argument.structure;
        for (const auto& [subject, relate] : relations) {
            if (subject == key && argument.checked != 0) {
                relate(call, argument.name, faults);
            }
        }
        // All the inputs of a call are in one frame.
        if (argument.role == Role::input && argument.checked != 0 &&
            argument.layout->find("frame_id") != nullptr) {
            if (framed != nullptr && frame_of(*framed) != frame_of(argument)) {
                faults.insert(faults.end(), {{invalid, framed->name, "frame_id"},
                                             {invalid, argument.name, "frame_id"}});
            }
            framed = &argument;
        }
    }
}

} // namespace verify::contract
