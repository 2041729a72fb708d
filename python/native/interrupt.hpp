// Ends a call of the engine for Ctrl-C or for an exception, neither of which can pass through it.
#pragma once

#include "failure.hpp"
#include "lock.hpp"

#include <atomic>
#include <chrono>
#include <exception>
#include <limits>
#include <thread>

namespace native {

class Interrupt {
  public:
    /// Taking the interpreter's lock from a busy thread costs 5 ms, so signals wait this long.
    static constexpr std::chrono::milliseconds patience{100};

    /// Any thread may ask, with the lock or without. The one that made this runs signal handlers.
    bool requested() {
        if (!requested_ && std::this_thread::get_id() == owner_ && Clock::now() >= next_check_) {
            guard([] {
                const Locked lock;
                if (PyErr_CheckSignals() != 0) {
                    throw py::error_already_set();
                }
            });
            next_check_ = Clock::now() + patience;
        }
        return requested_;
    }

    /// Runs the body of a callback, and keeps the first exception of any.
    template <class Body>
    math_engine_status_t guard(const Body& body) {
        try {
            body();
            return MATH_ENGINE_STATUS_OK;
        } catch (const std::exception&) {
            if (!requested_.exchange(true)) {
                thrown_ = std::current_exception();
            }
            return MATH_ENGINE_STATUS_CALLBACK_FAILED;
        }
    }

    /// For the owner, once no other thread is at work.
    void rethrow() const {
        if (thrown_) {
            std::rethrow_exception(thrown_);
        }
    }

    /// A context with no budget, which this cancels.
    math_engine_context_t context(std::uint32_t mode = MATH_ENGINE_MODE_FULL) {
        math_engine_context_t context;
        check(math_engine_context_init(mode, &context));
        context.max_evaluations = std::numeric_limits<std::uint64_t>::max();
        context.cancel = [](void* self) -> std::int32_t {
            return static_cast<Interrupt*>(self)->requested() ? 1 : 0;
        };
        context.cancel_user_data = this;
        return context;
    }

  private:
    using Clock = std::chrono::steady_clock;

    std::thread::id owner_ = std::this_thread::get_id();
    Clock::time_point next_check_ = Clock::now() + patience;
    std::atomic<bool> requested_ = false;
    std::exception_ptr thrown_;
};

} // namespace native
