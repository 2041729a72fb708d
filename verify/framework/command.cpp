#include "verify/framework/command.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <stdexcept>

namespace verify {
namespace {

std::vector<Command (*)()>& command_makers() {
    static std::vector<Command (*)()> list;
    return list;
}

template <class Number>
Number parse(const std::string& name, const std::string& text, const char* kind, Number lowest,
             Number highest) {
    Number value{};
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, value);
    if (parsed.ec == std::errc{} && parsed.ptr == end && value >= lowest && value <= highest) {
        return value;
    }
    std::ostringstream message;
    message << name << " takes " << kind << " from " << lowest << " to " << highest << ", not '"
            << text << "'";
    throw std::runtime_error(message.str());
}

} // namespace

bool Arguments::has(const std::string& name) const {
    const auto found = values.find(name);
    return found != values.end() && !found->second.empty();
}

std::vector<std::string> Arguments::all(const std::string& name) const {
    return has(name) ? values.at(name) : std::vector<std::string>{};
}

const std::string& Arguments::text(const std::string& name) const {
    if (!has(name)) {
        throw std::runtime_error(name + " is required");
    }
    return values.at(name).front();
}

std::uint64_t Arguments::whole_number(const std::string& name, std::uint64_t lowest,
                                      std::uint64_t highest) const {
    return parse(name, text(name), "a whole number", lowest, highest);
}

double Arguments::number(const std::string& name, double lowest, double highest) const {
    return parse(name, text(name), "a number", lowest, highest);
}

CommandRegistration::CommandRegistration(Command (*make_command)()) noexcept {
    command_makers().push_back(make_command);
}

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    for (const auto make_command : command_makers()) {
        commands.push_back(make_command());
    }
    std::sort(commands.begin(), commands.end(),
              [](const Command& a, const Command& b) { return a.name < b.name; });
    return commands;
}

Parameter engine_parameter() {
    return {.name = "--engine",
            .help = "The shared library to judge (default: the one built or installed with this "
                    "program)",
            .placeholder = "LIB"};
}

std::string engine_path(const Arguments& arguments) {
    if (!arguments.has("--engine")) {
        return MATH_ENGINE_SONAME; // The loader finds it through the program's run path.
    }
    // Without a slash the loader would search the system, and judge a file that was not meant.
    const std::string& path = arguments.text("--engine");
    return path.find('/') == path.npos ? "./" + path : path;
}

Parameter timeout_parameter() {
    return {"--timeout", "The processor time after which one case counts as hung",
            Parameter::optional, "SECONDS", "60"};
}

double timeout_seconds(const Arguments& arguments) {
    return arguments.number("--timeout", 0.01, 1e6);
}

} // namespace verify
