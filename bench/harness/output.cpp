#include "bench/harness/output.hpp"

#include <fmt/core.h>
#include <math_engine/math_engine_core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <cstdio>
#include <fstream>

namespace bench {
namespace {

constexpr std::string_view table_start = "<!-- ./dev bench --page writes from here -->\n";
constexpr std::string_view table_end = "<!-- to here -->\n";

std::string duration(double nanoseconds) {
    constexpr const char* units[] = {"ns", "µs", "ms", "s"};
    std::size_t unit = 0;
    for (; nanoseconds >= 999.5 && unit + 1 < std::size(units); ++unit) {
        nanoseconds /= 1000;
    }
    return fmt::format("{:.3g} {}", nanoseconds, units[unit]);
}

std::string ratio(const Result& result) {
    const int decimals = result.ratio() < 0.01 ? 4 : result.ratio() < 0.2 ? 3 : 2;
    return fmt::format("{:.{}f}", result.ratio(), decimals);
}

std::string target(const Result& result) {
    return result.race.target
               ? fmt::format("{}{}", *result.race.target, result.missed() ? ", missed" : "")
               : "none";
}

std::string processor() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) {
            return line.substr(line.find(':') + 2);
        }
    }
    return "an unnamed processor";
}

std::string summary(const std::vector<Result>& results) {
    int targets = 0;
    int missed = 0;
    for (const Result& result : results) {
        targets += result.race.target ? 1 : 0;
        missed += result.missed() ? 1 : 0;
    }
    return fmt::format("{} of {} targets were met, on {} at {:.1f} GHz.", targets - missed, targets,
                       processor(), benchmark::CPUInfo::Get().cycles_per_second / 1e9);
}

} // namespace

std::string as_line(const Result& result) {
    return fmt::format("{:32} {:>9} / {:>9} = {:>6} ±{:2.0f}%  target {:13} {}{}{}", result.race.id,
                       duration(result.ours.median), duration(result.theirs.median), ratio(result),
                       50 * result.spread(), target(result), result.peer,
                       result.note.empty() ? "" : "; ", result.note);
}

std::string as_markdown(const std::vector<Result>& results) {
    std::string text = fmt::format("\n{} The engine was `{}`.\n\n"
                                   "| Path | Beside | Ours | Theirs | Ratio | Target | Note |\n"
                                   "|---|---|--:|--:|--:|---|---|\n",
                                   summary(results), math_engine_build_info());
    for (const Result& result : results) {
        text +=
            fmt::format("| {} | {} | {} | {} | {} ± {:.0f}% | {} | {} |\n", result.race.path,
                        result.peer, duration(result.ours.median), duration(result.theirs.median),
                        ratio(result), 50 * result.spread(), target(result), result.note);
    }
    return text + "\n";
}

/// A time depends on the machine, so a missed target is shown and fails nothing.
std::string as_evidence(const std::vector<Result>& results) {
    nlohmann::json evidence{
        {"kind", "benchmarks"}, {"passed", true}, {"summary", summary(results)}};
    for (const Result& result : results) {
        nlohmann::json figure{
            {"name", result.race.path + ", beside " + result.peer},
            {"value", std::stod(ratio(result))},
            {"unit", "of their time"},
            {"note", fmt::format("{}{} against {}. {}", result.missed() ? "Target missed. " : "",
                                 duration(result.ours.median), duration(result.theirs.median),
                                 result.note)}};
        if (result.race.target) {
            figure["target"] = *result.race.target;
        }
        evidence["figures"].push_back(figure);
    }
    return evidence.dump(2) + "\n";
}

Page::Page(const std::string& path) {
    std::ifstream file(path);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    const std::size_t start = text.find(table_start);
    const std::size_t end = text.find(table_end, start);
    require(end != std::string::npos, fmt::format("{} lacks the lines that mark the table:\n{}{}",
                                                  path, table_start, table_end));
    before = text.substr(0, start + table_start.size());
    after = text.substr(end);
}

void replace_file(const std::string& path, const std::string& text) {
    const std::string partial = path + ".partial";
    std::ofstream file(partial);
    require(file << text << std::flush && std::rename(partial.c_str(), path.c_str()) == 0,
            "cannot write " + path);
}

} // namespace bench
