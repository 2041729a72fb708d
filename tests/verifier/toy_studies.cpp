#include "tests/verifier/toy_engine.hpp"
#include "verify/framework/study.hpp"

#include <pthread.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdlib>

namespace verify {
namespace {

void judge_square(const Engine& engine, const Input& input, Findings& findings) {
    const double x = input[0];
    double bound = 0;
    const double square = ENGINE_FUNCTION(engine, toy_square)(x, &bound);
    const double error = std::abs(std::fma(x, x, -square));
    findings.result(square, bound);
    findings.holds("positive", square > 0, "the square is not positive");
    findings.within("bound_true", error, bound, "square");
    findings.bound("Square", error, bound, x * x);
    findings.ulps("Square", x < 1.5 ? "below 1.5" : "from 1.5",
                  std::ldexp(error, 52 - std::ilogb(x * x)));
    if (findings.explaining()) {
        findings.show({"square", square, "x squared", "in hex", error, bound});
    }
}

void judge_decay(const Engine& engine, const Input& input, Findings& findings) {
    const auto error_at = [&](double step) {
        return std::abs(ENGINE_FUNCTION(engine, toy_decay)(step) - std::exp(-1.0));
    };
    const double step = std::ldexp(1.0, -4 - static_cast<int>(input[0]));
    const double order = std::log2(error_at(step) / error_at(step / 2));
    findings.at_least("converges", order, 0.9, "order");
    findings.figure({.name = "order", .value = order, .better = Better::higher});

    const std::string name = "from 2^-" + std::to_string(4 + static_cast<int>(input[0]));
    const Chart chart{.section = "Decay",
                      .title = "Error against step",
                      .caption = "A steeper line is better.",
                      .x = {"step (s)", true},
                      .y = {"error", true}};
    findings.plot(chart, {name, {{step, error_at(step)}, {step / 2, error_at(step / 2)}}});
    findings.plot(chart, {"slope 2", {{1e-2, 1e-4}, {1e-1, 1e-2}}, Stroke::guide});
    findings.row({advice_section, "Steps", "Take a small one.", {"step", "advice"}},
                 {name, "halve it"});
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "toy.square",
         .subject = "Square",
         .claims = {{"positive", "A square is positive."},
                    {"bound_true", "The error is within the bound.", Evidence::proved, true}},
         .cases = {.quick = 400, .standard = 8'000, .deep = 4'000'000},
         .fields = {"x"},
         .draw = [](Random& random, std::uint64_t) { return Input{random.uniform(1, 2)}; },
         .judge = judge_square});
    studies.push_back({.id = "toy.decay",
                       .subject = "Decay",
                       .claims = {{"converges", "The method converges."}},
                       .cases = {3, 3, 3},
                       .judge = judge_decay,
                       .since = {1, 1}});
    studies.push_back({.id = "flawed.unreached",
                       .claims = {{"ever", "No case checks this."}},
                       .judge = [](const Engine&, const Input&, Findings&) {}});
    studies.push_back({.id = "flawed.undeclared",
                       .claims = {{"declared", "The judge checks another claim."}},
                       .judge = [](const Engine&, const Input&, Findings& findings) {
                           findings.holds("mistyped", true);
                       }});
}

const Registration registration(add_studies);

int forks = 0;

/// Ends the run after it has given its Nth worker a job, and before that worker has done anything.
void interrupt_if_asked() {
    const char* const chosen = std::getenv("TOY_INTERRUPT_AT_FORK");
    if (chosen != nullptr && std::to_string(forks) == chosen) {
        const pid_t runner = getppid();
        usleep(100'000);
        kill(runner, SIGTERM);
        while (getppid() == runner) {
            usleep(1'000);
        }
    }
}

[[maybe_unused]] const int hooked = pthread_atfork([] { ++forks; }, nullptr, interrupt_if_asked);

} // namespace
} // namespace verify
