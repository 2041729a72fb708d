// Elementary functions of balls. Each is a Taylor polynomial in ball arithmetic whose last
// coefficient is a ball that holds the remainder, so its error needs no analysis of its own.
//
// A result is unknown outside the function's domain, and may be for a radius above about 1/2.
#pragma once

#include "certified/ball.hpp"

namespace math_engine::certified {

inline constexpr Fine ln2{{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56}, 0x1p-110};
inline constexpr Fine half_pi{{0x1.921fb54442d18p0, 0x1.1a62633145c07p-54}, 0x1p-108};

struct SineAndCosine {
    Fine sin;
    Fine cos;
};

Fine exp(const Fine& x);
Fine log(const Fine& x);
Fine pow(const Fine& x, const Fine& y);
SineAndCosine sincos(const Fine& x);
Fine atan(const Fine& x);
Fine sinh(const Fine& x);
Fine cosh(const Fine& x);
Fine tanh(const Fine& x);

} // namespace math_engine::certified
