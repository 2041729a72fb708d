#pragma once

// A subcommand of math-engine-verify, as a value. Only main.cpp sees the parser behind it.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace verify {

enum ExitCode { all_held = 0, violated = 1, could_not_run = 2 };

struct Parameter {
    enum Kind { optional, required, flag, one_or_more, repeated };

    std::string name{}; ///< "--seed" is an option; "FILE" is positional.
    std::string help{};
    Kind kind = optional;
    std::string placeholder{}; ///< An option's value in the help: "N".
    std::string fallback{};    ///< The value when none is given.
};

/// What the user gave, by parameter name.
struct Arguments {
    std::map<std::string, std::vector<std::string>> values;

    bool has(const std::string& name) const;
    std::vector<std::string> all(const std::string& name) const;
    const std::string& text(const std::string& name) const;
    /// These throw std::runtime_error, naming the parameter and what it takes.
    std::uint64_t whole_number(const std::string& name, std::uint64_t lowest,
                               std::uint64_t highest) const;
    double number(const std::string& name, double lowest, double highest) const;
};

struct Command {
    std::string name{};
    std::string summary{};
    std::vector<Parameter> parameters{};
    std::vector<std::string> examples{}; ///< Each without the program's name.
    /// An exception is printed as the reason, and the program exits with `could_not_run`.
    ExitCode (*run)(const Arguments& arguments) = nullptr;
};

/// At namespace scope: `const CommandRegistration registration(make_command);`
struct CommandRegistration {
    explicit CommandRegistration(Command (*make_command)()) noexcept;
};

/// By name.
std::vector<Command> all_commands();

/// `--engine LIB`, and the path for Engine's constructor that it stands for.
Parameter engine_parameter();
std::string engine_path(const Arguments& arguments);

Parameter timeout_parameter();
double timeout_seconds(const Arguments& arguments);

} // namespace verify
