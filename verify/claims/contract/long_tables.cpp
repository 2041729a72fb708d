// A projectile's table with an axis of any length, which the force checks only in part.
#include "verify/oracles/contract/judge.hpp"

#include <numeric>
#include <utility>

namespace verify::contract::long_tables_claims {
namespace {

constexpr std::size_t most_checked = 64;
constexpr std::size_t longest_spoiled = 200;
constexpr std::size_t lengths[] = {1, 2, 63, 64, 65, 127, 128, 129, longest_spoiled, 65536};

void judge_table(const Engine& engine, const Input& input, Findings& findings) {
    const auto index = static_cast<std::size_t>(input[0]);
    const std::size_t length = lengths[index / 2 % std::size(lengths)];
    std::vector<double> axis(length);
    std::iota(axis.begin(), axis.end(), 0.0);
    std::vector<math_engine_aerodynamic_coefficients_f64_t> entries(length, {0.5, 0, 0});
    const double only_point = 0;
    const math_engine_aerodynamic_table_f64_t table =
        index % 2 == 0 ? math_engine_aerodynamic_table_f64_t{axis.data(), length, &only_point, 1,
                                                             entries.data()}
                       : math_engine_aerodynamic_table_f64_t{&only_point, 1, axis.data(), length,
                                                             entries.data()};
    auto ball = in_frame<math_engine_projectile_f64_t>(frame);
    ball.mass_kg = 1;
    ball.coefficients_table = &table;

    // At rest nothing is looked up, so only the checks read the axis.
    auto state = in_frame<State>(frame);
    state.orientation.w = 1;
    const auto force = [&] {
        Vec3 linear;
        Vec3 angular;
        return ENGINE_FUNCTION(engine, math_engine_projectile_acceleration_f64)(0, &state, &ball,
                                                                                &linear, &angular);
    };
    const auto validate = [&] {
        return ENGINE_FUNCTION(engine, math_engine_projectile_f64_validate)(&ball);
    };
    const bool has_force =
        findings.needs("sampled", engine, "math_engine_projectile_acceleration_f64");
    if (has_force) {
        findings.holds("accepted", force() == ok, "by the force");
    }
    findings.holds("accepted", validate() == ok, "by validation");

    // Of the longest axis, only the far end.
    const std::size_t first = length - std::min(length, longest_spoiled);
    std::size_t checked = 0;
    for (double& point : std::span(axis).subspan(first)) {
        const double sound = std::exchange(point, HUGE_VAL);
        findings.holds("validated", validate() == non_finite);
        checked += has_force && force() == non_finite ? 1U : 0U;
        point = sound;
    }
    for (auto& entry : std::span(entries).subspan(first)) {
        for (double* const coefficient : {&entry.drag, &entry.lift, &entry.magnus}) {
            const double sound = std::exchange(*coefficient, HUGE_VAL);
            findings.holds("entries", validate() == non_finite);
            *coefficient = sound;
        }
    }
    // A body whose airspeed and spin ratio both lie just below the last point uses the last two.
    if (length > 2 && findings.needs("used", engine, "math_engine_projectile_acceleration_f64")) {
        ball.characteristic_length_m = 1;
        state.linear_velocity_mps.x = axis.back() - 0.5;
        state.angular_velocity_radps.x = state.linear_velocity_mps.x * state.linear_velocity_mps.x;
        for (const double spoiled : {double{NAN}, HUGE_VAL, -HUGE_VAL}) {
            for (double& point : std::span(axis).last(2)) {
                const double sound = std::exchange(point, spoiled);
                findings.holds("used", force() == non_finite);
                point = sound;
            }
        }
    }
    if (has_force && first == 0) {
        findings.holds("sampled", length <= most_checked
                                      ? checked == length
                                      : most_checked / 2 <= checked && checked <= most_checked);
    }
}

void add_studies(std::vector<Study>& studies) {
    constexpr std::uint64_t count = 2 * std::size(lengths);
    studies.push_back(
        {.id = "contract.long_tables",
         .subject = "Corner cases",
         .claims = {{"accepted", "A table may have an axis of up to 65536 points."},
                    {"validated", "Validation finds a fault at any point of an axis of up to 200, "
                                  "and at the far end of the longest."},
                    {"entries", "Validation finds a fault in any coefficient of a table of up to "
                                "200 entries, and at the far end of the longest."},
                    {"used", "A point that is not finite is NON_FINITE if the force uses it, "
                             "however long its axis."},
                    engine_claim("sampled",
                                 "The force checks every point of an axis of up to 64, and from 32 "
                                 "to 64 of one of up to 200.")},
         .cases = {count, count, count},
         .judge = judge_table});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::contract::long_tables_claims
