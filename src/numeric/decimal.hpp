// Reads a decimal number, without the C library and its locale.
#pragma once

#include "numeric/double_word.hpp"

#include <cstddef>

namespace math_engine {

/// The high word is the double nearest to a number. The low one is 0 only if that is exact, and
/// their sum is within 2^-104 of the number's size, plus two least subnormals.
using Decimal = DoubleWord<double>;

/// Of an unsigned decimal such as `12`, `1.5`, `.5`, `5.` or `1E-9`, whose form the caller has
/// checked. Ties go to even, and overflow gives infinity. It takes linear time for any number of
/// digits.
Decimal nearest_words(const char* text, std::size_t length);

} // namespace math_engine
