// Every radius rests on rounding to nearest, which a callback may have changed.
#pragma once

#include "core/float_environment.hpp"
#include "dynamics/budget.hpp"

namespace math_engine::certified {

/// Out of line, so that no arithmetic moves between the callback and the reset.
template <class Callback, class... Arguments>
[[gnu::noinline]] Status call_back(Callback callback, Arguments... arguments) {
    const Status status = callback(arguments...);
    write_float_control(read_float_control() & ~non_default_bits);
    return status;
}

inline Status check_cancel(const Budget& budget) {
    return call_back([&budget] { return budget.check_cancel(); });
}

} // namespace math_engine::certified
