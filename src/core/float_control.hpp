// The processor's floating-point control word: rounding, flush-to-zero and traps.
#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <pmmintrin.h>
#elif !defined(__aarch64__)
#include <cfenv>
#endif

namespace math_engine {

#if defined(__SSE2__) || defined(_M_X64)

using FloatControl = unsigned;
inline constexpr FloatControl arithmetic_bits =
    _MM_FLUSH_ZERO_MASK | _MM_ROUND_MASK | _MM_DENORMALS_ZERO_MASK;
inline constexpr FloatControl trap_bits = _MM_MASK_MASK;

/// MXCSR also holds the flags that exceptions raise, each seven places below its trap.
constexpr FloatControl flags_of(FloatControl traps) {
    return traps >> 7;
}

// MXCSR's bits mask traps. They are inverted here, so that a set bit always departs from the
// default.

inline FloatControl read_float_control() {
    return _mm_getcsr() ^ trap_bits;
}

inline void write_float_control(FloatControl control) {
    _mm_setcsr(control ^ trap_bits);
}

#elif defined(__aarch64__)

using FloatControl = std::uint64_t;
// FPCR: flush-to-zero, the rounding mode, and the alternate handling of subnormals.
inline constexpr FloatControl arithmetic_bits = (1U << 24) | (3U << 22) | 3U;
inline constexpr FloatControl trap_bits = 0x9f00;

constexpr FloatControl flags_of(FloatControl /*traps*/) {
    return 0;
}

inline FloatControl read_float_control() {
    FloatControl control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

inline void write_float_control(FloatControl control) {
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
}

#else

// Standard C reaches the rounding mode alone.
using FloatControl = int;
inline constexpr FloatControl arithmetic_bits = ~0;
inline constexpr FloatControl trap_bits = 0;

constexpr FloatControl flags_of(FloatControl /*traps*/) {
    return 0;
}

inline FloatControl read_float_control() {
    return std::fegetround() ^ FE_TONEAREST;
}

inline void write_float_control(FloatControl control) {
    std::fesetround(control ^ FE_TONEAREST);
}

#endif

} // namespace math_engine
