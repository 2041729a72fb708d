#include "verify/oracles/cyclic.hpp"

#include "verify/oracles/contract/call.hpp"
#include "verify/oracles/cyclic_expectation.hpp"
#include "verify/oracles/pooled.hpp"

#include <math_engine/math_engine_core.h>

#include <algorithm>
#include <cmath>

namespace verify {
namespace {

using reference::cyclic::Exact;
using reference::cyclic::World;

double ulp(double x) {
    return std::ldexp(1.0, std::max(std::ilogb(x), -1022) - 52);
}

double rounded_up(const Exact& magnitude) {
    const double truncated = magnitude.get_d();
    return std::isinf(truncated) || magnitude == truncated ? truncated
                                                           : std::nextafter(truncated, INFINITY);
}

/// A reason to refuse a call, and the argument that the message must name.
struct Fault {
    math_engine_status_t status;
    std::string_view argument;
};

/// Every fault that shows without reducing an argument.
std::vector<Fault> plain_faults(Cyclic function, std::span<const double> input) {
    std::vector<Fault> faults;
    for (std::size_t i = 0; i < input.size(); ++i) {
        if (!std::isfinite(input[i])) {
            faults.push_back({MATH_ENGINE_STATUS_NON_FINITE, arguments_of(function)[i]});
        }
    }
    const double lower = input[input.size() - 2];
    const double upper = input.back();
    if (!std::isfinite(lower) || !std::isfinite(upper)) {
        return faults;
    }
    if (lower >= upper) {
        faults.push_back({MATH_ENGINE_STATUS_INVALID_ARGUMENT, "lower"});
    } else if (std::isinf(upper - lower)) {
        faults.push_back({MATH_ENGINE_STATUS_OVERFLOW, "upper"});
    }
    if (function == Cyclic::map && std::isfinite(input[1]) && std::isfinite(input[2]) &&
        std::fabs(input[2] - input[1]) > upper - lower) {
        faults.push_back({MATH_ENGINE_STATUS_INVALID_ARGUMENT, "to_out"});
    }
    return faults;
}

void judge_wording(math_engine_status_t status, const std::vector<Fault>& faults,
                   const std::string& message, Findings& findings) {
    const auto is_named = [&](const Fault& fault) {
        return fault.status == status && message.find(fault.argument) != message.npos;
    };
    findings.holds("wording", std::ranges::any_of(faults, is_named), message);
}

/// Repeats a call after each of two failures, so that what it does to the message shows whatever
/// the process did before. `faults` is empty for a call that succeeds.
void judge_message(const Engine& engine, Cyclic function, std::span<const double> input,
                   double* out_value, const std::vector<Fault>& faults, Findings& findings) {
    if (!findings.needs("message", engine, contract::message_function)) {
        return;
    }
    std::array<std::string, 2> before;
    std::array<std::string, 2> after;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const Input faulty(input.size(), i == 0 ? 0 : NAN);
        const math_engine_status_t refusal = call(engine, function, faulty).status;
        before[i] = contract::last_message(engine);
        judge_wording(refusal, plain_faults(function, faulty), before[i], findings);
        const math_engine_status_t status = call_into(engine, function, input, out_value);
        after[i] = contract::last_message(engine);
        if (!faults.empty()) {
            judge_wording(status, faults, after[i], findings);
        }
    }
    if (faults.empty()) {
        findings.holds("message", after == before, "a success changed the last error message");
    } else {
        findings.holds("message", !after[0].empty() && after[0] == after[1],
                       "a failure left no message");
    }
}

void judge_status(math_engine_status_t status, const std::vector<Fault>& faults,
                  Findings& findings) {
    findings.holds("status", std::ranges::count(faults, status, &Fault::status) != 0,
                   "no fault of the input has this status");
}

bool is_bounded(const World& world, double value, double lower, double upper, double result) {
    if (lower <= value && value <= upper) {
        return same_bits(result, value);
    }
    if (world.offset(value) == 0) {
        return same_bits(result, value > upper ? upper : lower);
    }
    return lower <= result && result <= upper;
}

bool is_wrapped(const World& world, double value, double lower, double upper, double result) {
    if (lower <= value && value < upper) {
        return same_bits(result, value);
    }
    return world.offset(value) == 0 ? same_bits(result, lower) : lower <= result && result < upper;
}

bool is_in_range(const World& world, Cyclic function, std::span<const double> input,
                 double result) {
    const double lower = input[input.size() - 2];
    const double upper = input.back();
    switch (function) {
    case Cyclic::bound:
        return is_bounded(world, input[0], lower, upper, result);
    case Cyclic::wrap:
        return is_wrapped(world, input[0], lower, upper, result);
    case Cyclic::difference:
        return -(upper - lower) < 2 * result && 2 * result <= upper - lower;
    case Cyclic::map:
        return lower <= result && result <= upper;
    case Cyclic::nearest_limit:
        return is_bounded(world, input[1], lower, upper, result) ||
               is_bounded(world, input[2], lower, upper, result);
    case Cyclic::midpoint:
    case Cyclic::remap:
        break;
    }
    return lower <= result && result < upper;
}

std::string range_sentence(Cyclic function) {
    switch (function) {
    case Cyclic::bound:
        return "The result is in [lower, upper]. A value inside comes back bit for bit, and a "
               "whole number of turns from an end gives the end on the value's side.";
    case Cyclic::wrap:
        return "The result is in [lower, upper). A value there comes back bit for bit, and a "
               "whole number of turns from an end gives lower.";
    case Cyclic::difference:
        return "The result is more than minus half a turn, and at most half a turn.";
    case Cyclic::map:
        return "The result is in [lower, upper].";
    case Cyclic::nearest_limit:
        return "The result is one of the two limits, bounded.";
    case Cyclic::midpoint:
    case Cyclic::remap:
        break;
    }
    return "The result is in [lower, upper).";
}

void explain(const World& world, const CyclicAnswer& answer, double result, double unit,
             Findings& findings) {
    const Exact error = world.shortest(result - answer.point);
    const mpf_class exact(result - error, 256);
    std::array<char, 96> decimal{};
    std::array<char, 96> hex{};
    gmp_snprintf(decimal.data(), decimal.size(), "%.40Fg", exact.get_mpf_t());
    gmp_snprintf(hex.data(), hex.size(), "%.32Fa", exact.get_mpf_t());
    findings.show({"out_value", result, decimal.data(), hex.data(), rounded_up(abs(error)),
                   rounded_up(cyclic_tolerance_ulps * unit * answer.slope)});
}

void judge_accuracy(const World& world, Cyclic function, const CyclicExpectation& expected,
                    double result, double unit, std::string_view region, Findings& findings) {
    const auto error_in = [&](double spacing, const CyclicAnswer& answer) {
        return rounded_up(abs(world.shortest(result - answer.point)) / (spacing * answer.slope));
    };
    const CyclicAnswer* side = &*expected.stated;
    double ulps = error_in(unit, *side);
    if (expected.across && error_in(unit, *expected.across) < ulps) {
        side = &*expected.across;
        ulps = error_in(unit, *side);
    }
    findings.within("accuracy", ulps, cyclic_tolerance_ulps, "error in ulps of the world");
    findings.ulps("Cyclic " + name_of(function), region, ulps);
    if (function == Cyclic::difference) {
        findings.within("rounded_once", error_in(ulp(result), *side), 0.5,
                        "error in ulps of the result");
    }
    if (findings.explaining()) {
        explain(world, *side, result, unit, findings);
    }
}

} // namespace

