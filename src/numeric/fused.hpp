// A double whose exact products use the processor's fused multiply-add: two operations for the
// seventeen of Dekker's product, and the same bits.
#pragma once

#include "numeric/double_word.hpp"

#include <array>
#include <concepts>
#include <tuple>

// Microsoft's run-time library cannot answer __builtin_cpu_supports.
#if defined(__x86_64__) && !defined(_MSC_VER)
#define MATH_ENGINE_MAY_HAVE_FMA
#endif

namespace math_engine {

/// From this size on, the last bits of the factors multiply to at least the least subnormal. So a
/// product's error is a word, and no step of Dekker's underflows.
constexpr double least_exact_product(int precision, double least_normal) {
    return least_normal * power_of_two(precision + 1);
}

class Fused;

/// A word that holds just what a double does.
template <class W>
concept Binary64 = std::same_as<W, double> || std::same_as<W, Fused>;

/// With a loop, g++ would keep both arrays in memory, and stall on reading them back.
template <Binary64 W, std::size_t Count>
inline std::array<double, Count> in_doubles(const std::array<W, Count>& words) {
    return std::apply([](auto... x) { return std::array{static_cast<double>(x)...}; }, words);
}

#if defined(MATH_ENGINE_MAY_HAVE_FMA) || defined(__aarch64__)

/// a·b − c, rounded once.
inline double fused_difference(double a, double b, double c) {
#ifdef MATH_ENGINE_MAY_HAVE_FMA
    // The builtin would call the C library from any function that a compiler leaves out of line.
    asm("vfmsub231sd %2, %1, %0" : "+x"(c) : "x"(a), "x"(b));
    return c;
#else
    return __builtin_fma(a, b, -c);
#endif
}

/// Only for numbers below 2^996, beyond which Dekker's product overflows and this one does not.
class Fused {
  public:
    Fused() = default;
    explicit Fused(double x) : value_(x) {}
    explicit operator double() const { return value_; }

    friend Fused operator-(Fused x) { return Fused(-x.value_); }
    friend Fused operator+(Fused a, Fused b) { return Fused(a.value_ + b.value_); }
    friend Fused operator-(Fused a, Fused b) { return Fused(a.value_ - b.value_); }
    friend Fused operator*(Fused a, Fused b) { return Fused(a.value_ * b.value_); }
    friend Fused operator/(Fused a, Fused b) { return Fused(a.value_ / b.value_); }
    friend bool operator==(Fused a, Fused b) { return a.value_ == b.value_; }
    friend bool operator<(Fused a, Fused b) { return a.value_ < b.value_; }
    friend Fused abs(Fused x) { return Fused(math_engine::abs(x.value_)); }
    friend Fused sqrt(Fused x) { return Fused(math_engine::sqrt(x.value_)); }
    friend Fused min(Fused a, Fused b) { return Fused(math_engine::min(a.value_, b.value_)); }
    friend Fused max(Fused a, Fused b) { return Fused(math_engine::max(a.value_, b.value_)); }

    /// Where both ways are exact they agree, and both give +0 for no error. Elsewhere Dekker's is
    /// the one that every processor can follow.
    friend DoubleWord<Fused> two_product(Fused a, Fused b) {
        const Fused product = a * b;
        if (abs(product) < Fused(least_exact_product(DBL_MANT_DIG, DBL_MIN))) [[unlikely]] {
            return math_engine::two_product<Fused>(a, b);
        }
        return {product, Fused(fused_difference(a.value_, b.value_, product.value_))};
    }

  private:
    double value_;
};

#endif

#ifdef MATH_ENGINE_MAY_HAVE_FMA

/// Every processor with fma has AVX, whose instructions spare the copying of operands.
template <class Work>
[[gnu::flatten, gnu::noinline, gnu::target("avx")]] auto with_fma(const Work& work) {
    return work.template operator()<Fused>();
}

template <class Work>
[[gnu::flatten, gnu::noinline]] auto without_fma(const Work& work) {
    return work.template operator()<double>();
}

/// Calls `work<W>()` for the word W whose exact products are fastest here.
template <class Work>
inline auto on_fastest_word(const Work& work) {
    return __builtin_cpu_supports("fma") ? with_fma(work) : without_fma(work);
}

#else

template <class Work>
inline auto on_fastest_word(const Work& work) {
#ifdef __aarch64__
    return work.template operator()<Fused>();
#else
    return work.template operator()<double>();
#endif
}

#endif

} // namespace math_engine
