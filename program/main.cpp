// math-engine: solves a model file, through the engine's C interface alone.
#include "program/chart.hpp"
#include "program/json.hpp"
#include "program/table.hpp"
#include "program/terminal.hpp"
#include "program/text.hpp"

#include <filesystem>

namespace program {
namespace {

void complain(std::string_view message) {
    std::fprintf(stderr, "math-engine: %s\n", printable(message).c_str());
}

ExitStatus solve(const Options& options) {
    const Model model(options.file);
    Problem problem(model, options);
    std::optional<Table> table;
    if (!options.json) {
        table.emplace(problem);
    }
    std::optional<Chart> chart;
    if (options.plot) {
        chart.emplace(*options.plot, std::filesystem::path(options.file).filename().string(),
                      model);
    }
    const auto on_sample = [&](double time, std::span<const double> state) {
        const std::span outputs = problem.outputs_at(time, state);
        if (table) {
            table->write_row(time, state, outputs);
        }
        if (chart) {
            chart->add(time, state, outputs);
        }
    };

    catch_interrupt();
    const Outcome outcome = run(problem, options, table || chart ? on_sample : OnSample());
    if (options.json) {
        write_json(problem, options.method, outcome);
    }
    flush_out();
    const bool failed = !outcome.error.empty();
    if (failed) {
        complain(options.file + ": " + outcome.error);
    }
    if (chart) {
        chart->save(failed ? "Ended early: " + outcome.error : "");
    }
    return failed ? ended_early : reached_the_end;
}

} // namespace
} // namespace program

int main(int argc, char** argv) try {
    const auto request = program::parse_command_line(argc, argv);
    if (const auto* options = std::get_if<program::Options>(&request)) {
        return program::solve(*options);
    }
    program::flush_out();
    return std::get<program::ExitStatus>(request);
} catch (const program::BadModel& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return program::could_not_run;
} catch (const std::bad_alloc&) {
    std::fputs("math-engine: there is not enough memory\n", stderr);
    return program::could_not_run;
} catch (const std::exception& error) {
    program::complain(error.what());
    return program::could_not_run;
}
