// Stores that go past the cache. An ordinary store first reads the line that it overwrites, which
// is nearly a third of the traffic of a batch that no cache holds.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__x86_64__)
#include <emmintrin.h>
#endif

namespace math_engine::batch {

#if defined(__x86_64__)

/// Bodies, whose arrays then outgrow a thread's share of the last cache.
inline constexpr std::size_t streaming_count = std::size_t{1} << 17;

inline void stream_pair(double* aligned, const double* from) {
    _mm_stream_pd(aligned, _mm_loadu_pd(from));
}

/// Another thread may be told of the results only after this.
inline void finish_streaming() {
    _mm_sfence();
}

#else

/// AArch64 processors notice a run of stores by themselves.
inline constexpr std::size_t streaming_count = SIZE_MAX;

inline void stream_pair(double* aligned, const double* from) {
    aligned[0] = from[0];
    aligned[1] = from[1];
}

inline void finish_streaming() {}

#endif

/// Give it many cache lines at a time: several arrays streamed in turns are three times slower
/// than ordinary stores. `count` is not 0.
inline void stream(double* to, const double* from, std::size_t count) {
    std::size_t i = 0;
    if (reinterpret_cast<std::uintptr_t>(to) % 16 != 0) {
        to[0] = from[0];
        i = 1;
    }
    for (; i + 2 <= count; i += 2) {
        stream_pair(to + i, from + i);
    }
    if (i != count) {
        to[i] = from[i];
    }
}

} // namespace math_engine::batch
