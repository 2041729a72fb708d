// Shares out the caller's memory while a text is compiled. Nothing is given back.
#pragma once

#include "core/status.hpp"

#include <cstdint>
#include <new>
#include <span>

namespace math_engine::model {

inline Status memory_is_spent() {
    return fail(MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL,
                "memory_count is too small for this text; try twice as many words");
}

class Arena {
  public:
    Arena(std::uint64_t* words, std::size_t count) : low_(words), high_(words + count) {}

    [[nodiscard]] std::size_t bytes_left() const {
        return static_cast<std::size_t>(high_ - low_) * sizeof *low_;
    }

    /// Untouched room after all that was taken before.
    template <class T>
    Status take(std::size_t count, T*& out) {
        if (count > bytes_left() / sizeof(T)) {
            return memory_is_spent();
        }
        out = reinterpret_cast<T*>(low_);
        low_ += (count * sizeof(T) + sizeof *low_ - 1) / sizeof *low_;
        return ok;
    }

    // While nothing else is taken, one list can grow from each end of the memory.

    template <class T>
    Status append(const T& element, std::span<T>& list) {
        static_assert(sizeof(T) % sizeof *low_ == 0);
        T* place = nullptr;
        MATH_ENGINE_TRY(take(1, place));
        list = {new (place) T(element) - list.size(), list.size() + 1};
        return ok;
    }

    template <class T>
    Status prepend(const T& element, std::span<T>& list) {
        static_assert(sizeof(T) % sizeof *low_ == 0);
        if (sizeof(T) > bytes_left()) {
            return memory_is_spent();
        }
        high_ -= sizeof(T) / sizeof *low_;
        list = {new (high_) T(element), list.size() + 1};
        return ok;
    }

  private:
    std::uint64_t* low_;
    std::uint64_t* high_;
};

} // namespace math_engine::model
