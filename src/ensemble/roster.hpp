// The members of a range: which is next, how each ended, and whether the caller has cancelled.
#pragma once

#include <math_engine/math_engine_ensemble.h>

#include "batch/arguments.hpp"
#include "core/disjoint.hpp"
#include "dynamics/budget.hpp"
#include "numeric/gang.hpp"

namespace math_engine::ensemble {

using batch::Range;

/// Finds the parts of the caller's arrays that belong to a range.
class Slicer {
  public:
    explicit Slicer(const Range& range) : first_(range.first), count_(range.count) {}

    /// Of an array with `each` elements for a member, which may be NULL.
    template <Text Name, class T>
    ListedBuffer part(const T* array, std::size_t each = 1) {
        if (array == nullptr) {
            return Buffer<Name>{};
        }
        if (each > SIZE_MAX / sizeof(T) / (first_ + count_)) {
            too_long_ =
                message<Text("range goes further than any array for ") + Name.letters + " can">;
            return Buffer<Name>{};
        }
        return optional_buffer<Name>(array + first_ * each, count_ * each);
    }

    /// For lists that it has made.
    [[nodiscard]] Status check(std::initializer_list<ListedBuffer> read,
                               std::initializer_list<ListedBuffer> written) const {
        MATH_ENGINE_REQUIRE(too_long_ == nullptr, INVALID_SIZE, too_long_);
        return check_disjoint(read, written);
    }

  private:
    std::size_t first_;
    std::size_t count_;
    const char* too_long_ = nullptr;
};

/// A member's part of an array that may be NULL.
template <class T>
inline T* part_of(T* array, std::size_t member, std::size_t each = 1) {
    return array != nullptr ? array + member * each : nullptr;
}

class Roster {
  public:
    Roster(const Range& range, const Context& callers, HostTraps traps, Status* statuses)
        : context(callers), baseline_only(batch::baseline_only(range.flags)), next_(range.first),
          end_(range.first + range.count), statuses_(statuses), traps_(traps),
          cancel_(callers.cancel), cancel_user_data_(callers.cancel_user_data) {
        context.cancel = cancel_ != nullptr ? ask_once : nullptr;
        context.cancel_user_data = this;
    }

    Roster(const Roster&) = delete;
    Roster& operator=(const Roster&) = delete;

    /// For the members' runs. Once its cancel has said yes, it does not ask the caller's again.
    Context context;
    bool baseline_only;

    [[nodiscard]] bool has_next() const { return next_ != end_; }
    std::size_t take_next() { return next_++; }

    /// A gang's step takes as long as two or three single ones, however many lanes are empty.
    [[nodiscard]] bool is_worth_a_gang(LaneSet running) const {
        return count_of(running) + (end_ - next_) > 2;
    }

    [[nodiscard]] bool is_cancelled() const { return is_cancelled_; }
    [[nodiscard]] Status check_cancel() const { return Budget(context, traps_).check_cancel(); }

    void finish(std::size_t member, Status status) {
        statuses_[member] = status;
        if (status != ok) {
            ++failed_;
            explanation_ = math_engine_last_error_message();
        }
    }

    /// Ends the members that have not begun.
    void finish_the_rest(Status status) {
        while (has_next()) {
            finish(take_next(), status);
        }
    }

    /// Leaves the message of the last failure, which a later run may have put aside.
    [[nodiscard]] std::size_t close() const {
        if (failed_ > 0) {
            remember_failure(explanation_);
        }
        return failed_;
    }

  private:
    static int ask_once(void* roster) {
        auto& self = *static_cast<Roster*>(roster);
        self.is_cancelled_ = self.is_cancelled_ || self.cancel_(self.cancel_user_data_) != 0;
        return self.is_cancelled_ ? 1 : 0;
    }

    std::size_t next_;
    std::size_t end_;
    Status* statuses_;
    std::size_t failed_ = 0;
    const char* explanation_ = nullptr;
    HostTraps traps_;
    math_engine_cancel_fn cancel_;
    void* cancel_user_data_;
    bool is_cancelled_ = false;
};

} // namespace math_engine::ensemble
