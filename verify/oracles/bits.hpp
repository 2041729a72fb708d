// What oracles of every kind know about binary64.
#pragma once

#include <array>
#include <bit>

namespace verify {

inline constexpr double unit_roundoff = 0x1p-53;

/// For types without padding.
template <class Struct>
bool same_bits(const Struct& a, const Struct& b) {
    using Bytes = std::array<unsigned char, sizeof(Struct)>;
    return std::bit_cast<Bytes>(a) == std::bit_cast<Bytes>(b);
}

} // namespace verify
