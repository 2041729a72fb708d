// Runs a query in IEEE default arithmetic, whatever rounding or flush-to-zero its caller has set.
#pragma once

#include "core/status.hpp"

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <pmmintrin.h>
#elif !defined(__aarch64__)
#include <cfenv>
#endif

namespace math_engine {

#if defined(__SSE2__) || defined(_M_X64)

using FloatControl = unsigned;
inline constexpr FloatControl non_default_bits =
    _MM_FLUSH_ZERO_MASK | _MM_ROUND_MASK | _MM_DENORMALS_ZERO_MASK;

inline FloatControl read_float_control() {
    return _mm_getcsr();
}

inline void write_float_control(FloatControl control) {
    _mm_setcsr(control);
}

#elif defined(__aarch64__)

using FloatControl = std::uint64_t;
// FPCR: flush-to-zero, the rounding mode, and the alternate handling of subnormals.
inline constexpr FloatControl non_default_bits = (1U << 24) | (3U << 22) | 3U;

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
inline constexpr FloatControl non_default_bits = ~0;

inline FloatControl read_float_control() {
    return std::fegetround() ^ FE_TONEAREST;
}

inline void write_float_control(FloatControl control) {
    std::fesetround(control ^ FE_TONEAREST);
}

#endif

template <class... Arguments>
[[gnu::cold, gnu::noinline]] Status with_settings_reset(Status (*function)(Arguments...),
                                                        Arguments... arguments) {
    // Compilers move arithmetic across a change of mode, but cannot move it out of an opaque call.
    Status (*volatile const opaque)(Arguments...) = function;
    const FloatControl callers = read_float_control();
    write_float_control(callers & ~non_default_bits);
    const Status status = opaque(arguments...);
    write_float_control(callers);
    return status;
}

/// Calls `Function` with rounding to nearest and gradual underflow. Comparisons count as
/// arithmetic, since denormals-are-zero changes them, so the checks belong inside too.
template <auto Function, class... Arguments>
Status with_default_arithmetic(Arguments... arguments) {
    if ((read_float_control() & non_default_bits) != 0) [[unlikely]] {
        return with_settings_reset(Function, arguments...);
    }
    return Function(arguments...);
}

} // namespace math_engine
