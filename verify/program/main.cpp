#include "verify/framework/command.hpp"
#include "verify/report/wording.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <iostream>

namespace {

using namespace verify;

constexpr const char* program = "math-engine-verify";

void add_parameter(CLI::App& parser, const Parameter& parameter, std::vector<std::string>& values) {
    if (parameter.kind == Parameter::flag) {
        parser.add_flag_callback(
            parameter.name, [&values] { values = {"true"}; }, parameter.help);
        return;
    }
    const auto store = [&values](const CLI::results_t& given) {
        values = given;
        return true;
    };
    CLI::Option* option = parser.add_option(parameter.name, store, parameter.help);
    option->type_name(parameter.placeholder);
    option->required(parameter.kind == Parameter::required ||
                     parameter.kind == Parameter::one_or_more);
    if (parameter.kind == Parameter::one_or_more) {
        option->expected(-1)->allow_extra_args()->take_all();
    } else if (parameter.kind == Parameter::repeated) {
        option->take_all();
    }
    if (!parameter.fallback.empty()) {
        values = {parameter.fallback};
        option->description(parameter.help + " (default: " + parameter.fallback + ")");
    }
}

std::string example_line(const std::string& example) {
    return std::string("  ") + program + ' ' + example + '\n';
}

int dispatch(int argc, char** argv) {
    CLI::App app("Checks a build of the math engine against an independent reference.", program);
    app.set_version_flag("--version", MATH_ENGINE_VERIFIER_VERSION);
    app.require_subcommand(0, 1);

    const std::vector<Command> commands = all_commands();
    std::map<std::string, Arguments> arguments;
    std::string first_examples;
    for (const Command& command : commands) {
        CLI::App* parser = app.add_subcommand(command.name, command.summary);
        for (const Parameter& parameter : command.parameters) {
            add_parameter(*parser, parameter, arguments[command.name].values[parameter.name]);
        }
        std::string examples;
        for (const std::string& example : command.examples) {
            first_examples += examples.empty() ? example_line(example) : "";
            examples += example_line(example);
        }
        parser->footer("Examples:\n" + examples);
    }
    app.footer("Examples:\n" + first_examples +
               "\nExit status: 0 when all holds, 1 on a violation, 2 when it could not run.");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? all_held : could_not_run;
    }
    for (const Command& command : commands) {
        if (app.got_subcommand(command.name)) {
            return command.run(arguments[command.name]);
        }
    }
    std::cerr << app.help();
    return could_not_run;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return dispatch(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << program << ": " << printable(error.what()) << '\n';
        return could_not_run;
    }
}
