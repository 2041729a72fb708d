#include "verify/framework/token.hpp"
#include "verify/program/publish.hpp"
#include "verify/report/wording.hpp"
#include "verify/runner/identity.hpp"
#include "verify/runner/worker.hpp"

#include <fmt/core.h>

namespace verify {
namespace {

void print_value(std::string_view name, double value) {
    fmt::print("  {:<28} {:<25} {:a}\n", name, value, value);
}

/// Prints values as they come, so that those before a crash are seen, and verdicts at the end.
class Narrator final : public Findings {
  public:
    /// Returns whether every claim held.
    bool conclude(const Study& study) const {
        bool all_passed = true;
        fmt::print("Claims\n");
        for (const Claim& claim : study.claims) {
            if (const auto found = worst_.find(claim.id); found != worst_.end()) {
                const Verdict& worst = found->second;
                all_passed &= worst.passed;
                fmt::print("  {:<9}{}.{}: {}\n", worst.passed ? "held" : "VIOLATED", study.id,
                           claim.id, claim.sentence);
                if (!worst.detail.empty()) {
                    fmt::print("           {}\n", printable(worst.detail));
                }
            }
        }
        return all_passed;
    }

  private:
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

    void record(const Check& check) override {
        const Verdict verdict{check.passed, check.measured ? check.load : -1,
                              check.passed && !check.measured ? "" : describe(check)};
        Verdict& worst = worst_.try_emplace(std::string(check.claim), verdict).first->second;
        if (std::pair(!verdict.passed, verdict.load) > std::pair(!worst.passed, worst.load)) {
            worst = verdict;
        }
    }

    std::map<std::string, Verdict> worst_;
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
    const EngineIdentity engine = identify(path, timeout_seconds(arguments));
    if (!offers(engine, study)) {
        throw std::runtime_error(study.id + " is not in this version of the engine");
    }

    fmt::print("{}: {}\nInput\n", study.id, study.subject);
    for (std::size_t i = 0; i < replayed.input.size(); ++i) {
        print_value(field_name(study.fields, i), replayed.input[i]);
    }
    const Outcome outcome = isolated(
        [&] {
            Narrator narrator;
            study.judge(Engine(path), replayed.input, narrator);
            return narrator.conclude(study) ? "" : "a claim is violated";
        },
        timeout_seconds(arguments));
    if (outcome.completed && outcome.text.empty()) {
        fmt::print("PASSED\n");
        return all_held;
    }
    fmt::print("FAILED: {}\n", printable(outcome.text));
    return violated;
}

Command replay_case_command() {
    return {.name = "replay",
            .summary = "Rerun one case, and show its input, results, exact values and bounds",
            .parameters = {{"CASE", "The token from a failure or a report", Parameter::required},
                           engine_parameter(),
                           timeout_parameter()},
            .examples = {"replay TOKEN --engine build/libmath_engine.so"},
            .run = replay};
}

const CommandRegistration registration(replay_case_command);

} // namespace
} // namespace verify
