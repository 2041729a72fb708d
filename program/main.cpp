// math-engine: solves a model file, through the engine's C interface alone.
#include "program/certify.hpp"
#include "program/chart.hpp"
#include "program/json.hpp"
#include "program/path.hpp"
#include "program/table.hpp"
#include "program/terminal.hpp"
#include "program/text.hpp"

#include <boost/nowide/args.hpp>

namespace program {
namespace {

void complain(std::string_view message) {
    write_error("math-engine: " + printable(message) + '\n');
}

ExitStatus solve(const Options& options) {
    const Model model(options.file);
    Problem problem(model, options);
    std::optional<Table> table;
    if (!options.json) {
        table.emplace(problem, options.certify);
    }
    std::optional<Chart> chart;
    if (options.plot) {
        chart.emplace(*options.plot, name_of(path_of(options.file).filename()), model);
    }
    const OnRow on_row = [&](const Row& row) {
        if (table) {
            table->write_row(row);
        }
        if (chart) {
            chart->add(row);
        }
    };

    catch_interrupt();
    const OnRow wanted = table || chart ? on_row : nullptr;
    const Outcome outcome =
        options.certify ? certify(problem, options, wanted) : run(problem, options, wanted);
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
    const boost::nowide::args in_utf8(argc, argv);
    program::use_binary_output();
    const auto request = program::parse_command_line(argc, argv);
    if (const auto* options = std::get_if<program::Options>(&request)) {
        return program::solve(*options);
    }
    program::flush_out();
    return std::get<program::ExitStatus>(request);
} catch (const program::BadModel& error) {
    program::write_error(std::string(error.what()) + '\n');
    return program::could_not_run;
} catch (const std::bad_alloc&) {
    program::write_error("math-engine: there is not enough memory\n");
    return program::could_not_run;
} catch (const std::exception& error) {
    program::complain(error.what());
    return program::could_not_run;
}
