// math-engine-bench: times the engine beside its peers, in one process.
#include "bench/harness/output.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <fnmatch.h>

namespace bench {
namespace {

struct Options {
    std::string only = "*";
    std::string evidence;
    std::string page;
    int repetitions = 31;
    bool list = false;
};

void run(const Options& options) {
    std::vector<Race> races = registered_races();
    std::erase_if(races, [&](const Race& race) {
        return fnmatch(options.only.c_str(), race.id.c_str(), 0) != 0;
    });
    require(!races.empty(), "no race matches '" + options.only + "'; see --list");
    const auto page = options.page.empty() ? std::nullopt : std::optional<Page>(options.page);

    std::vector<Result> results;
    for (const Race& race : races) {
        if (options.list) {
            fmt::print("{:32} {}\n", race.id, race.path);
            continue;
        }
        try {
            results.push_back(measure(race, options.repetitions));
        } catch (const std::exception& error) {
            throw std::runtime_error(race.id + ": " + error.what());
        }
        fmt::print("{}\n", as_line(results.back()));
        std::fflush(stdout);
    }
    if (!options.evidence.empty()) {
        replace_file(options.evidence, as_evidence(results));
    }
    if (page) {
        replace_file(options.page, page->before + as_markdown(results) + page->after);
    }
}

} // namespace
} // namespace bench

int main(int argc, char** argv) try {
    bench::Options options;
    CLI::App app{"Times the engine beside its peers, and prints our time over theirs."};
    auto* only =
        app.add_option("--only", options.only, "Run the races that match, as in 'query.*'");
    auto* list = app.add_flag("--list", options.list, "Print each race's name, and time nothing");
    app.add_option("--repetitions", options.repetitions, "Timings of each contender (31)")
        ->check(CLI::Range(1, 10000));
    app.add_option("--evidence", options.evidence, "Write the ratios to this JSON file")
        ->excludes(only, list);
    app.add_option("--page", options.page, "Rewrite the table in this Markdown file")
        ->check(CLI::ExistingFile)
        ->excludes(only, list);
    CLI11_PARSE(app, argc, argv);
    bench::run(options);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "math-engine-bench: %s\n", error.what());
    return 2;
}
