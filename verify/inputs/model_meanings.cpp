#include "verify/inputs/model_texts.hpp"

#include <cfloat>
#include <numbers>

namespace verify::inputs {

std::span<const GoodText> good_texts() {
    using namespace std::string_view_literals;
    using std::numbers::pi;
    static const GoodText texts[] = {
        // Lines.
        {"x' = t", {2}},
        {"dx/dt = 3\nDy/DT = x + 1\ndd / dt = 5", {3, 1, 5}},
        {"x'' = -x + x'\nx(0) = 3\nx'(0) = 5", {5, 2}, {3, 5}},
        {"init x=1, y=2 z=3,\nx' = y\ny' = z\nz' = x", {2, 3, 1}, {1, 2, 3}},
        {"x'' = 0\ni x = -1 x' = +4", {4, 0}, {-1, 4}},
        {"x'' = 0\ninit x(0)=1, x'(0) = 2 +- 1", {2, 0}, {1, 2}},
        {"x' = a + b + c + e\npar a=1\np b=2\nparam c=4\nparams e=8", {15}},
        {"x' = a + b + c\nnumber a=1\nnum b=2\n!c = 4*b", {11}},
        {"PAR a=1\nInit x=2\nx' = a\nAUX y = x\nDONE", {1}, {2}, {2}},
        {"p = 2*t\ni' = p\nd(b) = 3*b\nb' = d(p)\ni(0) = 1", {4, 12}, {1, 0}},
        {"par a, b=2 c\nnum e\ninit x, y=1\nx' = a + b\ny' = c + e", {2, 0}, {0, 1}},
        {"x' = c\nc = 2*b\nb = a + 1\npar a=3", {8}},
        {"x(0) = v*cos(angle)\npar v=2*w, angle=0\nnum w=4\nx' = 0", {0}, {8}},
        {"par a=2, b=3\nf(a, x) = 10*a + x + b\nx' = f(b, a)", {35}},
        {"f(a) = g(a + 1, a)*a\ng(a, b) = a*b + t\nx' = f(f(1))", {88}},
        {"f(t) = 3*t\nx' = f(5) + t", {17}},
        {"x(a) = a + 1\nx' = x(x)", {1}},
        {"par a=40 +- 1, b = -2 ± .5\nx(0) = +3 +- 1e-9\nx' = a + b", {38}, {3}},
        {"x' = 40 +- 1\nnum a = 5 +- 1\ny' = +-a", {39, -4}},
        {"x' = 1\naux P.E. = t\naux e/2 (J)  = 3", {1}, {}, {2, 3}},
        {"x' = y\naux y = 2*z\naux z = t", {4}, {}, {4, 2}},
        {"par a=1\nu = 5\naux u = 2*u\naux a = a + u\nx' = u + a", {6}, {}, {10, 6}},
        {"x' = 1\nevent x: x\nstop y: t rising\nevent Y: t FALLING", {1}},
        {"x' = 1\nglobal 1 x {x=1}\nglobal -1 {x - 1} {x=2; x=3;}\nglobal +0 t {}", {1}},
        {"x' = 1\n@ xp=x, bound=1e9 meth=rk4,dt=.1 , output=a/b.dat\n@\n@ meth=", {1}},
        {"x' = 1\nset hopf {a=[1], b=?}\nb x-1\nbdry x'\nbndry ?\nonly x", {1}},
        {"x' = 1\ndone\nx' = 2 ? [", {1}},
        {"x' = 1\n d # the end\n?", {1}},
        {"# a\n\n  \" b = ?\nx' = 1 # + 1\n#", {1}},
        {"x' = 1 + \\\n 2 + \\  \r\n 4 \\", {7}},
        {"x' = 1 # a \\\ny' = 2\n\" b \\\nz' = 3", {1, 2, 3}},
        {"# include this\n#include the drag term later\n#include\n#included drag\n#exclude "
         "drag\nx' = 1",
         {1}},

        // Operators.
        {"a' = -t^2\nb' = 2^-t\nc' = t**3\nd' = (t^2)^3\ne' = 2^+t", {-4, 0.25, 8, 64, 4}},
        {"a' = 8/t/2\nb' = 8/t*2\nc' = 8-t-2\nd' = 8-t+2\ne' = 1+t*3", {2, 8, 4, 8, 7}},
        {"a' = --t\nb' = 3*-t\nc' = 3--t\nd' = +t\ne' = -t+3", {2, -6, 5, 2, 1}},
        {"a' = t<2\nb' = t<=2\nc' = t>2\nd' = t>=2\ne' = t==2\nf' = t!=2", {0, 1, 0, 1, 1, 0}},
        {"a' = t<3\nb' = t<=1\nc' = t>1\nd' = t>=3\ne' = t==3\nf' = t!=3", {1, 0, 1, 0, 0, 1}},
        {"a' = 0<t\nb' = t<0\nc' = t < 2*pi\nd' = 1 + t > t + 2", {1, 0, 1, 0}},
        {"a' = t&-3\nb' = t&0\nc' = 0|t\nd' = 0|a\ne' = 1|t&0\nf' = t>1&t<3", {1, 0, 1, 0, 1, 1}},
        {"a' = a^0\nb' = (-t)^3\nc' = (-t)^-2\nd' = (-t)^(t+19)", {1, -8, 0.25, -0x1p21}},
        {"a' = 12\nb' = 1.5\nc' = .5\nd' = 5.\ne' = 1e-9\nf' = 2.E+3",
         {12, 1.5, 0.5, 5, 1e-9, 2e3}},
        {"a' = 1.797693134862315807e308\nb' = 1e-999\nc' = 5e-324", {DBL_MAX, 0, DBL_TRUE_MIN}},

        // Functions.
        {"a' = abs(-t)\nb' = min(t, 1)\nc' = max(t, 1)\nd' = SQRT(2*t)", {2, 1, 2, 2}},
        {"a' = sign(a)\nb' = sign(-t)\nc' = heav(a)\nd' = heav(-t)", {0, -1, 1, 0}},
        {"a' = flr(-t/4)\nb' = mod(-t, 3)\nc' = mod(t, -3)\nd' = flr(t)", {-1, 1, -1, 2}},
        {"a' = abs(-3)\nb' = flr(2.5)\nc' = sign(-4)\nd' = heav(0)", {3, 2, -1, 1}},
        {"a' = atan2(a, a)\nb' = atan2(a, -t)\nc' = atan2(-a, -t)\nd' = atan2(-a, -a)",
         {0, pi, pi, 0}},
        {"a' = ln(t - 1) + log(t - 1) + log10(t - 1)\nb' = exp(a) + cos(a) + cosh(a)", {0, 3}},
        {"a' = if(t)then(3)else(4)\nb' = IF (a) Then (1/a) ELSE (5)", {3, 5}},
        {"a' = if(t > 3)then(sqrt(t - 3))else(if(-1)then(6)else(ln(0)))", {6}},

        // Names.
        {"a' = pi\nb' = PI\nc' = π", {pi, pi, pi}},
        {"par pi=3, π=4\na' = pi\nb' = π", {3, 4}},
        {"par pi=3\na' = PI\nb' = π", {3, pi}},
        {"par ệ=1, e\u0301=2, ὦ=4, ԁ=8\nx' = ệ + e\u0301 + ὦ + ԁ", {15}},
        {"par G=1, g=2, Mass=4\na' = G\nb' = g\nc' = MASS + T", {1, 2, 6}},
        {"par T=5\nx' = T + t", {7}},
        {"X' = 1\nx(0) = 3\nF(A) = a\ny' = f(x)", {1, 3}, {3, 0}},
        {"par ω₀=1, Ω₀=2, é=4, ж=8, _a1=16, µ=32\nθ' = ω₀ + Ω₀ + é + ж + _a1 + µ", {63}},
        {"par sin=3, int=4, sum=5, delay=6\nx' = sin*cos(x) + int + sum + delay", {18}},
        {"shift(a) = 2*a\nsum(a, b) = a + b\nx' = sum(shift(t), 1)", {5}},

        // Text as editors and word processors save it.
        {"\xef\xbb\xbfx' = 1\r\ny' = 2\rz' = 3\n\r\n", {1, 2, 3}},
        {"\tx'\t=\t1\t+\t2\t", {3}},
        {"a' = 9 − 1 – 1 ‐ 1 ‑ 1\nb' = 2 × 2 · 2 ⋅ 2 ∗ 2 ÷ 4\nc' = 1e−1", {5, 8, 0.1}},
        {"a’ = 1\nb‘ = 2\nc′ = 3\nd´ = 4", {1, 2, 3, 4}},
        {"a″ = 1\nb” = 2\nc\" = 3 + a′ + b’\nd’’ = 4", {0, 1, 0, 2, 0, 3, 0, 4}},
        {"a' = t ≤ 2\nb' = t ≥ 3\nc' = t ≠ 3", {1, 0, 1}},
        {"“ a = ?\n” b = ?\nx' = 1", {1}},
        {"x'\u00a0=\u20091\u202f+\u200b2\u2060\v\f", {3}},
        {" \\\n \" a comment\nx' = y’\naux y′ = 4", {4}, {}, {4}},
        {"# caf\xe9 \xff\0\x01\n\" \x80\nx' = 1 #\xe2"sv, {1}},
    };
    return texts;
}

} // namespace verify::inputs
