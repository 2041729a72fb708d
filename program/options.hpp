// What the command line of `math-engine solve` asks for.
#pragma once

#include <math_engine/math_engine_certified.h>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace program {

enum ExitStatus { reached_the_end = 0, ended_early = 1, could_not_run = 2 };

struct Method {
    const char* name;
    std::uint32_t id; ///< A math_engine_ode_method_f64_t.
    bool is_fixed = false;
    bool is_symplectic = false;
};

/// A number as it was typed. `high` is the nearest double, and only --certify reads the rest.
using Decimal = math_engine_ball_f64_t;

Decimal exact_value(const std::string& digits);

struct Setting {
    std::string name;
    Decimal value;
};

struct Options {
    std::string file;
    std::optional<Decimal> from, to, every;
    Method method{};
    double relative_tolerance = 1e-12;
    double absolute_tolerance = 1e-12;
    std::optional<double> step;
    std::uint64_t most_steps = 10'000'000;
    std::vector<Setting> settings;
    std::vector<std::string> sensitivities;
    std::optional<std::string> plot;
    bool json = false;
    bool certify = false;
};

/// Gives a status if nothing is left to do, as after `--help`. Throws for a bad option.
std::variant<Options, ExitStatus> parse_command_line(int argc, const char* const* argv);

} // namespace program
