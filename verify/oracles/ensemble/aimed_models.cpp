// Replay tokens name a model by its index, so the list only grows at its end.
#include "verify/oracles/ensemble/scenario.hpp"

namespace verify::ensemble {

std::span<const AimedModel> aimed_models() {
    static const AimedModel all[] = {
        // Very different numbers of steps, and orders that differ with the state's size.
        {"par w=1\nx'' = -w^2*x\ninit x=1\n@ total=2", {{"w", 0, 32}, {"x", -1, 1}}},
        {"par k=1, e=0\nx' = k*x\ny' = x - y\nx(0) = 10^e\n@ total=2",
         {{"k", -16, 16}, {"e", -20, 20}}},
        // Series that end, and that vanish.
        {"par a=1, b=1\nx' = a + b*t^3\ny' = x*y\nz' = t^30*a\n@ total=1.5",
         {{"a", -1, 1}, {"b", -1, 1}, {"y", 0, 1}}},
        // A stop at the start, in the first step, in the last, at the end, or never.
        {"par g=2\nz'' = -g\ninit z=1\nstop floor: z falling\n@ total=1",
         {{"z", 0, 2}, {"z'", -2, 2}}},
        {"par a=1\nx' = -x\ninit x=1\nstop late: t - a\n@ total=1", {{"a", -1, 1}}},
        {"par k=0.1\nv = sqrt(x'^2 + z'^2)\nx'' = -k*v*x'\nz'' = -k*v*z' - 9.81\n"
         "init z=1, x'=4, z'=2\nstop landing: z falling\n@ total=3",
         {{"k", 0, 0.5}, {"z", 0, 2}, {"z'", -8, 8}, {"x'", 0, 8}}},
        {"par a=1\nx'' = -sin(x)\ninit x'=1\nstop out: x - a rising\nstop back: x + 0.5 falling\n"
         "@ total=6",
         {{"a", 0, 2}, {"x", -1, 1}, {"x'", -2, 2}}},
        // Several events, ties, and events that start on their surface.
        {"par a=0, b=0\nx'' = -x\ninit x'=1\nevent one: x - a\nevent other: b - x\n"
         "event turn: x' falling\nstop end: x + 0.75\n@ total=7",
         {{"a", -1, 1}, {"b", -1, 1}, {"x", -1, 1}}},
        {"par a=1, b=1\nx' = 1\nstop one: x - a\nstop other: t - b\nstop same: 2*x - 2*a\n"
         "@ total=1",
         {{"a", 0, 1}, {"b", 0, 1}}},
        {"par a=1\nx' = a*cos(8*t)\nevent zero: x\nevent up: x rising\nevent still: a*t\n@ total=2",
         {{"a", -1, 1}, {"x", -0.125, 0.125}}},
        // Grazes, and crossings that share a step with a turning point.
        {"par e=0, s=1\nx'' = -x\ninit x'=1\nstop top: x - 1 + s*10^e\n@ total=3",
         {{"e", -18, -2}, {"s", -1, 1}}},
        {"par e=0, s=1, c=1\nx' = 1\nevent dip: (x - c)^2 - s*10^e\n"
         "stop cubic: (x - 1.5)^3 rising\n@ total=2",
         {{"e", -34, -2}, {"s", -1, 1}, {"c", 0, 2}}},
        {"par a=0\nz'' = -2\ninit z'=1\nstop down: z - a falling\n@ total=2",
         {{"a", 0, 0.25}, {"z'", 0.5, 1.5}}},
        {"par w=1, a=0\nx' = 1\nstop wave: sin(w*x) + x/4 - a falling\n@ total=2",
         {{"w", 0, 64}, {"a", -1, 1}}},
        // Events with a pole, with no series, out of their domain, and far from 1 in size.
        {"par a=1\nx' = 1\nstop pole: 1/(x - a)\nevent root: sqrt(x) - a/2\n@ total=1",
         {{"a", -2, 2}, {"x", -0.25, 0.75}}},
        {"par e=0\nx'' = -x\ninit x=1\nstop zero: x*10^e\nevent fast: exp(40*x') - 0.5\n@ total=2",
         {{"e", -320, 308}, {"x'", -1, 1}}},
        // Bounces, some of which accumulate, and an assignment that is not finite.
        {"par r=0.8\nz'' = -9.81\ninit z=1\nglobal -1 z {z' = -r*z'}\nevent apex: z' falling\n"
         "@ total=3",
         {{"r", 0, 1}, {"z", 0, 2}}},
        {"par a=1\nx' = 1 + x^2\nn' = 0\nglobal 1 x - 1 {x = 0; n = n + 1/a}\nstop many: n - 2.5\n"
         "stop long: t - 2 - a\n@ total=4",
         {{"a", -1, 1}}},
        // Switches, of which some members meet none and some slide.
        {"par a=0\nx'' = -x - abs(x')*x'/4 + if(x < a)then(1)else(0)\ninit x=1\nstop low: x + 0.5\n"
         "@ total=4",
         {{"a", -2, 2}, {"x'", -1, 1}}},
        {"par f=1, a=1\nx' = a*sin(3*t) - f*sign(x)\ny' = max(x, y/2) + mod(t, 0.75) + flr(f*t)\n"
         "event jump: heav(t - f) - 0.5\n@ total=2",
         {{"f", 0, 2}, {"a", 0, 2}, {"x", -4, 4}}},
        {"par a=1, b=1\nx' = if(a > 0)then(sqrt(a)*x)else(ln(-a) - x) + abs(b) + (a == b)\n"
         "init x=1\nstop far: x - 3\n@ total=1",
         {{"a", -1, 1}, {"b", -1, 1}}},
        {"par w=1\nx' = -w*y\ny' = w*x\nz' = atan2(y, x)\ninit x=1\n@ total=2",
         {{"w", -4, 4}, {"x", -1, 1}, {"y", -1, 1}}},
        // Every function, up to the edges of its domain and beyond.
        {"par a=1\nx' = a\nu' = exp(x) + ln(x + 2) - log10(x + 3) + sin(x)*cos(u) + tan(x)\n"
         "v' = asin(x/2) - acos(x/3) + atan(v) + sinh(x) - cosh(u/8) + tanh(9*x)\n"
         "w' = (x + 2)^a + 2^x + (x + 3)^(x/2) - x^2/(1 + w^2) + (x + 2)^-1.5\n@ total=1",
         {{"a", -2, 2}, {"x", -1, 1}}},
        {"par a=1\nx' = tanh(a*(x + t)) + exp(-a*x) + sin(a*1e5 + t)\n@ total=1",
         {{"a", -800, 800}, {"x", -1, 1}}},
        // Roots and powers through 0.
        {"par a=1\nh' = -a*sqrt(h)\ninit h=1\n@ total=2", {{"a", -2, 2}, {"h", 0, 1}}},
        {"par c=1, p=2\nx' = sqrt((t - c)^2)\ny' = (t - c)^p\nz' = ((t - c)^2)^0.75\n@ total=1",
         {{"c", -1, 3}, {"p", 0, 4}}},
        {"v = sqrt(x'^2 + z'^2)\nx'' = -v*x'/8\nz'' = -v*z'/8 - 4\nstop low: z + 1\n@ total=2",
         {{"x'", 0, 0.001}, {"z'", -4, 4}}},
        // Pulses, and divisors near 0.
        {"par c=1, e=0\nx' = exp(-((t - c)*10^e)^2)\ny' = -y\ninit y=1\n@ total=2",
         {{"c", -1, 3}, {"e", 0, 4}}},
        {"par c=1, e=0\nx' = 10^e/((t - c)^2 + 100^e)\ny' = sin(t - c)/(t - c)\n@ total=2",
         {{"c", -1, 3}, {"e", -10, 0}}},
        {"par a=1\nx' = -1\ny' = a/x + tanh((x - 0.5)*200*a)\ninit x=1\n@ total=1",
         {{"a", -1, 1}, {"x", 0, 4}}},
        // Stiffness, poles and overflow in some members.
        {"par k=1\nx' = -k*(x - cos(t))\n@ total=1", {{"k", 0, 400}, {"x", -1, 1}}},
        {"x' = x^2\ninit x=1\nstop never: x + 9\n@ total=1", {{"x", -2, 2}}},
        {"par e=0, k=1\nx' = k*x\nx(0) = 10^e\n@ total=4", {{"e", 294, 310}, {"k", -8, 8}}},
        {"par e=0\nx'' = -x*100^e\nx(0) = 1\nstop zero: x\n@ total=2", {{"e", -160, 160}}},
        // Derived parameters and initial values, some of which are not finite.
        {"par v=1, angle=1\n!k = 1/v\n!r = sqrt(angle)\nx'' = -k*x'\nz'' = -r\n"
         "x'(0) = v*cos(angle)\nz'(0) = v*sin(angle)\nz(0) = ln(v + 1)\nstop floor: z\n@ total=3",
         {{"v", -2, 6}, {"angle", -0.25, 1.75}}},
        // A surface much nearer to 0 than the states on either side of it.
        {"par e=0\nz'' = -2 - z'/4\ninit z=1\nstop low: z - 10^e\n@ total=3",
         {{"e", -300, -10}, {"z'", -1, 1}}},
        // Zeros of either sign, beside a state that sets the order.
        {"par e=0, s=1\nx' = -x\ny' = y\nz' = s*y\nx(0) = 10^e\ny(0) = 0*s\nz(0) = -y0\n"
         "!y0 = 0*s\nstop late: t - 1 - s/2\n@ total=1",
         {{"e", -16, 4}, {"s", -1, 1}}},
        // A pole that only some members reach.
        {"x' = 1 + x^2\ninit x=1\n@ total=1", {{"x", -1, 3}}},
        // Stiffness that comes and goes among events, and a state within its tolerance of 0.
        {"par k=1, e=0\nx' = -k*sin(t)^8*(x - cos(t))\ny' = -y\ny(0) = 10^e\nevent zero: x\n"
         "stop late: t - 5.5\n@ total=6",
         {{"k", 0, 2000}, {"e", -14, 0}, {"x", -1, 1}}},
        // Crossings in the direction that is not watched, in steps with a turning point.
        {"par a=0\nx'' = -x\ninit x=1\nevent up: x - a rising\nstop never: x' - 2\n"
         "global 1 x' - 0.5 {x = x/2}\n@ total=9",
         {{"a", -1, 1}, {"x", -1.5, 1.5}}},
    };
    return all;
}

} // namespace verify::ensemble
