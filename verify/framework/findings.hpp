#pragma once

#include "verify/framework/claim.hpp"
#include "verify/framework/engine.hpp"
#include "verify/framework/exhibits.hpp"

#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

namespace verify {

/// Where a judge says what it saw. Each driver (the sweep, `replay`, a property, a fuzzer)
/// overrides what it has a use for. A passing check neither allocates nor formats.
class Findings {
  public:
    virtual ~Findings() = default;

    /// One check of a claim, named by its id within the study.
    struct Check {
        std::string_view claim;
        std::string_view what;
        bool passed;
        bool measured; ///< Whether the next four mean anything.
        double value;
        double limit;
        double load;          ///< The share of the limit that was used; above 1 is a violation.
        bool minimum = false; ///< The value must reach the limit, not stay under it.
    };

    /// Each returns whether the check passed. `what` names the output or the rule at stake.
    bool holds(std::string_view claim, bool passed, std::string_view what = {});
    /// value <= limit, both non-negative; NaN fails. Round an exact error up before passing it.
    bool within(std::string_view claim, double value, double limit, std::string_view what = {});
    /// value >= limit > 0; NaN fails.
    bool at_least(std::string_view claim, double value, double limit, std::string_view what = {});

    /// Whether the engine has a function that this claim alone needs. If not, the claim is "not
    /// implemented"; or, where a library must be whole, this throws MissingFunction.
    bool needs(std::string_view claim, const Engine& engine, const char* function);

    /// False for a claim whose checks are ignored, though they still return whether they passed.
    /// Ask before a trial that a lawful implementation other than ours might not survive.
    virtual bool judges(std::string_view /*claim*/) const { return true; }

    /// Adds engine output to the same-bits hash. It must hold no padding and no address.
    virtual void result_bytes(const void* /*bytes*/, std::size_t /*size*/) {}
    template <class... Values>
    void result(const Values&... values) {
        static_assert((std::is_trivially_copyable_v<Values> && ...));
        (result_bytes(&values, sizeof values), ...);
    }

    /// A point in the bound-against-error chart of `subject` ("Linear motion, FULL"). Both are
    /// drawn relative to `magnitude`, the size of the result or of the terms that make it.
    virtual void bound(std::string_view /*subject*/, double /*error*/, double /*bound*/,
                       double /*magnitude*/) {}
    /// A sample of the spread of errors, in units in the last place, of `subject` in `region`.
    virtual void ulps(std::string_view /*subject*/, std::string_view /*region*/, double /*ulps*/) {}

    /// These allocate: they are for studies of few cases. The report orders series and rows by
    /// study id, then case, then call, and keeps the first of two series of one name.
    virtual void figure(const Figure& /*figure*/) {}
    virtual void plot(const Chart& /*chart*/, const Series& /*series*/) {}
    virtual void row(const Table& /*table*/, const std::vector<std::string>& /*cells*/) {}

    /// True in `replay` alone. Format text for the next two only then.
    virtual bool explaining() const { return false; }
    virtual void show(const Comparison& /*comparison*/) {}
    virtual void note(std::string_view /*text*/) {}

  protected:
    virtual void record(const Check& check) = 0;
    virtual void record_missing(std::string_view /*claim*/, const char* function) {
        throw MissingFunction(function);
    }
};

/// "what: 3e-16 against a limit of 2e-16", or as much of it as the check has.
std::string describe(const Findings::Check& check);

/// The driver for properties and fuzzers: a line for each violation, so empty when all is well.
class Violations final : public Findings {
  public:
    Violations() = default;
    /// Ignores those of the claims that lie outside the tiers.
    Violations(std::span<const Claim> claims, Tiers tiers);

    const std::string& text() const { return text_; }
    bool judges(std::string_view claim) const override;

  private:
    void record(const Check& check) override;
    void record_missing(std::string_view claim, const char* function) override;

    Tiers tiers_ = Tiers::both;
    std::vector<std::string> ignored_;
    std::string text_;
};

} // namespace verify
