// Places a struct in a caller's workspace, which is aligned only as a double is.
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

} // namespace math_engine
