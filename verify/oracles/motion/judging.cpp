#include "verify/oracles/motion/judging.hpp"

namespace verify {
namespace {

std::span<const double> without_tolerances(const Question& question) {
    return question.values.first(question.values.size() - doubles_in<Tolerances>);
}

bool is_usable(double bound) {
    return std::isfinite(bound) && bound >= 0;
}

/// A result that cancelled to nearly nothing is measured in the places of its error, which keeps
/// the count below 2^53.
double in_ulps(const Ball& error, double rounded_error, double computed) {
    const double ulp = ulp_of(std::max(std::abs(computed), std::min(rounded_error, 0x1p1023)));
    return ulp < 0x1p-1060 ? (error / ulp).to_double() : rounded_error / ulp;
}

} // namespace

bool is_finite(const Triple& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

bool is_zero(const math_engine_vec3_f64_t& v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

bool is_moderate(const Question& question) {
    const auto values = without_tolerances(question);
    return std::all_of(values.begin(), values.end(), [](double value) {
        return value == 0 || (std::abs(value) >= 1e-30 && std::abs(value) <= 1e30);
    });
}

void allow_overflow(const Question& question, Outcomes& outcomes, bool excuse) {
    const auto values = without_tolerances(question);
    const auto is_huge = [](double value) { return std::abs(value) > 1e30; };
    if (outcomes.allows(MATH_ENGINE_STATUS_OK) &&
        (excuse || std::any_of(values.begin(), values.end(), is_huge))) {
        outcomes.may_fail(MATH_ENGINE_STATUS_OVERFLOW);
    }
}

void predict_orientation(const Rotation& orientation, double unit_tolerance, Outcomes& outcomes) {
    if (!std::isfinite(orientation.w) || !is_finite(orientation.v) ||
        !abi::unit_tolerance.admits(unit_tolerance)) {
        return;
    }
    const reference::Quaternion<Ball> q{orientation.w, BallVector::from(orientation.v)};
    const Ball excess = abs(norm(q) - 1) - unit_tolerance;
    const double rounding = 4 * unit_roundoff * (1 + unit_tolerance);
    if (excess > -rounding) {
        outcomes.may_fail(MATH_ENGINE_STATUS_INVALID_ARGUMENT);
        if (excess > rounding) {
            outcomes.must_fail(MATH_ENGINE_STATUS_INVALID_ARGUMENT);
        }
    }
}

Direction direction_across(const BallVector& a, const BallVector& b, const Ball& squared_lengths,
                           double zero_tolerance) {
    const Ball tau = std::max(zero_tolerance, 0x1p-40);
    const BallVector normal = cross(a, b);
    const Ball across = dot(normal, normal);
    const Ball middle = tau * tau * squared_lengths;
    if (across <= 0.25 * middle) {
        return Direction::lost;
    }
    return across >= 4 * middle ? Direction::found : Direction::either;
}

Ball plain_limit(std::uint32_t mode, const Ball& scale, double roundings) {
    const double share = mode == MATH_ENGINE_MODE_GAME_FAST ? 0x1p-30 : roundings * unit_roundoff;
    return share * scale + underflow_allowance;
}

void measure(Verdict& verdict, Rule rule, std::string_view field, std::string_view component,
             double computed, Ball exact, const Ball& limit) {
    if (!std::isfinite(computed)) {
        verdict.holds(rule, false, "an output is not finite");
        return;
    }
    Ball error = abs(computed - exact);
    verdict.within(rule, error, limit, field);
    if (rule == Rule::bound) {
        error.resolve(12, std::ilogb(ulp_of(computed)) - 12);
        const double rounded = error.to_double();
        verdict.worst_error = std::max(verdict.worst_error, rounded);
        verdict.worst_ulps = std::max(verdict.worst_ulps, in_ulps(error, rounded, computed));
    }
    verdict.measurements.reserve(12);
    verdict.measurements.push_back(
        {field, component, computed, std::move(exact), std::move(error), limit.to_double()});
}

Coverage::Coverage(Verdict& verdict, double error_bound)
    : verdict_(verdict), bound_is_usable_(is_usable(error_bound)),
      bound_(bound_is_usable_ ? error_bound : 0) {
    verdict_.error_bound = error_bound;
    if (!bound_is_usable_) {
        verdict_.holds(Rule::bound, false, "error_bound is negative or not finite");
    }
}

Coverage& Coverage::add(std::string_view field, double computed, Ball exact) {
    measure(verdict_, Rule::bound, field, "", computed, std::move(exact), bound_);
    return *this;
}

Coverage& Coverage::add(std::string_view field, const math_engine_vec3_f64_t& computed,
                        BallVector exact) {
    measure(verdict_, Rule::bound, field, ".x", computed.x, std::move(exact.x), bound_);
    measure(verdict_, Rule::bound, field, ".y", computed.y, std::move(exact.y), bound_);
    measure(verdict_, Rule::bound, field, ".z", computed.z, std::move(exact.z), bound_);
    return *this;
}

void Coverage::judge_tightness(const Question& question, const Ball& scale, double roundings) {
    verdict_.scale = scale.to_double();
    if (!bound_is_usable_ || !is_moderate(question)) {
        return;
    }
    if (question.mode != MATH_ENGINE_MODE_FULL) {
        verdict_.within(Rule::tight, bound_, plain_limit(question.mode, scale, roundings),
                        "error_bound");
        return;
    }
    const Ball beyond_last_place = 0x1p-90 * scale + underflow_allowance;
    double largest = 0;
    for (const OutputError& output : verdict_.measurements) {
        largest = std::max(largest, std::abs(output.computed));
        verdict_.within(Rule::last_place, output.error, ulp_of(output.computed) + beyond_last_place,
                        output.field);
    }
    verdict_.within(Rule::tight, bound_, ulp_of(largest) + beyond_last_place, "error_bound");
}

void judge_flags(Verdict& verdict, const Question& question, std::uint32_t flags,
                 std::uint32_t required, std::uint32_t permitted) {
    required |= MATH_ENGINE_RESULT_FLAG_VALID;
    if (question.mode == MATH_ENGINE_MODE_GAME_FAST) {
        required |= MATH_ENGINE_RESULT_FLAG_APPROXIMATE;
    }
    constexpr std::array<std::string_view, 6> names{"VALID",   "APPROXIMATE", "UNCERTAIN",
                                                    "CLAMPED", "DEGENERATE",  "an unknown flag"};
    constexpr std::uint32_t unassigned = abi::assignable_flags & ~31U;
    verdict.holds(Rule::unassigned_flags, (flags & unassigned) == 0, "flags");
    const std::uint32_t wrong =
        (required & ~flags) | (flags & ~(required | permitted | unassigned));
    const int first_wrong = std::min(std::countr_zero(wrong), 5);
    verdict.holds(Rule::flags, wrong == 0,
                  wrong == 0 ? "flags" : names.at(static_cast<std::size_t>(first_wrong)));
}

} // namespace verify
