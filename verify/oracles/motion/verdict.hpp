// What an oracle concludes about one call. It is a value, so that a judgement which ran out of
// precision can be thrown away and made again.
#pragma once

#include "reference/ball.hpp"
#include "verify/framework/findings.hpp"
#include "verify/oracles/bits.hpp"

#include <array>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace verify {

using reference::Ball;

/// The gap from |value| to the next double above it.
double ulp_of(double value);

/// The parts of the contract that a call is held to. Each is one claim of a study.
enum class Rule {
    status,
    untouched,
    bound,
    tight,
    last_place,
    residual,
    score,
    flags,
    labels,
    exact_fields,
    aliasing,
    environment,
    unassigned_flags,
};

inline constexpr std::size_t rule_count = static_cast<std::size_t>(Rule::unassigned_flags) + 1;

std::string_view id_of(Rule rule);

/// The one rule that a later version need not keep.
Claim claim_of_unassigned_flags();

/// One number that the engine returned, beside its true value.
struct OutputError {
    std::string_view field;
    std::string_view component; ///< ".x", or empty for a scalar.
    double computed;
    Ball exact;
    Ball error;
    double bound;

    [[nodiscard]] std::string name() const { return std::string(field).append(component); }
};

class Verdict {
  public:
    /// `what` must outlive the verdict. Of several checks under one rule, the worst is kept.
    void holds(Rule rule, bool passed, std::string_view what);
    /// value <= limit, decided with certainty.
    void within(Rule rule, const Ball& value, const Ball& limit, std::string_view what);

    [[nodiscard]] bool passed() const;
    /// Passed, but perhaps for a flag that a later version may add.
    [[nodiscard]] bool kept_contract() const;
    [[nodiscard]] bool broke(Rule rule) const;
    /// The largest share of its limit that a value under `rule` took.
    [[nodiscard]] double load(Rule rule) const;
    void report(Findings& findings) const;

    std::vector<OutputError> measurements;
    /// The largest error under the engine's bound, that bound, and the contract's scale S.
    double worst_error = 0;
    double error_bound = 0;
    double scale = 0;
    double worst_ulps = 0;

  private:
    struct Check {
        bool made = false;
        bool passed = true;
        std::string_view what{};
        double value = 0;
        double limit = std::numeric_limits<double>::quiet_NaN(); ///< NaN for a plain yes or no.
        double load = 0;
    };

    void keep_worst(Rule rule, const Check& check);

    std::array<Check, rule_count> checks_{};
};

} // namespace verify
