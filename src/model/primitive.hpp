// What a formula is written in, before it is lowered to the operations of a tape.
#pragma once

#include <cstdint>

namespace math_engine::model {

/// The operators and the built-in functions.
enum class Primitive : std::uint8_t {
    // clang-format off
    negate, add, subtract, multiply, divide, power,
    less, at_most, greater, at_least, equal, unequal, both, either,
    condition, abs, min, max, sign, heav, flr, mod, atan2, sqrt,
    exp, log, log10, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh,
    // clang-format on
};

inline bool is_truth(Primitive primitive) {
    return primitive >= Primitive::less && primitive <= Primitive::either;
}

} // namespace math_engine::model
