// Stores that go past the cache. An ordinary store first reads the line that it overwrites, which
// is nearly a third of the traffic of a batch that no cache holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__x86_64__)
#include <emmintrin.h>
#endif

namespace math_engine::batch {

#if defined(__x86_64__)

/// Bodies, whose arrays then outgrow a thread's share of the last cache.
inline constexpr std::size_t streaming_count = std::size_t{1} << 17;

/// Give it many cache lines at a time: several arrays streamed in turns are three times slower
/// than ordinary stores. `count` is not 0.
inline void stream(double* to, const double* from, std::size_t count) {
    std::size_t i = 0;
    if (reinterpret_cast<std::uintptr_t>(to) % 16 != 0) {
        to[0] = from[0];
        i = 1;
    }
    for (; i + 2 <= count; i += 2) {
        _mm_stream_pd(to + i, _mm_loadu_pd(from + i));
    }
    if (i != count) {
        to[i] = from[i];
    }
}

/// Another thread may be told of the results only after this.
inline void finish_streaming() {
    _mm_sfence();
}

#else

/// AArch64 processors notice a run of stores by themselves.
inline constexpr std::size_t streaming_count = SIZE_MAX;

inline void stream(double* to, const double* from, std::size_t count) {
    std::memcpy(to, from, count * sizeof *from);
}

inline void finish_streaming() {}

#endif

} // namespace math_engine::batch
