// The engine computes with NaN and infinity on purpose, so it turns off the floating-point traps
// of a host that has them on. The host's callbacks still run with them.
#pragma once

#include "core/float_control.hpp"

#include <atomic>

namespace math_engine {

/// The traps that were on when the engine was called. By default, none.
class HostTraps {
  public:
    [[nodiscard]] bool any() const { return (host_ & trap_bits) != 0; }

    /// Every callback is called through this.
    template <class Result, class... Parameters, class... Arguments>
    [[gnu::always_inline]] Result call(Result (*callback)(Parameters...),
                                       Arguments... arguments) const {
        if (any()) [[unlikely]] {
            return call_with_traps<Result, Parameters...>(*this, callback, arguments...);
        }
        return callback(arguments...);
    }

  protected:
    // The fences keep the compiler from moving a load or a store, and so the arithmetic that
    // depends on it, to the wrong side.

    void suspend() const {
        write_float_control(read_float_control() & ~(host_ & trap_bits));
        std::atomic_signal_fence(std::memory_order_seq_cst);
    }

    /// Also takes back the flags that we raised, since feupdateenv() would turn them into traps.
    void restore() const {
        std::atomic_signal_fence(std::memory_order_seq_cst);
        const FloatControl bits = trap_bits | flags_of(host_ & trap_bits);
        write_float_control((read_float_control() & ~bits) | (host_ & bits));
    }

    FloatControl host_ = 0;

  private:
    template <class Result, class... Parameters>
    [[gnu::cold, gnu::noinline]] static Result
    call_with_traps(HostTraps traps, Result (*callback)(Parameters...), Parameters... arguments) {
        traps.restore();
        const Result result = callback(arguments...);
        traps.suspend();
        return result;
    }
};

/// Keeps the traps off while it lives. It begins each entry point that computes in the caller's
/// rounding mode; queries use `with_default_arithmetic`.
class SuspendedTraps : public HostTraps {
  public:
    SuspendedTraps() {
        host_ = read_float_control();
        if (any()) [[unlikely]] {
            suspend();
        }
    }

    SuspendedTraps(const SuspendedTraps&) = delete;
    SuspendedTraps& operator=(const SuspendedTraps&) = delete;

    ~SuspendedTraps() {
        if (any()) [[unlikely]] {
            restore();
        }
    }
};

} // namespace math_engine
