// A binary floating-point format so small that every case can be tried.
#pragma once

#include "numeric/double_word.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace verify::proofs {

constexpr double two_to(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52U);
}

/// Rounds to nearest, ties to even, to Precision bits, with gradual underflow down to
/// 2^LeastExponent and no overflow. An operation is done in binary64 first, which has more than
/// 2 Precision + 2 bits, so that rounding twice gives what rounding once would.
template <int Precision, int LeastExponent>
struct Toy {
    static constexpr int precision = Precision;
    static constexpr double least = two_to(LeastExponent);
    static constexpr double least_normal = two_to(LeastExponent + Precision - 1);

    /// Calls of fast_two_sum whose operands were such that it lost something.
    static inline std::uint64_t unmet_preconditions = 0;

    double value = 0;

    Toy() = default;
    explicit Toy(double real) {
        constexpr std::uint64_t exponent_bits = 0x7ffULL << 52U;
        const auto binade =
            std::bit_cast<double>(std::bit_cast<std::uint64_t>(real) & exponent_bits);
        const double shift = std::max(binade, least_normal) * (1.5 * two_to(53 - Precision));
        value = (real + shift) - shift;
    }

    friend Toy operator+(Toy a, Toy b) { return Toy(a.value + b.value); }
    friend Toy operator-(Toy a, Toy b) { return Toy(a.value - b.value); }
    friend Toy operator*(Toy a, Toy b) { return Toy(a.value * b.value); }
    friend Toy operator/(Toy a, Toy b) { return Toy(a.value / b.value); }
    friend Toy operator-(Toy a) { return Toy(-a.value); }
    friend Toy sqrt(Toy a) { return Toy(std::sqrt(a.value)); }
    friend bool operator==(Toy a, Toy b) { return a.value == b.value; }

    /// The engine's templates find this before their own, which it runs and watches.
    friend math_engine::DoubleWord<Toy> fast_two_sum(Toy a, Toy b) {
        const auto sum = math_engine::fast_two_sum<Toy>(a, b);
        unmet_preconditions += sum.hi.value + sum.lo.value != a.value + b.value ? 1 : 0;
        return sum;
    }
};

} // namespace verify::proofs

template <int Precision, int LeastExponent>
inline constexpr double math_engine::split_factor<verify::proofs::Toy<Precision, LeastExponent>> =
    verify::proofs::two_to((Precision + 1) / 2) + 1;
