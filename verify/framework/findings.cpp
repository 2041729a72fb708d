#include "verify/framework/findings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace verify {
namespace {

double share(double part, double whole) {
    if (part == whole) {
        return part == 0 ? 0 : 1;
    }
    const double quotient = part / whole;
    return std::isnan(quotient) ? std::numeric_limits<double>::infinity() : quotient;
}

std::string shortest(double value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

} // namespace

bool Findings::holds(std::string_view claim, bool passed, std::string_view what) {
    record({claim, what, passed, false, 0, 0, 0});
    return passed;
}

bool Findings::within(std::string_view claim, double value, double limit, std::string_view what) {
    const bool passed = value <= limit;
    record({claim, what, passed, true, value, limit, share(value, limit)});
    return passed;
}

bool Findings::at_least(std::string_view claim, double value, double limit, std::string_view what) {
    const bool passed = value >= limit;
    record({claim, what, passed, true, value, limit, share(limit, value < 0 ? 0 : value), true});
    return passed;
}

bool Findings::needs(std::string_view claim, const Engine& engine, const char* function) {
    const bool present = engine.has(function);
    if (!present) {
        record_missing(claim, function);
    }
    return present;
}

std::string describe(const Findings::Check& check) {
    std::string text(check.what);
    if (check.measured) {
        text += text.empty() ? "" : ": ";
        text += shortest(check.value) + " against a " + (check.minimum ? "minimum" : "limit") +
                " of " + shortest(check.limit);
    }
    return text;
}

Violations::Violations(std::span<const Claim> claims, Tiers tiers) : tiers_(tiers) {
    for (const Claim& claim : claims) {
        if (!includes(tiers, claim)) {
            ignored_.push_back(claim.id);
        }
    }
}

bool Violations::judges(std::string_view claim) const {
    return std::find(ignored_.begin(), ignored_.end(), claim) == ignored_.end();
}

void Violations::record_missing(std::string_view /*claim*/, const char* function) {
    if (tiers_ == Tiers::both) {
        throw MissingFunction(function);
    }
}

void Violations::record(const Check& check) {
    if (!check.passed && judges(check.claim)) {
        text_ += std::string(check.claim) + " is violated. " + describe(check) + '\n';
    }
}

} // namespace verify
