// Models on which a series misleads: it vanishes, runs past a corner, or shows nothing of what
// comes.
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "verify/claims/model/examples.hpp"

namespace verify::model::taylor_claims {
namespace {

using enum Ending;
using std::numbers::e;
using std::numbers::pi;

Example integral(const std::string& formula, double from, double to, double value,
                 Ending ending = reversible) {
    return {fmt::format("x' = {}\n@ t0={}, total={}", formula, from, to - from), {value}, ending};
}

/// A throw straight up, or all but, against a drag of the speed squared.
Example throw_up(const char* drag, double sideways) {
    const double falling = 3 - pi / 4;
    return {fmt::format("z'' = -1 - {}\nz'(0) = 1\npar u={}\n@ total=3", drag, sideways),
            {std::log(std::sqrt(2) / std::cosh(falling)), -std::tanh(falling)}};
}

std::vector<Example> corners() {
    return {
        throw_up("z'*sqrt(z'^2 + u^2)", 0),
        throw_up("z'*sqrt(z'^2 + u^2)", 1e-9),
        throw_up("z'*(z'*z')^0.5", 0),
        throw_up("z'*(z'^4)^0.25", 0),
        {"x'' = -x'*v\nz'' = -1 - z'*v\nv = sqrt(x'^2 + z'^2)\n@ total=2",
         {0, 0, -std::log(std::cosh(2)), -std::tanh(2)}},
        integral("sqrt(t^2)", -1, 2, 2.5),
        integral("sqrt(t^2 + 1e-30)", -1, 2, 2.5),
        integral("sqrt(t^6)", -1, 2, 4.25),
        integral("(t^2)^1.5", -1, 2, 4.25),
        integral("exp(ln(t^2 + 1e-40)/2)", -1, 2, 2.5, solved_or_refused),
        integral("sqrt(sin(t)^2)", 0, 10, 7 + std::cos(10)),
        integral("sqrt(1 - cos(t))", 1, 8, std::sqrt(8) * (std::cos(0.5) + 2 + std::cos(4))),
        integral("acos(cos(t))", 1, 5, pi * pi - 0.5 - (2 * pi - 5) * (2 * pi - 5) / 2),
        integral("asin(sin(t))", 0, 3, pi * pi / 4 - (pi - 3) * (pi - 3) / 2),
        integral("atan(1/t)", -1, 2, 2 * std::atan(0.5) + std::log(2.5) / 2 - pi / 4,
                 solved_or_refused),
        integral("t/sqrt(t^2)", -1, 2, 1, solved_or_refused),
        integral("sqrt(t)", 0, 4, 16.0 / 3, solved),
        integral("t^2.5", 0, 1, 1 / 3.5, solved),
        integral("sqrt(max(t, 0))", -1, 4, 16.0 / 3),
        integral("sqrt(abs(t))", -1, 4, 6),
        integral("if(t > 0)then(sqrt(t))else(0)", -1, 4, 16.0 / 3),
        {"x' = -sqrt(x)\nx(0) = 1\n@ total=4", {0}, solved_or_refused},
        {"x' = -sqrt(max(x, 0))\nx(0) = 1\n@ total=4", {0}},
        {"x' = sqrt(1 - x^2)\n@ total=3", {1}, solved_or_refused},
        {"x' = -x\ny' = sqrt(x)\n@ total=3", {0, 0}},
    };
}

/// The last of a chain of integrals of 1, which is t^count / count!.
Example chain(int count, double duration) {
    std::string text = fmt::format("x1' = 1\n@ total={}", duration);
    std::vector<double> end{duration};
    for (int i = 2; i <= count; ++i) {
        text += fmt::format("\nx{}' = x{}", i, i - 1);
        end.push_back(end.back() * duration / i);
    }
    return {text, end};
}

std::vector<Example> flat_starts() {
    return {
        integral("31*t^30", 0, 1, 1),
        integral("1 + 31*t^30", 0, 1, 2),
        integral("cos(t) + 101*t^100", 0, 1, 1 + std::sin(1)),
        integral("31.5*t^30.5", 0, 1, 1, solved),
        integral("31*sin(t)^30*cos(t)", 0, 2, std::pow(std::sin(2), 31)),
        integral("7*t^6*cos(t^7)", 0, 1.5, std::sin(std::pow(1.5, 7))),
        integral("2*exp(-1/t^2)/t^3", 0.015625, 1, 1 / e),
        {"x' = 5*t^4*x\nx(0) = 1\n@ total=1", {e}},
        {"x' = 13*t^12*x\nx(0) = 1\n@ total=1", {e}},
        {"x' = 1\ny' = 41*x^40\n@ total=1", {1, 1}},
        chain(40, 20),
    };
}

std::vector<Example> pulses() {
    std::vector<Example> examples;
    for (const double width : {0.1, 0.01, 1e-4}) {
        const auto add = [&](const char* formula, double area) {
            examples.push_back(integral(formula, 0, 10, area));
            examples.back().text += fmt::format("\nnumber w={}\nu = (t - 5.3)/w", width);
        };
        add("exp(-u^2)/w", std::sqrt(pi));
        add("cos(t) + exp(-u^2)/w", std::sin(10) + std::sqrt(pi));
        add("exp(-u^4)/w", 2 * std::tgamma(1.25));
        add("2^(-u^2)/w", std::sqrt(pi / std::numbers::ln2));
        add("1/(w*cosh(u)^2)", 2);
        add("(1 - tanh(u)^2)/w", 2);
        add("tanh(u)", -0.6);
        add("1/(1 + exp(-u))", 4.7);
        add("1/(w*(1 + u^2))", std::atan(4.7 / width) + std::atan(5.3 / width));
        add("max(0, 1 - u^2)/w", 4.0 / 3);
    }
    const double high_power = std::sqrt(pi) * std::exp(std::lgamma(50'000.5) - std::lgamma(50'001));
    examples.push_back(integral("sin(t)^100000", 0, 30, 10 * high_power));
    examples.back().gain = 1000; // The power magnifies the rounding of the sine.
    examples.push_back(integral("(1 + (t - 5.3)^2)^-50001", 0, 10, high_power));
    examples.back().gain = 1000;
    examples.push_back(
        integral("1e-9/(1e-18 + t^2)", -4, 6, std::atan(4e9) + std::atan(6e9), solved_or_refused));
    examples.back().gain = 1e5; // Near 0 the time is the start plus 4, rounded.
    return examples;
}

/// The first state has died out long before the pulse, so the automatic method is implicit there.
std::vector<Example> late_pulses() {
    const double root_pi = std::sqrt(pi);
    const auto after_decay = [](const char* rates, double area) {
        return Example{fmt::format("x(0) = 1\n@ total=1000\n{}", rates), {0, area}};
    };
    return {
        after_decay("x' = -x + exp(-((t - 60)/0.1)^2)\ny' = x", 1 + root_pi / 10),
        after_decay("x' = -9*x + 1/cosh(50*(t - 500))^2\ny' = 9*x", 1.04),
        after_decay("x' = -x\ny' = exp(-((t - 500)/0.5)^2) > 0.5", std::sqrt(std::numbers::ln2)),
        after_decay("x' = -x\ny' = 2^(-(t - 500)^2)", std::sqrt(pi / std::numbers::ln2)),
        after_decay("x' = -x\ny' = 0.01/(1e-4 + (t - 500)^2)", 2 * std::atan(5e4)),
        {"x' = -x\nx(0) = 1\ny' = exp(-(z - 500)^2)*z'\nz'' = 0.002\n@ total=1000",
         {0, root_pi, 1000, 2}},
    };
}

std::vector<Example> scales() {
    std::vector<Example> examples{
        {"x'' = -x\nx(0) = 1\n@ t0=1e9, total=3", {std::cos(3), -std::sin(3)}, reversible},
        {"x' = x\nx(0) = 1e300\n@ total=1", {1e300 * e}, reversible},
        {"x' = 1\n@ total=1e300", {1e300}},
        {"x' = 0\nx(0) = 1\n@ total=1e300", {1}},
        {"x' = 1/t\n@ t0=1e-100, total=1", {100 * std::numbers::ln10}},
    };
    for (const double unit : {1e-200, 1e-30, 1e-15, 1e15, 1e30, 1e200}) {
        examples.push_back({fmt::format("x' = y/{0}\ny' = -x/{0}\nx(0) = 1\nevent zero: x\n"
                                        "@ total={1}",
                                        unit, 6 * unit),
                            {std::cos(6), -std::sin(6)},
                            reversible,
                            {pi / 2 * unit, 1.5 * pi * unit}});
    }
    return examples;
}

std::vector<Example> singularities() {
    std::vector<Example> examples{{"x' = x^2\nx(0) = 1\n@ total=2", {}, refused},
                                  {"x' = 1 + x^2\n@ total=2", {}, refused},
                                  {"x' = -1/x\nx(0) = 1\n@ total=2", {}, refused},
                                  {"x'' = -1/x^2\nx(0) = 1\n@ total=2", {}, refused}};
    for (const char* formula :
         {"1/(1 - t)", "1/(1 - t)^2", "tan(t)", "sqrt(1 - t)", "(1 - t)^2.5", "ln(1 - t)",
          "asin(t)", "sqrt(1 - t)^2", "exp(ln(1 - t))", "sqrt((t - 1)^2 - 0.01)^2"}) {
        examples.push_back(integral(formula, 0, 2, 0, refused));
    }
    // The event's series overflow as they are moved along a step, before its value does.
    examples.push_back(
        {"x'' = 0.737*x + 0.0422\nx'(0) = 0.5\nevent large: cosh(x)\n@ total=10", {}, refused});
    return examples;
}

/// The zeros of a formula from 0 to 3, in which x is the time as a state.
Example zeros(const std::string& formula, std::vector<double> times, double gain = 1) {
    return {.text = "x' = 1\n@ total=3\nevent zero: " + formula,
            .end = {3},
            .ending = reversible,
            .events = std::move(times),
            .gain = gain};
}

/// Those of sin(frequency t + 1).
std::vector<double> beats(double frequency) {
    std::vector<double> times;
    for (int n = 1; n * pi - 1 < 3 * frequency; ++n) {
        times.push_back((n * pi - 1) / frequency);
    }
    return times;
}

std::vector<Example> hidden_events() {
    const double graze = std::acos(1 - 0x1p-30);
    const double half_width = 1e-3 * std::sqrt(std::numbers::ln2);
    std::vector<double> crowding;
    for (int n = 31; n >= 1; --n) {
        crowding.push_back(1 / (n * pi) - 0.01);
    }
    const double shoulder = std::acos(std::pow(0.5, 1e-6));
    std::vector<double> late;
    for (int n = 1; n <= 7; ++n) {
        late.push_back(2.7 * std::pow(n * pi - 1, 1.0 / 30));
    }
    // Where |sin(100 t + 1)| is 0.01. Near each rounded corner, the event's series diverge wildly.
    std::vector<double> corners;
    for (const double beat : beats(100)) {
        corners.insert(corners.end(), {beat - std::asin(0.01) / 100, beat + std::asin(0.01) / 100});
    }
    return {
        zeros("sin(x)^1000000 - 0.5", {pi / 2 - shoulder, pi / 2 + shoulder}),
        zeros("sin((t/2.7)^30 + 1)", late),
        zeros("if(x < 1)then(1)else((x - 2)^2 - 1e-12)", {2 - 1e-6, 2 + 1e-6}),
        zeros("atan(1e6*(x - 1)) - atan(1e6*(x - 1.001)) - atan(1000)", {1, 1.001}),
        zeros("ln((x - 1)^2 + 1e-12) - ln(2e-12)", {1 - 1e-6, 1 + 1e-6}),
        {"x' = 0\ny' = x^2.5\nevent fast: sin(3000*t + 1)\n@ total=3", {0, 0}, solved, beats(3000)},
        {"x' = 1/cosh(1000 + t)\nevent fast: sin(3000*t + 1)\n@ total=3", {0}, solved, beats(3000)},
        zeros("(x - 1)^2 - 1e-6", {0.999, 1.001}),
        zeros("(x - 1)^2 - 1e-12", {1 - 1e-6, 1 + 1e-6}),
        zeros("(x - 1)^2 + 1e-12", {}),
        zeros("abs(x - 1) - 1e-9", {1 - 1e-9, 1 + 1e-9}),
        zeros("(x - 1)*(x - 1.001)*(x - 1.002)*(x - 1.003)", {1, 1.001, 1.002, 1.003}),
        zeros("sin(x) - (1 - 2^-30)", {pi / 2 - graze, pi / 2 + graze}, 1 / graze),
        zeros("sin(x) - (1 + 2^-30)", {}),
        zeros("sin(300*x + 1)", beats(300)),
        zeros("1e-30*sin(50*t + 1)", beats(50)),
        zeros("1e30*sin(50*t + 1)", beats(50)),
        zeros("exp(-20*t)*sin(50*t + 1)", beats(50)),
        zeros("sin(1/(t + 0.01))", crowding),
        zeros("(x - 1)^3", {1}),
        zeros("(x - 1)^9", {1}),
        zeros("(x - 1)^4*(x - 2)", {2}),
        zeros("t^40 - 1", {1}),
        zeros("exp(-(1000*(x - 1))^2) - 0.5", {1 - half_width, 1 + half_width}),
        zeros("1/(1 + 1e8*(x - 1)^2) - 0.5", {1 - 1e-4, 1 + 1e-4}),
        zeros("sqrt((x - 1)^2) - 0.001", {0.999, 1.001}),
        {"x' = 1000*heav(1e-6 - (t - 1)^2)\n@ total=3", {2}, reversible},
        {"x' = heav(sin(100*pi*t + 1) - 0.5)\n@ total=3", {1}, reversible},
        zeros("sqrt(sin(100*x + 1)^2 + 1e-12) - sqrt(1e-4 + 1e-12)", corners),
        // Its value is finite, but its series overflow.
        zeros("exp(709*cos(3*x)) - 1", {pi / 6, pi / 2, 5 * pi / 6}),
    };
}

void add_studies(std::vector<Study>& studies) {
    const auto add = [&](const char* id, const char* sentence, std::vector<Example> examples) {
        add_topic(studies, {id, sentence, with_series, std::move(examples), Tier::engine});
    };
    add("corners",
        "The Taylor method follows a root or an arcsine to the edge of its domain, and does not "
        "continue the series onto the wrong branch.",
        corners());
    add("flat_starts", "The Taylor method keeps its tolerance where the terms of a series vanish.",
        flat_starts());
    add("pulses", "The Taylor method does not step over a narrow pulse or front.", pulses());
    add("late_pulses", "A pulse is not stepped over after the model has become stiff.",
        late_pulses());
    add("scales", "The Taylor method keeps its tolerance in any unit of time.", scales());
    add("singularities",
        "The Taylor method fails at a pole, and where a formula leaves its domain.",
        singularities());
    add("hidden_events",
        "The Taylor method finds every change of sign of an event or a switch: in close pairs, at "
        "a graze, at a multiple root, and when it is far faster than the state.",
        hidden_events());
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::taylor_claims
