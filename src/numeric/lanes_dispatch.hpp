// Runs one text on the lanes that the processor has.
//
// No file is compiled with -mavx2: the linker keeps any one copy of an inline function, and might
// hand the baseline path an AVX2 one. Instead a single function is marked, and swallows all that it
// calls. Whatever a compiler leaves out of line is baseline code, which is slower and still right.
#pragma once

#include "numeric/lanes.hpp"

// Microsoft's run-time library cannot answer __builtin_cpu_supports.
#if defined(__x86_64__) && !defined(_MSC_VER)
#define MATH_ENGINE_MAY_HAVE_AVX2
#endif

namespace math_engine {

/// The most lanes on any path.
inline constexpr std::size_t widest_lanes = 4;

template <class Work>
[[gnu::flatten, gnu::noinline]] auto on_baseline(const Work& work) {
    return work.template operator()<Lanes<2>>();
}

#ifdef MATH_ENGINE_MAY_HAVE_AVX2

inline bool uses_avx2(bool baseline_only) {
    return !baseline_only && static_cast<bool>(__builtin_cpu_supports("avx2"));
}

template <class Work>
[[gnu::flatten, gnu::target("avx2")]] auto on_avx2(const Work& work) {
    return work.template operator()<Lanes<4>>();
}

/// Calls `work<L>()` for some Lanes L.
template <class Work>
inline auto on_lanes(bool baseline_only, const Work& work) {
    return uses_avx2(baseline_only) ? on_avx2(work) : on_baseline(work);
}

#else

template <class Work>
inline auto on_lanes(bool /*baseline_only*/, const Work& work) {
    return on_baseline(work);
}

#endif

inline const char* instruction_set(bool baseline_only) {
    return on_lanes(baseline_only, []<class L>() {
#if defined(__x86_64__)
        return L::width == 4 ? "avx2" : "sse2";
#elif defined(__aarch64__)
        return "neon";
#else
        return "generic";
#endif
    });
}

} // namespace math_engine
