#include "verify/framework/token.hpp"
#include "verify/program/publish.hpp"
#include "verify/report/wording.hpp"
#include "verify/runner/identity.hpp"
#include "verify/runner/plan.hpp"
#include "verify/runner/worker.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace verify {
namespace {

void print_value(std::string_view name, double value) {
    fmt::print("  {:<28} {:<25} {:a}\n", name, value, value);
}

/// Prints values as they come, so that those before a crash are seen, and verdicts at the end.
class Narrator final : public Findings {
  public:
    Narrator(const Study& study, Tiers tiers) : study_(study), tiers_(tiers) {}

    ExitCode judge(const Engine& engine, const Input& input) {
        try {
            study_.judge(engine, input, *this);
        } catch (const MissingFunction& missing) {
            if (tiers_ == Tiers::both) {
                throw;
            }
            for (const Claim& claim : study_.claims) {
                lacks_.try_emplace(claim.id, missing.function());
            }
        }
        if (!conclude()) {
            return violated;
        }
        return worst_.empty() && !lacks_.empty() ? could_not_run : all_held;
    }

  private:
    /// Returns whether every claim held.
    bool conclude() const {
        bool all_passed = true;
        fmt::print("Claims\n");
        for (const Claim& claim : claims_in(study_, tiers_)) {
            if (const auto found = worst_.find(claim.id); found != worst_.end()) {
                const Verdict& worst = found->second;
                all_passed &= worst.passed;
                fmt::print("  {:<9}{}.{}: {}\n", worst.passed ? "held" : "VIOLATED", study_.id,
                           claim.id, claim.sentence);
                if (!worst.detail.empty()) {
                    fmt::print("           {}\n", printable(worst.detail));
                }
            } else if (lacks_.contains(claim.id)) {
                fmt::print("  {}.{} needs {}, which is not implemented\n", study_.id, claim.id,
                           lacks_.at(claim.id));
            }
        }
        return all_passed;
    }

    struct Verdict {
        bool passed;
        double load;
        std::string detail;
    };

    bool explaining() const override { return true; }

    void show(const Comparison& comparison) override {
        fmt::print("{}\n", comparison.name);
        print_value("engine", comparison.engine);
        fmt::print("  {:<28} {:<25} {}\n", "exact", comparison.exact_decimal, comparison.exact_hex);
        print_value("error", comparison.error);
        print_value("bound", comparison.bound);
        std::fflush(stdout);
    }

    void note(std::string_view text) override {
        fmt::print("{}\n", printable(text));
        std::fflush(stdout);
    }

    void figure(const Figure& figure) override {
        note(fmt::format("{}: {} {}", figure.name, figure.value, figure.unit));
    }

    bool judges(std::string_view id) const override {
        return std::ranges::none_of(study_.claims, [&](const Claim& claim) {
            return claim.id == id && !includes(tiers_, claim);
        });
    }

    void record_missing(std::string_view claim, const char* function) override {
        if (tiers_ == Tiers::both) {
            throw MissingFunction(function);
        }
        lacks_.try_emplace(std::string(claim), function);
    }

    void record(const Check& check) override {
        if (!judges(check.claim)) {
            return;
        }
        const Verdict verdict{check.passed, check.measured ? check.load : -1,
                              check.passed && !check.measured ? "" : describe(check)};
        Verdict& worst = worst_.try_emplace(std::string(check.claim), verdict).first->second;
        if (std::pair(!verdict.passed, verdict.load) > std::pair(!worst.passed, worst.load)) {
            worst = verdict;
        }
    }

    const Study& study_;
    Tiers tiers_;
    std::map<std::string, Verdict> worst_;
    std::map<std::string, std::string> lacks_; ///< The absent function, by claim.
};

void require_fitting_input(const Study& study, const Input& input) {
    const std::size_t fields = study.fields.size();
    if (input.size() != fields && draw_case(study, 0, 0).size() == fields) {
        throw std::runtime_error(fmt::format("the token holds {}, but {} takes {}",
                                             counted(input.size(), "value"), study.id, fields));
    }
}

ExitCode replay(const Arguments& arguments) {
    const Case replayed = decode(arguments.text("CASE"));
    const Study& study = find_study(replayed.study);
    require_fitting_input(study, replayed.input);
    const std::string path = engine_path(arguments);
    const Tiers tiers = tiers_of(arguments);
    if (claims_in(study, tiers).empty()) {
        throw std::runtime_error(study.id +
                                 " is of the engine tier, which --contract-only leaves out");
    }
    if (!offers(identify(path, timeout_seconds(arguments), tiers), study, tiers)) {
        throw std::runtime_error(study.id + " is not in this version of the engine");
    }

    fmt::print("{}: {}\nInput\n", study.id, study.subject);
    for (std::size_t i = 0; i < replayed.input.size(); ++i) {
        print_value(field_name(study.fields, i), replayed.input[i]);
    }
    const Outcome outcome = isolated(
        [&] { return std::to_string(Narrator(study, tiers).judge(Engine(path), replayed.input)); },
        timeout_seconds(arguments));
    if (outcome.completed && outcome.text == std::to_string(could_not_run)) {
        throw std::runtime_error("nothing could be judged: the library lacks what this case calls");
    }
    if (outcome.completed && outcome.text == std::to_string(all_held)) {
        fmt::print("PASSED\n");
        return all_held;
    }
    fmt::print("FAILED: {}\n", outcome.completed ? "a claim is violated" : printable(outcome.text));
    return violated;
}

Command replay_case_command() {
    return {.name = "replay",
            .summary = "Rerun one case, and show its input, results, exact values and bounds",
            .parameters = {{"CASE", "The token from a failure or a report", Parameter::required},
                           engine_parameter(),
                           contract_only_parameter(),
                           timeout_parameter()},
            .examples = {"replay TOKEN --engine build/libmath_engine.so"},
            .run = replay};
}

const CommandRegistration replay_registration(replay_case_command);

} // namespace
} // namespace verify
