// Runs a query in IEEE default arithmetic, whatever rounding, flush-to-zero or traps its caller has
// set.
#pragma once

#include "core/float_control.hpp"
#include "core/status.hpp"

namespace math_engine {

inline constexpr FloatControl non_default_bits = arithmetic_bits | trap_bits;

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

/// Calls `Function` with rounding to nearest, gradual underflow and no trap. Comparisons count as
/// arithmetic, since denormals-are-zero changes them, so the checks belong inside too.
template <auto Function, class... Arguments>
Status with_default_arithmetic(Arguments... arguments) {
    if ((read_float_control() & non_default_bits) != 0) [[unlikely]] {
        return with_settings_reset(Function, arguments...);
    }
    return Function(arguments...);
}

} // namespace math_engine
