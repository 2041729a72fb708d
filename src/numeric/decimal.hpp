// Reads a decimal number, without the C library and its locale.
#pragma once

#include <cstddef>

namespace math_engine {

/// The double nearest to an unsigned decimal such as `12`, `1.5`, `.5`, `5.` or `1E-9`, whose form
/// the caller has checked. Ties go to even, and overflow gives infinity. It takes linear time for
/// any number of digits. Any sign of the exponent other than `+` is a minus, such as `−`.
double nearest_double(const char* text, std::size_t length);

} // namespace math_engine
