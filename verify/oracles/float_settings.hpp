// The floating-point settings that a caller may have left in the processor.
#pragma once

#include <array>
#include <cfenv>
#include <cstdint>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace verify {

struct FloatSetting {
    const char* name;
    int rounding;
    bool flush_to_zero;
};

#ifdef __wasm__ // It has one setting.
inline constexpr std::array<FloatSetting, 0> unusual_float_settings{};
#else
inline constexpr std::array<FloatSetting, 5> unusual_float_settings{{
    {"rounding upward", FE_UPWARD, false},
    {"rounding downward", FE_DOWNWARD, false},
    {"rounding toward zero", FE_TOWARDZERO, false},
    {"flush-to-zero", FE_TONEAREST, true},
    {"flush-to-zero and rounding downward", FE_DOWNWARD, true},
}};
#endif

/// Puts a setting in force for its lifetime. Do no arithmetic meanwhile; only call the engine.
class ScopedFloatSetting {
  public:
    explicit ScopedFloatSetting(const FloatSetting& setting) {
        std::fegetenv(&before_);
        std::fesetround(setting.rounding);
        set_controls(controls() | (setting.flush_to_zero ? flush_bits : 0));
        wanted_ = controls();
    }
    ScopedFloatSetting(const ScopedFloatSetting&) = delete;
    ScopedFloatSetting& operator=(const ScopedFloatSetting&) = delete;
    ~ScopedFloatSetting() {
        std::fesetenv(&before_);
        set_controls(controls_before_); // MinGW's fesetenv does not restore them.
    }

    bool still_in_force() const { return controls() == wanted_; }

  private:
#if defined(__x86_64__)
    static constexpr std::uint64_t flush_bits = 0x8040; // subnormal results, and operands
    static constexpr unsigned exception_flags = 0x3f;
    static std::uint64_t controls() {
        return _mm_getcsr() & ~exception_flags;
    }
    static void set_controls(std::uint64_t bits) {
        _mm_setcsr(static_cast<unsigned>(bits));
    }
#elif defined(__aarch64__)
    static constexpr std::uint64_t flush_bits = 1U << 24;
    static std::uint64_t controls() {
        std::uint64_t bits = 0;
        asm volatile("mrs %0, fpcr" : "=r"(bits));
        return bits;
    }
    static void set_controls(std::uint64_t bits) {
        asm volatile("msr fpcr, %0" : : "r"(bits));
    }
#else // Standard C++ reaches the rounding mode alone.
    static constexpr std::uint64_t flush_bits = 0;
    static std::uint64_t controls() {
        return static_cast<std::uint64_t>(std::fegetround());
    }
    static void set_controls(std::uint64_t) {}
#endif

    std::fenv_t before_{};
    std::uint64_t controls_before_ = controls();
    std::uint64_t wanted_ = 0;
};

} // namespace verify
