// Places structs and arrays in a caller's workspace, which is aligned only as a double is.
#pragma once

#include <cstddef>
#include <cstdint>

namespace math_engine {

/// Skips fewer than `Alignment` bytes.
template <class T, std::size_t Alignment = alignof(T)>
inline T* place_in(double* workspace) {
    const std::size_t gap = -reinterpret_cast<std::uintptr_t>(workspace) % Alignment;
    return reinterpret_cast<T*>(workspace + gap / sizeof(double));
}

/// Hands out arrays from a workspace. Without one it only counts their doubles.
class Allotment {
  public:
    explicit Allotment(double* workspace) : workspace_(workspace) {}

    /// For a type that holds pointers or sizes, give its `Bytes` on a 64-bit target, so that a
    /// count is the same on every target.
    template <class T = double, std::size_t Bytes = sizeof(T)>
    T* take(std::size_t length) {
        static_assert(alignof(T) <= alignof(double) && sizeof(T) <= Bytes);
        double* const first = workspace_ != nullptr ? workspace_ + count : nullptr;
        count += (length * Bytes + sizeof(double) - 1) / sizeof(double);
        return reinterpret_cast<T*>(first);
    }

    std::size_t count = 0;

  private:
    double* workspace_;
};

} // namespace math_engine
