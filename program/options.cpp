#include "program/options.hpp"
#include "program/path.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>
#include <math_engine/math_engine_ode.h>

#include <charconv>
#include <cmath>
#include <filesystem>
#include <iostream>

namespace program {
namespace {

constexpr const char* example = R"(Example: save these lines as ball.ode,

  par g=9.81, k=0.0062
  speed = sqrt(x'^2 + z'^2)
  x'' = -k*speed*x'
  z'' = -k*speed*z' - g
  init z=1, x'=40, z'=25
  event apex: z' falling
  stop landing: z falling

and run one of these:

  math-engine solve ball.ode --every 0.5 --plot ball.svg
  math-engine solve ball.ode --set k=0.005 --sensitivity k --json
  math-engine solve ball.ode --set k=0.0062+-1e-7 --certify --json

Exit status: 0 at the end or at a stop; 1 if the run ended early, and the output then holds
the last state that it reached; 2 for a bad file or option, or output that cannot be written.)";

constexpr Method methods[] = {{"auto", MATH_ENGINE_ODE_AUTO_F64},
                              {"dp54", MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64},
                              {"dop853", MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64},
                              {"taylor", MATH_ENGINE_ODE_TAYLOR_F64},
                              {"radau", MATH_ENGINE_ODE_RADAU_F64},
                              {"rk4", MATH_ENGINE_ODE_RK4_F64, true},
                              {"symplectic4", MATH_ENGINE_ODE_SYMPLECTIC_4_F64, true, true},
                              {"symplectic6", MATH_ENGINE_ODE_SYMPLECTIC_6_F64, true, true},
                              {"symplectic8", MATH_ENGINE_ODE_SYMPLECTIC_8_F64, true, true}};
constexpr const char* method_list =
    "auto, dp54, dop853, taylor, radau; with --step: rk4, symplectic4, symplectic6, symplectic8";

void require(bool condition, const std::string& complaint) {
    if (!condition) {
        throw std::runtime_error(complaint);
    }
}

struct Range {
    const char* words;
    bool (*holds)(double);
};

constexpr Range any{"a number, such as 2.5 or -1e-3", [](double) { return true; }};
constexpr Range positive{"a positive number", [](double x) { return x > 0; }};
constexpr Range a_radius{"a radius of 0 or more", [](double x) { return x >= 0; }};
constexpr Range fraction{"a number from 0 to below 1", [](double x) { return x >= 0 && x < 1; }};
constexpr Range count{"a whole number from 1 to 1e18",
                      [](double x) { return x >= 1 && x <= 1e18 && x == std::floor(x); }};

/// CLI11 reads a double through a long double, which rounds twice.
double number(const std::string& option, const std::string& text, const Range& range) {
    const std::string digits = CLI::detail::trim_copy(text);
    const char* end = digits.data() + digits.size();
    const bool plus = digits.starts_with('+') && !digits.starts_with("+-");
    double value = 0;
    const auto parsed = std::from_chars(digits.data() + (plus ? 1 : 0), end, value);
    require(parsed.ec == std::errc{} && parsed.ptr == end && std::isfinite(value) &&
                range.holds(value),
            fmt::format("{} takes {}, not '{}'", option, range.words, text));
    return value;
}

Decimal decimal(const std::string& option, const std::string& text, const Range& range) {
    number(option, text, range);
    return exact_value(CLI::detail::trim_copy(text));
}

/// `VALUE`, `VALUE +- RADIUS` or `VALUE ± RADIUS`.
Decimal uncertain(const std::string& option, const std::string& text) {
    const std::size_t mark = std::min(text.find("+-"), text.find("±")); // Two bytes each.
    Decimal value = decimal(option, text.substr(0, mark), any);
    if (mark != std::string::npos) {
        // The next double covers the rounding of the radius, and then that of the sum.
        const double radius = number(option, text.substr(mark + 2), a_radius);
        if (radius > 0) {
            value.radius =
                std::nextafter(std::nextafter(radius, HUGE_VAL) + value.radius, HUGE_VAL);
        }
    }
    return value;
}

Setting setting(const std::string& text) {
    const std::size_t equals = text.find('=');
    require(equals != std::string::npos, fmt::format("--set takes NAME=VALUE, not '{}'", text));
    const std::string name = CLI::detail::trim_copy(text.substr(0, equals));
    return {name, uncertain("--set " + name, text.substr(equals + 1))};
}

Method method_named(const std::string& name) {
    for (const Method& method : methods) {
        if (name == method.name) {
            return method;
        }
    }
    throw std::runtime_error(
        fmt::format("there is no method '{}'; --method takes {}", name, method_list));
}

void check_certify(const CLI::App& solve, const std::string& method) {
    require(method == "auto" || method == "taylor",
            fmt::format("--certify has a Taylor method of its own; leave out --method {}", method));
    for (const char* option : {"--rtol", "--atol", "--step"}) {
        require(solve.count(option) == 0,
                fmt::format("--certify chooses its own steps; leave out {}", option));
    }
    require(solve.count("--sensitivity") == 0,
            "--certify does not enclose derivatives; leave out --sensitivity, or cover a range "
            "with --set NAME=VALUE+-RADIUS");
}

void check_plot(const std::string& plot, const std::string& model) {
    std::error_code one_is_missing;
    require(!std::filesystem::equivalent(path_of(plot), path_of(model), one_is_missing),
            fmt::format("--plot would overwrite the model file, {}", model));
    require(CLI::detail::to_lower(name_of(path_of(plot).extension())) == ".svg",
            fmt::format("--plot writes SVG, and takes a name that ends in .svg, not '{}'", plot));
}

} // namespace

