// Doubles built from their bits, since no uniform distribution reaches the ends of binary64.
#pragma once

#include "verify/framework/random.hpp"

namespace verify {

inline constexpr int lowest_exponent = -1074;
inline constexpr int highest_exponent = 1023;

/// A positive double in [2^e, 2^(e+1)), with e held to the range of binary64. Most significands are
/// random; the rest are the patterns at which rounding is exact, tied or at its worst.
double with_exponent(Random& random, int exponent);

/// The same, with an exponent drawn evenly from [lowest, highest].
double with_exponent(Random& random, int lowest, int highest);

/// `value` itself, or a neighbour anywhere from one ulp to a few parts in a thousand away.
double near(Random& random, double value);

/// Something that no argument, or only some, may be: NaN, an infinity, a zero, 1, or -`value`.
double spoiled(Random& random, double value);

} // namespace verify
