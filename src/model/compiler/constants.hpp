// The irrational literals that the compiler writes. Each is as accurate as a `Decimal` promises.
#pragma once

#include "numeric/decimal.hpp"

namespace math_engine::model::constants {

inline constexpr Decimal pi{0x1.921fb54442d18p1, 0x1.1a62633145c07p-53};
inline constexpr Decimal inverse_ln10{0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};

} // namespace math_engine::model::constants
