#include "verify/oracles/contract/catalogue.hpp"
#include "verify/oracles/contract/steps.hpp"

#include <array>

namespace verify::contract {
namespace {

using Projectile = math_engine_projectile_f64_t;
using Table = math_engine_aerodynamic_table_f64_t;
using Coefficients = math_engine_aerodynamic_coefficients_f64_t;
using Body = math_engine_rigid_body_f64_t;

constexpr Rule axis_length = between<Word, 1, 65536, invalid_size>;

constexpr Field projectile_layout[] = {
    CONTRACT_HEADER(Projectile),
    CONTRACT_FIELD(Projectile, unit_system, si_units),
    CONTRACT_FIELD(Projectile, reserved0, reserved32),
    CONTRACT_FIELD(Projectile, frame_id, nonzero),
    CONTRACT_FIELD(Projectile, gravity_mps2, finite_real),
    CONTRACT_FIELD(Projectile, wind_mps, finite_real),
    CONTRACT_FIELD(Projectile, lift_reference_direction, finite_real),
    CONTRACT_FIELD(Projectile, fluid_density_kg_per_m3, not_negative),
    CONTRACT_FIELD(Projectile, reference_area_m2, not_negative),
    CONTRACT_FIELD(Projectile, characteristic_length_m, not_negative),
    CONTRACT_FIELD(Projectile, mass_kg, positive),
    CONTRACT_FIELD(Projectile, spin_decay_per_second, not_negative),
    CONTRACT_FIELD(Projectile, coefficients.drag, not_negative),
    CONTRACT_FIELD(Projectile, coefficients.lift, not_negative),
    CONTRACT_FIELD(Projectile, coefficients.magnus, finite_real),
    CONTRACT_FIELD(Projectile, coefficients_table, any_address),
    CONTRACT_FIELD(Projectile, coefficients_callback, any_address),
    CONTRACT_FIELD(Projectile, coefficients_user_data, any_address),
    CONTRACT_FIELD(Projectile, reserved, reserved64),
};
static_assert(covers<Projectile>(projectile_layout));

constexpr Field table_layout[] = {
    CONTRACT_FIELD(Table, airspeeds_mps, any_address),
    CONTRACT_FIELD(Table, airspeed_count, axis_length),
    CONTRACT_FIELD(Table, spin_ratios, any_address),
    CONTRACT_FIELD(Table, spin_ratio_count, axis_length),
    CONTRACT_FIELD(Table, coefficients, any_address),
};
static_assert(covers<Table>(table_layout));

constexpr Field coefficients_layout[] = {
    CONTRACT_FIELD(Coefficients, drag, not_negative),
    CONTRACT_FIELD(Coefficients, lift, not_negative),
    CONTRACT_FIELD(Coefficients, magnus, finite_real),
};
static_assert(covers<Coefficients>(coefficients_layout));

constexpr Field body_layout[] = {
    CONTRACT_HEADER(Body),
    CONTRACT_FIELD(Body, unit_system, si_units),
    CONTRACT_FIELD(Body, reserved0, reserved32),
    CONTRACT_FIELD(Body, frame_id, nonzero),
    CONTRACT_FIELD(Body, gravity_mps2, finite_real),
    CONTRACT_FIELD(Body, body_force_n, finite_real),
    CONTRACT_FIELD(Body, body_torque_nm, finite_real),
    CONTRACT_FIELD(Body, mass_kg, positive),
    CONTRACT_FIELD(Body, inertia_kg_m2, finite_real),
    CONTRACT_FIELD(Body, reserved, reserved64),
};
static_assert(covers<Body>(body_layout));

enum class Source { constants, table, callback };

Word airspeed_count(const Call& call) {
    return call.get<Table>("coefficients_table").airspeed_count;
}

Word spin_ratio_count(const Call& call) {
    return call.get<Table>("coefficients_table").spin_ratio_count;
}

Word entry_count(const Call& call) {
    return airspeed_count(call) * spin_ratio_count(call);
}

/// The projectile, and then its table.
std::vector<Argument> projectile_arguments(Source source, bool sampled) {
    auto ball = in_frame<Projectile>(frame);
    ball.gravity_mps2 = {0, 0, -9.8};
    ball.wind_mps = {1, -2, 0.5};
    ball.fluid_density_kg_per_m3 = 1.2;
    ball.reference_area_m2 = 0.004;
    ball.characteristic_length_m = 0.5;
    ball.mass_kg = 0.15;
    ball.spin_decay_per_second = 0.02;
    ball.coefficients = {0.3, 0.1, 0.2};
    if (source == Source::callback) {
        ball.lift_reference_direction = {0, 1, 0};
        ball.coefficients_callback = scripted_coefficients;
        ball.coefficients_user_data = &force_data;
    }
    const Table table{nullptr, 3, nullptr, 2, nullptr};
    const std::array<Coefficients, 2> entries{{{0.3, 0.1, 0.2}, {0.4, 0.25, -0.1}}};
    std::vector<Argument> arguments{
        input("projectile", ball, projectile_layout),
        input("coefficients_table", table, table_layout)
            .held_by("projectile", offsetof(Projectile, coefficients_table))
            .or_null(),
        input("airspeeds_mps", std::array{1.0, 2.0, 8.0}, all<not_negative>)
            .counted_by(airspeed_count)
            .held_by("coefficients_table", offsetof(Table, airspeeds_mps)),
        input("spin_ratios", std::array{0.0, 0.5}, all<not_negative>)
            .counted_by(spin_ratio_count)
            .held_by("coefficients_table", offsetof(Table, spin_ratios)),
        input("coefficients", entries, coefficients_layout)
            .counted_by(entry_count, sizeof(Coefficients))
            .held_by("coefficients_table", offsetof(Table, coefficients))};
    arguments[1].null = source != Source::table;
    for (Argument& array : std::span(arguments).last(3)) {
        array.sampled = sampled;
    }
    return arguments;
}

Argument body_argument() {
    auto body = in_frame<Body>(frame);
    body.gravity_mps2 = {0, 0, -9.8};
    body.body_force_n = {1, -2, 0.5};
    body.body_torque_nm = {0.1, 0.2, -0.3};
    body.mass_kg = 2;
    body.inertia_kg_m2 = {0.5, 0.75, 1.25, 0.125, -0.25, 0.375};
    return input("body", body, body_layout);
}

void projectile_relations(const Call& call, Faults& faults) {
    if (!call["coefficients_table"].null &&
        call.get<Projectile>("projectile").coefficients_callback != nullptr) {
        faults.push_back({invalid, "projectile", "coefficients_callback"});
    }
    for (const Argument* axis : {&call["airspeeds_mps"], &call["spin_ratios"]}) {
        const std::vector<double> points = elements_of<double>(*axis);
        if (std::ranges::adjacent_find(points, std::greater_equal{}) != points.end()) {
            faults.push_back({invalid, axis->name, {}, !axis->sampled});
        }
    }
}

/// Sylvester's criterion, on the tensor scaled to a unit diagonal. Rounding decides one that is
/// nearly singular, and underflow one whose moments are very small or far apart.
void body_relations(const Call& call, Faults& faults) {
    const auto [xx, yy, zz, xy, xz, yz] = call.get<Body>("body").inertia_kg_m2;
    const double least = std::min({xx, yy, zz});
    const double a = xy / std::sqrt(xx) / std::sqrt(yy);
    const double b = xz / std::sqrt(xx) / std::sqrt(zz);
    const double c = yz / std::sqrt(yy) / std::sqrt(zz);
    const double minor =
        std::min({1 - a * a, 1 - b * b, 1 - c * c, 1 + 2 * a * b * c - a * a - b * b - c * c});
    const bool extreme = least < 1e-290;
    if (extreme || !(minor > 1e-12)) {
        faults.push_back(
            {invalid, "body", "inertia_kg_m2", least <= 0 || (!extreme && minor < -1e-12)});
    }
}

template <class Description>
void force_relations(const Call& call, std::string_view name, Faults& faults) {
    require_unit_orientation(call, "state", faults, 1e-6);
    if (call.get<State>("state").frame_id != call.get<Description>(name).frame_id) {
        faults.push_back({invalid, "state", "frame_id"});
    }
    faults.push_back(possible(overflow));
}

void projectile_force_relations(const Call& call, Faults& faults) {
    projectile_relations(call, faults);
    force_relations<Projectile>(call, "projectile", faults);
    if (call.script.mishap == Mishap::writes && call.script.number < 0) {
        faults.push_back({invalid, "coefficients_callback", {}, false});
    }
}

void body_force_relations(const Call& call, Faults& faults) {
    body_relations(call, faults);
    force_relations<Body>(call, "body", faults);
}

const char* broken_by_force(const Call& /*call*/, const Outcome& outcome) {
    const bool finite = all_finite(outcome.after["out_linear_acceleration_mps2"]) &&
                        all_finite(outcome.after["out_angular_acceleration_radps2"]);
    return finite && outcome.trace.first_poisoned == 0
               ? nullptr
               : "a number that is not finite went unnoticed";
}

std::vector<Argument> force_arguments(const std::vector<Argument>& description) {
    std::vector<Argument> arguments{value<any_real>("local_time_seconds", 0.5),
                                    state_argument("state"), description.front(),
                                    output<Vec3>("out_linear_acceleration_mps2"),
                                    output<Vec3>("out_angular_acceleration_radps2")};
    arguments.insert(arguments.end(), description.begin() + 1, description.end());
    return arguments;
}

} // namespace

void add_force_calls(std::vector<Call>& calls) {
    calls.push_back({CONTRACT_FUNCTION(projectile_f64_init),
                     {frame_argument(), output<Projectile>("out_projectile")},
                     nullptr,
                     writes<only_framed<Projectile>>});
    calls.push_back({CONTRACT_FUNCTION(rigid_body_f64_init),
                     {frame_argument(), output<Body>("out_body")},
                     nullptr,
                     writes<only_framed<Body>>});
    for (const Source source : {Source::callback, Source::table, Source::constants}) {
        calls.push_back({CONTRACT_FUNCTION(projectile_acceleration_f64),
                         force_arguments(projectile_arguments(source, true)),
                         projectile_force_relations, broken_by_force});
    }
    for (const Source source : {Source::table, Source::callback}) {
        calls.push_back({CONTRACT_FUNCTION(projectile_f64_validate),
                         projectile_arguments(source, false), projectile_relations});
    }
    calls.push_back(
        {CONTRACT_FUNCTION(rigid_body_f64_validate), {body_argument()}, body_relations});
    calls.push_back({CONTRACT_FUNCTION(rigid_body_acceleration_f64),
                     force_arguments({body_argument()}), body_force_relations, broken_by_force});
}

} // namespace verify::contract