Decimal exact_value(const std::string& digits) {
    Decimal value{};
    require(math_engine_ball_f64_from_decimal(digits.data(), digits.size(), &value) ==
                MATH_ENGINE_STATUS_OK,
            fmt::format("'{}' is no number", digits));
    return value;
}

std::variant<Options, ExitStatus> parse_command_line(int argc, const char* const* argv) {
    CLI::App app("Solves the differential equations in a model file.", "math-engine");
    app.set_version_flag("--version", math_engine_version_string());
    app.footer(example);
    CLI::App& solve = *app.add_subcommand("solve", "Solve a model, and print a CSV table or JSON");

    Options options;
    const auto add_number = [&](const char* name, const char* placeholder, const Range& range,
                                auto& target, const std::string& help) {
        const auto store = [&target, name, range](const std::string& text) {
            target =
                static_cast<std::remove_reference_t<decltype(target)>>(number(name, text, range));
        };
        solve.add_option_function<std::string>(name, store, help)->type_name(placeholder);
    };
    const auto add_time = [&](const char* name, const char* placeholder, const Range& range,
                              std::optional<Decimal>& target, const std::string& help) {
        const auto store = [&target, name, range](const std::string& text) {
            target = decimal(name, text, range);
        };
        solve.add_option_function<std::string>(name, store, help)->type_name(placeholder);
    };
    const auto add_list = [&](const char* name, const char* placeholder,
                              std::vector<std::string>& target, const std::string& help) {
        solve.add_option(name, target, help + "; may be repeated")
            ->type_name(placeholder)
            ->allow_extra_args(false);
    };
    std::string method = "auto";
    std::vector<std::string> settings;

    solve.add_option("FILE", options.file, "The model")->type_name("")->required();
    add_time("--from", "T", any, options.from, "The start (default: the model's t0, or 0)");
    add_time("--to", "T", any, options.to,
             "The end, on either side of the start (default: after the model's total, or 20)");
    add_time("--every", "DT", positive, options.every,
             "The spacing of samples (default: the model's dt, or 0.05)");
    solve.add_option("--method", method, fmt::format("{} (default: auto)", method_list))
        ->type_name("NAME");
    add_number("--rtol", "X", fraction, options.relative_tolerance,
               fmt::format("The relative tolerance (default: {})", options.relative_tolerance));
    add_number("--atol", "X", positive, options.absolute_tolerance,
               fmt::format("The absolute tolerance (default: {})", options.absolute_tolerance));
    add_number("--step", "H", positive, options.step,
               "The length of the steps of rk4 or a symplectic method");
    add_number("--max-steps", "N", count, options.most_steps,
               fmt::format("Give up after so many steps (default: {})", options.most_steps));
    add_list("--set", "NAME=VALUE", settings, "Replace a parameter or an initial value");
    add_list("--sensitivity", "NAME", options.sensitivities,
             "Differentiate by a parameter or an initial value");
    solve.add_option("--plot", options.plot, "Also draw the samples")->type_name("FILE.svg");
    solve.add_flag("--json", options.json, "Print the final state and the events, not the table");
    solve.add_flag("--certify", options.certify, "Give a guaranteed radius with every number");

    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        std::cout << solve.help("math-engine");
        return reached_the_end;
    } catch (const CLI::Success& request) {
        app.exit(request);
        return reached_the_end;
    } catch (const CLI::ParseError& error) {
        throw std::runtime_error(fmt::format("{}; see math-engine --help", error.what()));
    }
    if (!solve.parsed()) {
        std::cerr << solve.help("math-engine");
        return could_not_run;
    }

    if (options.certify) {
        check_certify(solve, CLI::detail::to_lower(method));
    }
    options.method = method_named(CLI::detail::to_lower(method));
    const bool fixed = options.method.is_fixed;
    require(!fixed || options.step, fmt::format("--method {} needs --step", options.method.name));
    require(
        fixed || !options.step,
        fmt::format("--step is for --method rk4 and the symplectic ones; {} chooses its own steps",
                    method));
    std::ranges::transform(settings, std::back_inserter(options.settings), setting);
    if (options.plot) {
        check_plot(*options.plot, options.file);
    }
    return options;
}

} // namespace program
