#include "verify/program/publish.hpp"
#include "verify/report/wording.hpp"
#include "verify/runner/identity.hpp"
#include "verify/runner/plan.hpp"
#include "verify/runner/required.hpp"
#include "verify/runner/sweep.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <numeric>

namespace verify {
namespace {

constexpr std::uint64_t most_jobs = 512;
constexpr std::uint64_t most_shards = 1'000'000;

/// Those that this process may use: a batch scheduler often grants only a few of a node's.
std::string available_processors() {
    cpu_set_t set{};
    const int count = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
    return std::to_string(std::min(static_cast<std::uint64_t>(count), most_jobs));
}

Shard parse_shard(const std::string& text) {
    const std::size_t slash = text.find('/');
    if (slash == text.npos) {
        throw std::runtime_error("--shard takes I/N, such as 2/8, not '" + text + "'");
    }
    const Arguments parts{{{"the I of --shard I/N", {text.substr(0, slash)}},
                           {"the N of --shard I/N", {text.substr(slash + 1)}}}};
    const std::uint64_t count = parts.whole_number("the N of --shard I/N", 1, most_shards);
    return {parts.whole_number("the I of --shard I/N", 1, count), count};
}

void print_slowest(const Report& report, const std::vector<double>& seconds) {
    std::multimap<double, std::string, std::greater<>> by_time;
    for (std::size_t i = 0; i < seconds.size(); ++i) {
        by_time.emplace(seconds[i], report.studies[i].id);
    }
    std::vector<std::string> slowest;
    for (auto it = by_time.begin(); it != by_time.end() && slowest.size() < 3; ++it) {
        slowest.push_back(fmt::format("{} {:.1f} s", it->second, it->first));
    }
    fmt::print("Processor time: {:.1f} s. Slowest: {}.\n",
               std::accumulate(seconds.begin(), seconds.end(), 0.0), joined(slowest, ", "));
}

ExitCode run(const Arguments& arguments) {
    const Execution execution{.engine_path = engine_path(arguments),
                              .jobs = arguments.whole_number("--jobs", 1, most_jobs),
                              .timeout_seconds = timeout_seconds(arguments),
                              .fail_fast = arguments.has("--fail-fast"),
                              .progress = [](double share_done, const std::string& study) {
                                  show_progress(
                                      fmt::format("{:3.0f}% {}", 100 * share_done, study));
                              }};
    Report report;
    report.settings = {.profile = arguments.text("--profile"),
                       .seed = arguments.whole_number("--seed", 0, UINT64_MAX),
                       .only = arguments.all("--only"),
                       .shard = parse_shard(arguments.text("--shard")),
                       .tiers = tiers_of(arguments),
                       .required = arguments.all("--require"),
                       .engine_given = arguments.has("--engine")};
    report.tiered = true;
    report.engine =
        identify(execution.engine_path, execution.timeout_seconds, report.settings.tiers);
    report.processors = {processor_name()};
    attach_evidence(report, arguments);
    plan_studies(report);
    if (!report.settings.required.empty()) {
        report.studies.push_back(
            judge_required(report.settings, execution.engine_path, execution.timeout_seconds));
        report.stopped_early = execution.fail_fast && has_failure(report.studies.back().tally);
    }
    prepare_to_publish(arguments);

    const std::vector<double> seconds = sweep(report, execution);
    show_progress("");
    print_slowest(report, seconds);
    return publish(report, arguments);
}

Command run_command() {
    return {
        .name = "run",
        .summary = "Check an engine's claims and write the report",
        .parameters = {engine_parameter(),
                       {"--profile", "How many cases: quick (seconds), standard (minutes) or deep",
                        Parameter::optional, "NAME", "standard"},
                       {"--seed", "Chooses the random cases", Parameter::optional, "N", "1"},
                       {"--jobs", "Worker processes; the results do not depend on it",
                        Parameter::optional, "N", available_processors()},
                       only_parameter(),
                       contract_only_parameter(),
                       {"--require",
                        "Fail if the library lacks a function whose name matches. May be repeated",
                        Parameter::repeated, "GLOB"},
                       out_parameter(),
                       {"--shard", "Do part I of N, from 1, for `merge` to join",
                        Parameter::optional, "I/N", "1/1"},
                       {"--fail-fast", "Stop at the first failure", Parameter::flag},
                       timeout_parameter(),
                       evidence_parameter()},
        .examples = {"run --engine build/libmath_engine.so --profile quick",
                     "run --only 'motion.linear.*' --seed 7",
                     "run --engine mine.so --contract-only --require 'math_engine_cyclic_*'",
                     "run --profile deep --shard 2/8 --out shard-2"},
        .run = run};
}

const CommandRegistration run_registration(run_command);

} // namespace
} // namespace verify
