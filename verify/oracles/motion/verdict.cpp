#include "verify/oracles/motion/verdict.hpp"

#include "verify/oracles/pooled.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace verify {

double ulp_of(double value) {
    const auto power = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & 0x7ffULL << 52);
    return std::max(power * 0x1p-52, 0x1p-1074);
}

std::string_view id_of(Rule rule) {
    constexpr std::array<std::string_view, rule_count> ids{
        "status",   "untouched",   "bound_true",      "bound_tight", "last_place",
        "residual", "score",       "flags",           "labels",      "exact_fields",
        "aliasing", "environment", "unassigned_flags"};
    return ids.at(static_cast<std::size_t>(rule));
}

Claim claim_of_unassigned_flags() {
    return engine_claim("unassigned_flags", "A query sets no flag that a later version may add.");
}

void Verdict::keep_worst(Rule rule, const Check& check) {
    Check& kept = checks_.at(static_cast<std::size_t>(rule));
    if (!kept.made || (kept.passed && (!check.passed || check.load > kept.load))) {
        kept = check;
    }
}

void Verdict::holds(Rule rule, bool passed, std::string_view what) {
    keep_worst(rule, {.made = true, .passed = passed, .what = what});
}

void Verdict::within(Rule rule, const Ball& value, const Ball& limit, std::string_view what) {
    const bool passed = value <= limit;
    double shown_limit = std::min(limit.to_double(), std::numeric_limits<double>::max());
    double shown = value.to_double();
    if (shown_limit > 0 && shown_limit < 0x1p-1060) { // Too few digits to show the margin.
        shown = (value / limit).to_double();
        shown_limit = 1;
    }
    // Rounding to doubles must not turn the decision round.
    shown = passed ? std::min(shown, shown_limit)
                   : std::max(shown, std::nextafter(shown_limit, HUGE_VAL));
    keep_worst(rule, {true, passed, what, shown, shown_limit, shown > 0 ? shown / shown_limit : 0});
}

bool Verdict::passed() const {
    return std::all_of(checks_.begin(), checks_.end(), [](const Check& c) { return c.passed; });
}

bool Verdict::kept_contract() const {
    return std::ranges::count(checks_, false, &Check::passed) ==
           (broke(Rule::unassigned_flags) ? 1 : 0);
}

bool Verdict::broke(Rule rule) const {
    return !checks_.at(static_cast<std::size_t>(rule)).passed;
}

double Verdict::load(Rule rule) const {
    return checks_.at(static_cast<std::size_t>(rule)).load;
}

void Verdict::report(Findings& findings) const {
    for (std::size_t i = 0; i < rule_count; ++i) {
        const Check& check = checks_.at(i);
        const std::string_view claim = id_of(static_cast<Rule>(i));
        if (!std::isnan(check.limit)) {
            findings.within(claim, check.value, check.limit, check.what);
        } else if (check.made) {
            findings.holds(claim, check.passed, check.what);
        }
    }
}

} // namespace verify
