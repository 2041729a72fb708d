// The terms on which the engine calls back: a budget, a way to cancel, and a status to pass on.
#pragma once

#include "core/context.hpp"
#include "core/traps.hpp"

namespace math_engine {

/// Fills a callback's outputs beforehand, so that one it leaves unwritten is caught.
inline constexpr double unwritten = not_a_number;

template <Text Name>
inline Status check_callback_status(Status status) {
    if (status == ok) [[likely]] {
        return ok;
    }
    return fail(status < 0 ? status : MATH_ENGINE_STATUS_CALLBACK_FAILED,
                message<Name + " must return 0; this callback returned a failure">);
}

inline Status non_finite_acceleration() {
    return fail(MATH_ENGINE_STATUS_NON_FINITE,
                "the acceleration callback must write a finite value to every output");
}

/// Copies what it needs of the context, which a callback is then free to change.
class Budget {
  public:
    Budget(const Context& context, HostTraps host_traps)
        : traps(host_traps), limit_(context.max_evaluations), cancel_(context.cancel),
          cancel_user_data_(context.cancel_user_data) {}

    [[nodiscard]] Status check_cancel() const {
        MATH_ENGINE_REQUIRE(cancel_ == nullptr || traps.call(cancel_, cancel_user_data_) == 0,
                            CANCELLED, "context.cancel asked to cancel");
        return ok;
    }

    [[nodiscard]] Status spend() {
        MATH_ENGINE_REQUIRE(spent_ < limit_, BUDGET_EXHAUSTED,
                            "context.max_evaluations is spent; if an adaptive method needs far "
                            "more than you expected, the problem may be stiff");
        ++spent_;
        return ok;
    }

    /// For so many of those that are left.
    void charge(std::uint64_t count) { spent_ += count; }
    void refund(std::uint64_t count) { spent_ -= count; }

    [[nodiscard]] std::uint64_t spent() const { return spent_; }
    [[nodiscard]] std::uint64_t left() const { return limit_ - spent_; }

    HostTraps traps;

  private:
    std::uint64_t spent_ = 0;
    std::uint64_t limit_;
    math_engine_cancel_fn cancel_;
    void* cancel_user_data_;
};

} // namespace math_engine
