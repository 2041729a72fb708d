// What the engine assumes of `double`, and the operations that every kernel scalar offers.
#pragma once

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <limits>

static_assert(std::numeric_limits<double>::is_iec559, "the engine needs IEEE 754 binary64");
static_assert(FLT_EVAL_METHOD == 0, "the engine needs doubles without excess precision");
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    defined(__NO_SIGNED_ZEROS__) || __FINITE_MATH_ONLY__ || defined(_M_FP_FAST)
#error "fast-math options void the engine's error bounds: build it with -fno-fast-math"
#endif
#if defined(__MINGW32__) && !defined(__clang__) && !defined(__NO_MATH_ERRNO__)
#error "MinGW's own sqrt rounds twice: build the engine with -fno-math-errno"
#endif

namespace math_engine {

inline constexpr double unit_roundoff = 0x1p-53;
inline constexpr double least_subnormal = 0x1p-1074;
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

constexpr std::uint64_t bits_of(double x) {
    return std::bit_cast<std::uint64_t>(x);
}

/// 2^exponent, for an exponent in [-1022, 1023].
constexpr double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

// A kernel calls these unqualified, and so reaches the overload for its own scalar.
// They are builtins because an unoptimised build calls the C library for std::sqrt and its like.

inline double abs(double x) {
    return __builtin_fabs(x);
}

inline double copysign(double magnitude, double sign) {
    return __builtin_copysign(magnitude, sign);
}

inline double sqrt(double x) {
    return __builtin_sqrt(x);
}

inline double min(double a, double b) {
    return a < b ? a : b;
}

inline double max(double a, double b) {
    return a > b ? a : b;
}

} // namespace math_engine
