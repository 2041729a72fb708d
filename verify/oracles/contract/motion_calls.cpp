#include "verify/oracles/contract/catalogue.hpp"
#include "verify/oracles/contract/structs.hpp"

namespace verify::contract {
namespace {

using Result = math_engine_motion_result_f64_t;
using ModelResult = math_engine_motion_model_result_f64_t;
using Air = math_engine_aerodynamic_input_f64_t;
using Target = math_engine_motion_candidate_input_f64_t;
using Candidate = math_engine_motion_candidate_output_f64_t;

constexpr Rule known_kind = one_of<1, 3>;

constexpr Field air_layout[] = {
    CONTRACT_HEADER(Air),
    CONTRACT_FIELD(Air, unit_system, si_units),
    CONTRACT_FIELD(Air, reserved0, reserved32),
    CONTRACT_FIELD(Air, frame_id, nonzero),
    CONTRACT_FIELD(Air, relative_flow_velocity_mps, finite_real),
    CONTRACT_FIELD(Air, spin_radps, finite_real),
    CONTRACT_FIELD(Air, lift_reference_direction, finite_real),
    CONTRACT_FIELD(Air, fluid_density_kg_per_m3, positive),
    CONTRACT_FIELD(Air, reference_area_m2, positive),
    CONTRACT_FIELD(Air, characteristic_length_m, positive),
    CONTRACT_FIELD(Air, mass_kg, positive),
    CONTRACT_FIELD(Air, drag_coefficient, not_negative),
    CONTRACT_FIELD(Air, lift_coefficient, not_negative),
    CONTRACT_FIELD(Air, magnus_coefficient, finite_real),
    CONTRACT_FIELD(Air, reserved_scalar, reserved_real),
    CONTRACT_FIELD(Air, reserved, reserved64),
};
static_assert(covers<Air>(air_layout));

constexpr Field target_layout[] = {
    CONTRACT_HEADER(Target),
    CONTRACT_FIELD(Target, kind, known_kind),
    CONTRACT_FIELD(Target, unit_system, si_units),
    CONTRACT_FIELD(Target, frame_id, nonzero),
    CONTRACT_FIELD(Target, relative_position_m, finite_real),
    CONTRACT_FIELD(Target, relative_velocity_mps, finite_real),
    CONTRACT_FIELD(Target, primary_gain, not_negative),
    CONTRACT_FIELD(Target, secondary_gain, not_negative),
    CONTRACT_FIELD(Target, desired_distance_m, not_negative),
    CONTRACT_FIELD(Target, acceleration_limit_mps2, positive),
    CONTRACT_FIELD(Target, reserved, reserved64),
};
static_assert(covers<Target>(target_layout));

Argument air_argument() {
    auto air = in_frame<Air>(frame);
    air.relative_flow_velocity_mps = {30, -4, 12};
    air.spin_radps = {5, -150, 20};
    air.lift_reference_direction = {0.25, 1, 2};
    air.fluid_density_kg_per_m3 = 1.2;
    air.reference_area_m2 = 0.004;
    air.characteristic_length_m = 0.04;
    air.mass_kg = 0.15;
    air.drag_coefficient = 0.3;
    air.lift_coefficient = 0.1;
    air.magnus_coefficient = 0.2;
    return input("input", air, air_layout);
}

Argument target_argument(std::uint32_t kind) {
    auto target = in_frame<Target>(frame);
    target.kind = kind;
    target.relative_position_m = {3, -4, 1};
    target.relative_velocity_mps = {0.5, 1, -2};
    target.primary_gain = 2;
    target.secondary_gain = 1.5;
    target.desired_distance_m = 8;
    target.acceleration_limit_mps2 = 40;
    return input("input", target, target_layout);
}

void query_relations(const Call& call, Faults& faults) {
    require_binary_mode(call, faults);
    for (const Argument& argument : call.arguments) {
        for_each_number(argument, [&](const Field& field, std::size_t at) {
            const auto x = std::bit_cast<double>(read(argument.bytes, at, field.rule.width));
            if (field.rule.type == Type::real &&
                (std::abs(x) > 1e30 || (field.name == "mass_kg" && x < 1e-30))) {
                faults.push_back(possible(overflow));
            }
        });
    }
}

void linear_relations(const Call& call, Faults& faults) {
    query_relations(call, faults);
    require_unit_orientation(call, "state", faults);
}

void relative_relations(const Call& call, Faults& faults) {
    query_relations(call, faults);
    require_unit_orientation(call, "subject", faults);
    require_unit_orientation(call, "reference", faults);
    if (call.get<State>("subject").frame_id != call.get<State>("reference").frame_id) {
        faults.push_back({invalid, "reference", "frame_id"});
    }
}

/// Where exactly lift loses its direction is the business of the query's own oracle.
void aerodynamic_relations(const Call& call, Faults& faults) {
    query_relations(call, faults);
    if (call.get<Air>("input").lift_coefficient > 0) {
        faults.push_back(
            {MATH_ENGINE_STATUS_DEGENERATE, "input", "lift_reference_direction", false});
    }
}

void scale_relations(const Call& call, Faults& faults) {
    query_relations(call, faults);
    if (call.get<double>("minimum_scale") > call.get<double>("maximum_scale")) {
        faults.push_back({invalid, "maximum_scale"});
    }
}

State fresh_state(const Call& call) {
    return state_at_rest(call.get<Word>("frame_id"));
}

Result fresh_result(const Call& /*call*/) {
    auto fresh = versioned<Result>();
    fresh.state = state_at_rest(0);
    return fresh;
}

Target fresh_target(const Call& call) {
    auto fresh = in_frame<Target>(call.get<Word>("frame_id"));
    fresh.kind = call.get<std::uint32_t>("kind");
    return fresh;
}

Candidate fresh_candidate(const Call& call) {
    auto fresh = versioned<Candidate>();
    fresh.kind = call.get<std::uint32_t>("kind");
    fresh.frame_id = call.get<Word>("frame_id");
    return fresh;
}

void add_inits(std::vector<Call>& calls) {
    const Argument kind = value<known_kind>("kind", 1U);
    calls.push_back({CONTRACT_FUNCTION(motion_state_f64_init),
                     {frame_argument(), output<State>("out_state")},
                     nullptr,
                     writes<fresh_state>});
    calls.push_back({CONTRACT_FUNCTION(motion_result_f64_init),
                     {output<Result>("out_result")},
                     nullptr,
                     writes<fresh_result>});
    calls.push_back({CONTRACT_FUNCTION(motion_model_result_f64_init),
                     {output<ModelResult>("out_result")},
                     nullptr,
                     writes<only_versioned<ModelResult>>});
    calls.push_back({CONTRACT_FUNCTION(aerodynamic_input_f64_init),
                     {frame_argument(), output<Air>("out_input")},
                     nullptr,
                     writes<only_framed<Air>>});
    calls.push_back({CONTRACT_FUNCTION(motion_candidate_input_f64_init),
                     {kind, frame_argument(), output<Target>("out_input")},
                     nullptr,
                     writes<fresh_target>});
    calls.push_back({CONTRACT_FUNCTION(motion_candidate_output_f64_init),
                     {kind, frame_argument(), output<Candidate>("out_output")},
                     nullptr,
                     writes<fresh_candidate>});
}

void add_queries(std::vector<Call>& calls, std::uint32_t mode) {
    constexpr std::ptrdiff_t state = offsetof(Result, state);
    constexpr std::ptrdiff_t vector = offsetof(ModelResult, vector_value);
    const Argument context = context_argument(mode);
    const Argument interval = value<not_negative>("local_interval_seconds", 0.75);
    const Argument model_result = result<ModelResult>("out_result");
    calls.push_back({CONTRACT_FUNCTION(motion_linear_evaluate_f64),
                     {state_argument("state"), interval, context, result<Result>("out_result")},
                     linear_relations,
                     nullptr,
                     {{3, 0, state}}});
    calls.push_back({CONTRACT_FUNCTION(motion_relative_linear_f64),
                     {state_argument("subject"), state_argument("reference", -3), interval, context,
                      result<Result>("out_result")},
                     relative_relations,
                     nullptr,
                     {{4, 0, state}, {4, 1, state}}});
    calls.push_back({CONTRACT_FUNCTION(motion_aerodynamic_load_f64),
                     {air_argument(), context, model_result},
                     aerodynamic_relations});
    calls.push_back({CONTRACT_FUNCTION(motion_spin_decay_f64),
                     {input("angular_velocity_radps", Vec3{5, -150, 20}, all<finite_real>),
                      value<not_negative>("decay_rate_per_second", 0.1), interval, frame_argument(),
                      context, model_result},
                     require_binary_mode,
                     nullptr,
                     {{5, 0, vector}}});
    calls.push_back(
        {CONTRACT_FUNCTION(motion_legacy_spin_drag_scale_f64),
         {input("spin_radps", Vec3{5, -150, 20}, all<finite_real>),
          input("velocity_mps", Vec3{30, -4, 12}, all<finite_real>),
          value<positive>("max_effective_spin_radps", 300.0),
          value<not_negative>("max_reduction", 0.3), value<not_negative>("max_penalty", 0.2),
          value<finite_real>("minimum_scale", 0.5), value<finite_real>("maximum_scale", 1.0),
          frame_argument(), context, model_result},
         scale_relations,
         nullptr,
         {{9, 0, vector}, {9, 1, vector}}});
    // Each of the three modes goes with one of the three kinds.
    calls.push_back({CONTRACT_FUNCTION(motion_candidate_evaluate_f64),
                     {target_argument(mode), context, result<Candidate>("out_output")},
                     query_relations});
}

} // namespace

void add_motion_calls(std::vector<Call>& calls) {
    add_inits(calls);
    calls.push_back({CONTRACT_FUNCTION(motion_state_f64_validate),
                     {state_argument("state"), context_argument(MATH_ENGINE_MODE_FINANCE_FIXED)},
                     [](const Call& call, Faults& faults) {
                         require_unit_orientation(call, "state", faults);
                     }});
    calls.push_back({CONTRACT_FUNCTION(motion_candidate_input_f64_validate), {target_argument(1)}});
    for (const std::uint32_t mode : binary_modes) {
        add_queries(calls, mode);
    }
}

} // namespace verify::contract
