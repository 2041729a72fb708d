// Two doubles in one register, which every 64-bit processor has.
#pragma once

#include "numeric/binary64.hpp"

namespace math_engine {

using Pair = double __attribute__((vector_size(16)));

inline Pair abs(Pair x) {
    using Bits = std::uint64_t __attribute__((vector_size(16)));
    return std::bit_cast<Pair>(std::bit_cast<Bits>(x) & ~bits_of(-0.0));
}

inline Pair max(Pair a, Pair b) {
    return a > b ? a : b;
}

} // namespace math_engine
