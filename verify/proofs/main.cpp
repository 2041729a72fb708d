// math-engine-prove: discharges every registered obligation.
#include "verify/proofs/driver/run.hpp"
#include "verify/proofs/driver/text.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <getopt.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <filesystem>

namespace verify::proofs {
namespace {

constexpr const char* usage = R"(usage: math-engine-prove [OPTION...]
  --only GLOB       only the obligations whose names match, such as 'exp.*'
  --list            print each obligation's name and statement, and prove nothing
  --jobs N          provers to run at once (1)
  --timeout SECONDS processor time for one check (60)
  --scripts DIR     where scripts and their logs are kept (build/proofs)
  --evidence FILE   write the result as JSON; not with --only
Exits 0 if all were discharged, 1 if not, and 2 on any other error.
)";

struct Options {
    RunOptions run{"build/proofs"};
    std::string only = "*";
    std::string evidence;
    bool list = false;
    bool help = false;
};

unsigned parse_count(const char* option, std::string_view text) {
    unsigned value = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value).ptr != end || value < 1 || value > 100000) {
        throw std::invalid_argument(
            fmt::format("{} takes a whole number from 1 to 100000, not '{}'", option, text));
    }
    return value;
}

Options parse(int argc, char** argv) {
    constexpr option known[] = {
        {"only", required_argument, nullptr, 'o'},    {"list", no_argument, nullptr, 'l'},
        {"jobs", required_argument, nullptr, 'j'},    {"timeout", required_argument, nullptr, 't'},
        {"scripts", required_argument, nullptr, 's'}, {"evidence", required_argument, nullptr, 'e'},
        {"help", no_argument, nullptr, 'h'},          {}};
    Options options;
    for (int code = 0; (code = getopt_long(argc, argv, "h", known, nullptr)) != -1;) {
        switch (code) {
        case 'o':
            options.only = optarg;
            break;
        case 'l':
            options.list = true;
            break;
        case 'j':
            options.run.jobs = parse_count("--jobs", optarg);
            break;
        case 't':
            options.run.cpu_seconds = parse_count("--timeout", optarg);
            break;
        case 's':
            options.run.directory = optarg;
            break;
        case 'e':
            options.evidence = optarg;
            break;
        case 'h':
            options.help = true;
            break;
        default:
            throw std::invalid_argument("see --help");
        }
    }
    if (optind < argc) {
        throw std::invalid_argument(fmt::format("unexpected argument '{}'", argv[optind]));
    }
    if (options.only != "*" && !options.evidence.empty()) {
        throw std::invalid_argument("--evidence needs every obligation, so it excludes --only");
    }
    return options;
}

bool prove(const std::vector<Obligation>& obligations, const Options& options) {
    std::size_t discharged = 0;
    double cpu_seconds = 0;
    std::map<std::string, nlohmann::json> by_name;
    std::filesystem::create_directories(options.run.directory);
    run(obligations, options.run, [&](const Obligation& obligation, const Outcome& outcome) {
        const bool passed = outcome.faults.empty();
        discharged += passed ? 1 : 0;
        cpu_seconds += outcome.cpu_seconds;
        const char* success = obligation.proof.prover == Prover::native ? "checked" : "proved";
        const char* verdict = passed ? success : "FAILED";
        fmt::print("{:7} {:5.1f} s  {}\n", verdict, outcome.cpu_seconds, obligation.name);
        for (const std::string& fault : outcome.faults) {
            fmt::print("        {}\n", fault);
        }
        std::fflush(stdout);
        by_name[obligation.name] = {
            {"name", obligation.name}, {"value", verdict}, {"note", obligation.statement}};
    });

    const bool passed = discharged == obligations.size();
    const std::string summary =
        fmt::format("{} of {} obligations were discharged, each with a weakened twin that failed "
                    "and hypotheses that can be met.",
                    discharged, obligations.size());
    fmt::print("{}\n{:.0f} s of processor time.\n", summary, cpu_seconds);
    if (!options.evidence.empty()) {
        nlohmann::json evidence{{"kind", "proofs"}, {"passed", passed}, {"summary", summary}};
        for (const auto& figure : by_name) {
            evidence["figures"].push_back(figure.second);
        }
        write_file(options.evidence, evidence.dump(2) + "\n");
    }
    return passed;
}

int run_command(const Options& options) {
    if (options.help) {
        fmt::print("{}", usage);
        return 0;
    }
    std::vector<Obligation> obligations = registered_obligations();
    std::erase_if(obligations, [&](const Obligation& obligation) {
        return fnmatch(options.only.c_str(), obligation.name.c_str(), 0) != 0;
    });
    if (obligations.empty()) {
        throw std::invalid_argument("no obligation matches '" + options.only + "'; see --list");
    }
    if (options.list) {
        for (const Obligation& obligation : obligations) {
            fmt::print("{}\n    {}\n", obligation.name, obligation.statement);
        }
        return 0;
    }
    return prove(obligations, options) ? 0 : 1;
}

} // namespace
} // namespace verify::proofs

int main(int argc, char** argv) {
    try {
        return verify::proofs::run_command(verify::proofs::parse(argc, argv));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "math-engine-prove: %s\n", error.what());
        return 2;
    }
}