double cyclic_ulp(double lower, double upper) {
    return ulp(std::max({std::fabs(lower), std::fabs(upper), upper - lower}));
}

bool is_on_a_circle(std::span<const double> input) {
    const double period = input.back() - input[input.size() - 2];
    return period > 0 && std::isfinite(period) &&
           std::all_of(input.begin(), input.end(), [](double x) { return std::isfinite(x); });
}

std::vector<Claim> cyclic_claims(Cyclic function) {
    std::vector<Claim> claims{
        {"status",
         "Valid input is accepted. Other input gets its status, and the output is untouched."},
        {"message", "A failure leaves a message, and a success leaves the last one alone."},
        engine_claim("wording",
                     "The message of a refused cyclic call names the argument at fault."),
        {"range", range_sentence(function)},
        {"accuracy",
         std::string(
             "Round the circle, the result is within 8 ulp of the world's size of the exact "
             "value") +
             (function == Cyclic::remap ? ", times the steeper slope." : "."),
         Evidence::sampled, true}};
    if (function == Cyclic::difference) {
        claims.push_back({"rounded_once", "The result is within half of its own last place."});
    }
    return claims;
}

void judge_cyclic(const Engine& engine, Cyclic function, std::span<const double> input,
                  Findings& findings, std::string_view region) {
    const CyclicResult result = call(engine, function, input);
    findings.result(result.status, result.value);
    double discarded = 0;
    const auto must_refuse = [&](const std::vector<Fault>& faults) {
        judge_status(result.status, faults, findings);
        judge_message(engine, function, input, &discarded, faults, findings);
        findings.holds("status", result.untouched(), "a refused call wrote its output");
    };
    if (const std::vector<Fault> faults = plain_faults(function, input); !faults.empty()) {
        return must_refuse(faults);
    }

    const double lower = input[input.size() - 2];
    const double upper = input.back();
    const World world(lower, upper);
    const CyclicExpectation expected = expect_cyclic(world, function, input);
    const bool accepted = result.status == MATH_ENGINE_STATUS_OK;
    if (expected.source_nearly_empty ? !accepted : !expected.stated) {
        return must_refuse({{MATH_ENGINE_STATUS_INVALID_ARGUMENT, "from_start"}});
    }
    if (!findings.holds("status", accepted, "a valid input was refused")) {
        return;
    }
    judge_message(engine, function, input, &discarded, {}, findings);
    if (findings.holds("range", is_in_range(world, function, input, result.value), "out_value") &&
        !expected.source_nearly_empty) {
        judge_accuracy(world, function, expected, result.value, cyclic_ulp(lower, upper), region,
                       findings);
    }
}

void judge_cyclic_without_output(const Engine& engine, Cyclic function,
                                 std::span<const double> input, Findings& findings) {
    std::vector<Fault> faults = plain_faults(function, input);
    faults.push_back({MATH_ENGINE_STATUS_INVALID_ARGUMENT, "out_value"});
    judge_status(call_into(engine, function, input, nullptr), faults, findings);
    judge_message(engine, function, input, nullptr, faults, findings);
}

} // namespace verify
