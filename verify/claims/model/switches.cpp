// Switches, and the sensitivities that pass through them, on models with a closed form.
#include <cmath>
#include <numbers>

#include "verify/claims/model/examples.hpp"

namespace verify::model::switch_claims {
namespace {

using enum Ending;
using std::numbers::e;
using std::numbers::pi;

/// The integral of a formula of the time from 0 to 3, whose switches are at these times.
Example integral(const std::string& formula, double value, std::vector<double> switches) {
    return {.text = "@ total=3\nx' = " + formula,
            .end = {value},
            .ending = reversible,
            .switches = std::move(switches)};
}

Example abrupt(Example example) {
    example.is_abrupt = true;
    return example;
}

std::vector<Example> crossings() {
    return {
        integral("abs(t - 1)", 2.5, {1}),
        integral("sign(t - 1) + heav(2 - t)", 3, {1, 2}),
        integral("min(t, 1) + max(t, 2)", 9, {1, 2}),
        integral("(t > 1 & t <= 2) + 2*(t < 0.5 | t >= 2.5)", 3, {0.5, 1, 2, 2.5}),
        integral("(t == 1) + 2*(t != 2) + if(t - 1.5)then(1)else(100)", 9, {}),
        integral("flr(1.2*t)", 4, {1 / 1.2, 2 / 1.2, 2.5}),
        integral("flr(-t - 0.5)", -7.5, {0.5, 1.5, 2.5}),
        integral("flr(100*t + 0.5)", 450, {0.005, 1.505, 2.995}),
        integral("mod(t, 0.8)", 1.14, {0.8, 1.6, 2.4}),
        integral("mod(t, -2)", -3.5, {2}),
        integral("atan2(sin(2*t), cos(2*t))", 9 - 2 * pi * (3 - pi / 2), {pi / 2}),
        integral("atan2(sin(2 - 2*t), cos(2 - 2*t))", -3 + 2 * pi * (2 - pi / 2), {1 + pi / 2}),
        integral("atan2(0, t - 1)", pi, {1}),
        abrupt(integral("atan2(t - 1, 0)", pi / 2, {1})),
        integral("abs(abs(t - 1.5) - 1)", 1.25, {0.5, 1.5, 2.5}),
        integral("heav(heav(t - 1) + t - 1.5)", 2, {1}),
        integral("flr(t/4 + 5*heav(t - 1))", 10, {1}),
        integral("heav(mod(t, 1) - 0.75)", 0.75, {0.75, 1, 1.75, 2, 2.75}),
        integral("heav(t - 1) + (t > 1) + sign(2*t - 2) + (1 <= t)", 7, {1}),
        integral("heav(t - 1) - heav(t - 1.000001)", 1e-6, {1, 1.000001}),
        integral("if(t < 1)then(0)else(if(t < 2)then(1)else(t))", 3.5, {1, 2}),
        abrupt(
            integral("if(t > 1)then(ln(t) + heav(ln(t - 1)))else(0)", 3 * std::log(3) - 1, {1, 2})),
        integral("if(t < 1)then(1/(t - 2))else(0)", -std::log(2), {1}),
        integral("(flr(t) == 1) + 2*heav(flr(t) - 2) + 4*sign(flr(t))", 11, {1, 2}),
        integral("mod(flr(2*t), 2) + flr(flr(t)/2)", 2.5, {0.5, 1, 1.5, 2, 2.5}),
        integral("max(t - 1, 0) > 0", 2, {1}),
        integral("sign(min(t - 1, 0)) + 2*(min(t, 2) == 2)", 1, {1, 2}),
        integral("flr(min(t, 2)) + flr(max(2 - t, 1) - 1)", 3, {1, 2}),
        integral("flr(mod(t, 2))", 1, {1, 2}),
        integral("mod(max(1 - t - flr(t), 0), 2)", 0.5, {1}),
        integral("mod(max(2 - t - flr(t), 0), 2)", 1.5, {1}),
        integral("flr(t + flr(t))", 6, {1, 2}),
        integral("max(0, 1 - mod(t, 1)) + abs(1 - mod(t, 1))", 3, {1, 2}),
        integral("max(0, if(t < 1)then(1 - t)else(3))", 6.5, {1}),
        integral("atan2(sin(2*t), cos(2*t)) < pi", 3, {pi / 2}),
        {"h = mod(t, 24)\nx' = (h >= 18) & (h < 24)\ny' = flr(h/6)\nz' = mod(h, 6)\n@ total=48",
         {12, 72, 144},
         reversible},
        integral("flr(1e17 + t) - 1e17 + max(t, t)", 4.5, {}),
        integral("heav(2 - t^2) + heav(t - sqrt(2)) + (t*t*t > 2^1.5)", 6 - std::sqrt(2),
                 {std::sqrt(2)}),
        integral("sign((t - 1)^3)", 1, {1}),
        integral("heav(-(t - 1)^2) + abs((t - 1)^2)", 3, {}),
        {.text = "x'' = -sign(x)\nx(0) = 0.5\n@ total=6",
         .end = {-0.5, 0},
         .ending = reversible,
         .switches = {1, 3, 5}},
        {.text = "x'' = -max(x, 0)\nx(0) = -1\nx'(0) = 1\n@ total=5",
         .end = {pi - 4, -1},
         .ending = reversible,
         .switches = {1, 1 + pi}},
        {.text = "x' = 1 + flr(x)\n@ total=2",
         .end = {3 + 4.0 / 6},
         .switches = {1, 1.5, 11.0 / 6}},
        {.text = "x' = 1\ny' = x > 1.5\nglobal 1 x - 1 {x = 2}\n@ total=3",
         .end = {4, 2},
         .events = {1}},
        {.text = "x' = 1 + heav(x - 1)\nevent same: x - 1\nevent twice: 2*x - 2\n@ total=2",
         .end = {3},
         .ending = reversible,
         .events = {1, 1}},
        {.text = "x' = 1\ny' = x > 1\nglobal 1 x - 1 {x = 0}\n@ total=2.5",
         .end = {0.5, 0},
         .events = {1, 2}},
        {.text = "x' = -1\ny' = heav(x)\nglobal 1 t - 1 {x = 0}\nx(0) = 2\n@ total=2",
         .end = {-1, 1},
         .events = {1}},
        {.text = "z'' = -2\ny' = sign(z') + 9*(z < -1e-9)\nz(0) = 1\nglobal -1 z {z' = -z'}\n@ "
                 "total=3.5",
         .end = {0.75, 1, -0.5},
         .events = {1, 3}},
        {.text =
             "x' = 1\nevent jump: heav(t - 1) - 0.5\nevent saw: mod(t + 0.25, 2) - 0.75\n@ total=3",
         .end = {3},
         .ending = reversible,
         .events = {0.5, 1, 1.75, 2.5}},
    };
}

std::vector<Example> starts() {
    return {
        integral("sign(t) + heav(-t)", 3, {}),
        integral("flr(t) + flr(-t)", -3, {1, 2}),
        integral("abs(-t^3) + (t^2 > 0) + (t == 0)", 23.25, {}),
        integral("sign(t^25)", 3, {}),
        {"x' = heav(t) + flr(t)\n@ total=1.5, dt=-1", {2}},
        {"x' = 1 + abs(x)\n@ total=1", {e - 1}},
        {"x' = -1 - abs(x)\n@ total=1", {1 - e}},
        {"x' = -2 + heav(x)\n@ total=1", {-2}},
        {"x'' = -1 - x'*abs(x')\n@ total=2", {-std::log(std::cosh(2)), -std::tanh(2)}},
        {"x'' = -1\ny' = sign(x)\n@ total=2", {-2, -2, -2}},
        {"x' = 0\ny' = sign(x) + 2*heav(x) + 4*(x == 0) + 8*(x > 0)\n@ total=1", {0, 6}},
        {"x' = heav(t - 1)\ny' = sign(x) + (x == 0)*3\n@ total=2", {1, 4}},
        {"x' = max(0, t - 1)\ny' = x > 0\n@ total=2", {0.5, 1}},
        {"x' = sign(x)\n@ total=1", {0}},
    };
}

std::vector<Example> friction() {
    return {
        {"x'' = -sign(x')/2\nx'(0) = 1\n@ total=3", {1, 0}},
        {"x' = -sign(x)\ny' = 1\nx(0) = 1\n@ total=3", {0, 3}},
        {"x' = if(x > 0)then(-1 - x)else(0)\nx(0) = 1\n@ total=3", {0}},
        {"x' = x < 1\n@ total=3", {1}},
        {"x' = -sign(x) + 2*heav(t - 2)\nx(0) = 1\n@ total=3", {1}},
        {"x'' = -x - 0.3*sign(x')\nx(0) = 1\n@ total=9", {-0.2, 0}, slides},
        {"x' = 1 - 2*heav(x - 1)\ny' = 1\n@ total=3", {1, 1}, slides},
        {"x' = 0.5 - sign(x)\ny' = 1\n@ total=3", {0, 0}, slides},
        {"x' = 1.5 - flr(x)\ny' = 1\n@ total=5", {2, 8.0 / 3}, slides},
        {"x' = sign(x) - 0.5\ny' = 1\nx(0) = 1\n@ total=3, dt=-1", {0, -2}, slides},
    };
}

std::vector<Example> stops_near_an_edge() {
    return {
        {"x' = -1\nx(0) = 1\nstop low: sqrt(x) - 0.01", {1e-4}, solved, {1 - 1e-4}},
        {"x' = -1\nx(0) = 1\nstop low: ln(x) + 5", {std::exp(-5)}, solved, {1 - std::exp(-5)}},
        {"x' = 1\nstop high: asin(x) - 1.5", {std::sin(1.5)}, solved, {std::sin(1.5)}},
        {"x' = -1\nx(0) = 1\nstop never: sqrt(x) + 1", {}, refused},
    };
}

Example derivatives(const char* text, std::vector<const char*> by, std::vector<double> end,
                    std::vector<double> events = {}, Ending ending = solved) {
    return {text, std::move(end), ending, std::move(events), {}, std::move(by)};
}

std::vector<Example> sensitivities() {
    const double tanh = std::tanh(2);
    return {
        derivatives("par k=1\nx' = -k*x\nx(0) = 2\n@ total=1", {"k", "x"}, {2 / e, -2 / e, 1 / e},
                    {}, reversible),
        derivatives("par a=0.5\n!b = 2*a\nx' = b*x\nx(0) = a^2\n@ total=1", {"a", "x"},
                    {e / 4, 1.5 * e, e}),
        derivatives("par a=1, b=3, c=1\nx' = if(x < c)then(a)else(b)\n@ total=2",
                    {"a", "b", "c", "x"}, {4, 3, 1, -2, 3}, {}, reversible),
        derivatives("par c=1\nx' = heav(t - c)\n@ total=3", {"c"}, {2, -1}, {}, reversible),
        derivatives("par c=1\nx' = abs(t - c)\n@ total=3", {"c"}, {2.5, -1}, {}, reversible),
        derivatives("par a=1\nx' = flr(a*t)\n@ total=2.5", {"a"}, {2, 3}),
        derivatives("par b=1\nx' = mod(t, b)\n@ total=2.5", {"b"}, {1.125, 1}),
        derivatives("par c=1\nx' = atan2(c - t, -1)\n@ total=2", {"c"}, {0, 1.5 * pi}),
        derivatives("par c=1\nx' = 2 + (x > c)*(2*x > 2*c) + sign(x - c)\n@ total=2", {"c"},
                    {5, -3}),
        derivatives("par c=1\nx' = heav(heav(t - c) + t/8 - 0.5)\n@ total=3", {"c"}, {2, -1}),
        derivatives("par a=1, b=1\nx' = heav(t - a)\ny' = heav(t - b)\n@ total=2", {"a", "b"},
                    {1, 1, -1, 0, 0, -1}, {}, solved_or_refused),
        derivatives("par a=0.5\nx' = min(t, a) < a\ny' = max(a - t, 0) > 0\n@ total=1", {"a"},
                    {0.5, 0.5, 1, 1}),
        derivatives("par a=0.5\nx' = -1\ny' = abs(mod(x, 1))\nx(0) = a\n@ total=0.75", {"a"},
                    {-0.25, 0.34375, 1, -0.25}),
        derivatives("par c=1\nx' = 1\ny' = 0\nglobal 1 x - c {x = 0}\nglobal 1 x - c {y = t}\n"
                    "@ total=1.5",
                    {"c"}, {0.5, 1, -1, 1}, {1, 1}),
        derivatives("x' = -sign(x)\nx(0) = 1\n@ total=2", {"x"}, {0, 0}),
        derivatives("par f=0.5\nx'' = -f*sign(x')\nx'(0) = 1\n@ total=3", {"f", "x'"},
                    {1, 0, -2, 0, 2, 0}),
        derivatives("par g=2\nz'' = -g\nz(0) = 1\nstop floor: z", {"g", "z"},
                    {0, -2, 0, -0.5, 0, -1}, {1}),
        derivatives("par g=2\nz'' = -g\nz(0) = 1\nstop floor: z\n@ dt=-1", {"g", "z"},
                    {0, 2, 0, 0.5, 0, 1}, {-1}),
        derivatives("par c=1\nx' = 1\nstop late: heav(t - c) - 0.5", {"c"}, {1, 1}, {1}),
        derivatives("par c=1\nx' = 1\nevent seen: t - c\n@ total=2", {"c"}, {2, 0}, {1}),
        derivatives("par r=0.5\nz'' = -2\nz(0) = 1\nglobal -1 z {z' = -r*z'}\n@ total=1.5",
                    {"r", "z"}, {0.25, 0, 1, 2, 0.25, 1.5}, {1}),
        derivatives("par c=1\nx' = 1\ny' = 0\nglobal 1 x - c {x = 0; y = t + x}\n@ total=2.5",
                    {"c", "x"}, {0.5, 2, -2, 2, 1, -1}, {1, 2}),
        derivatives("par c=1\nx' = 1\ny' = x > 1.5\nglobal 1 x - c {x = 2}\n@ total=3", {"c"},
                    {4, 2, -1, -1}, {1}),
        derivatives("par c=1\nx' = 1\ny' = 0\nglobal 1 t - c {y = 3*x}\nstop end: x - 2*c", {"c"},
                    {2, 3, 2, 3}, {1, 2}),
        derivatives("par k=1\nv' = -1 - k*v*sqrt(v^2)\n@ total=2", {"k"},
                    {-tanh, tanh / 2 - (1 - tanh * tanh)}),
        derivatives("par p=4.5\nx' = t^p\n@ total=1", {"p"}, {1 / 5.5, -1 / (5.5 * 5.5)}),
    };
}

void add_studies(std::vector<Study>& studies) {
    add_topic(studies,
              {"switches",
               "A step ends at each switch, and the solution keeps its accuracy across it, "
               "forward and backward.",
               every_method, crossings()});
    add_topic(studies, {"start_on_switch",
                        "A solution that starts on a switch takes the side to which it moves, or "
                        "the value on the switch while it stays.",
                        every_method, starts()});
    add_topic(studies, {"sliding",
                        "A solution that is pushed into a switch rests there if its formula holds "
                        "it, and else ends with EVENTS_ACCUMULATE.",
                        every_method, friction()});
    add_topic(studies, {"stop_in_domain",
                        "A stop is found even if its formula has no value a little past it.",
                        adaptive_methods, stops_near_an_edge()});
    add_topic(studies, {"sensitivities",
                        "Sensitivities are as accurate as the state, also through switches, "
                        "assignments and stops.",
                        every_method, sensitivities()});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::switch_claims
