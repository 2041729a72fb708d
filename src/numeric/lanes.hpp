// Several doubles that a kernel takes for one. Each lane is rounded exactly as a double would be.
//
// None of this names an instruction set: it takes that of the function that it is inlined into
// (numeric/lanes_dispatch.hpp).
#pragma once

#include "numeric/quaternion.hpp"
#include "numeric/sincos.hpp"

#include <cstddef>
#include <type_traits>

#if defined(__x86_64__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace math_engine {

/// The vector types, aligned as a double is, and what their operators cannot say. Those take
/// pointers: Clang assumes that a reference to a vector has the vector's full alignment.
template <std::size_t Width>
struct Register;

template <>
struct Register<2> {
    using Doubles [[gnu::vector_size(16), gnu::aligned(8)]] = double;
    using Bits [[gnu::vector_size(16), gnu::aligned(8)]] = std::uint64_t;

    static void fill(Doubles* x, double value) { *x = Doubles{value, value}; }

// The macro lets our checks run, on x86-64, the code of the processors that they do not have.
#if defined(__x86_64__) && !defined(MATH_ENGINE_PORTABLE_LANES)
    static void take_root(Doubles* x) {
        *x = _mm_sqrt_pd(*x);
    }
    static unsigned signs(const Bits* x) {
        return static_cast<unsigned>(_mm_movemask_pd(Doubles(*x)));
    }
#else
#if defined(__aarch64__)
    static void take_root(Doubles* x) {
        *x = vsqrtq_f64(*x);
    }
#else
    static void take_root(Doubles* x) {
        *x = Doubles{sqrt((*x)[0]), sqrt((*x)[1])};
    }
#endif
    static unsigned signs(const Bits* x) {
        return static_cast<unsigned>(((*x)[0] & 1) | ((*x)[1] & 2));
    }
#endif
};

#if defined(__x86_64__)
// Builtins, since <immintrin.h> takes longer to compile than the rest of a batch.
template <>
struct Register<4> {
    using Doubles [[gnu::vector_size(32), gnu::aligned(8)]] = double;
    using Bits [[gnu::vector_size(32), gnu::aligned(8)]] = std::uint64_t;

    [[gnu::target("avx2")]] static void fill(Doubles* x, double value) {
        *x = Doubles{value, value, value, value};
    }
    [[gnu::target("avx2")]] static void take_root(Doubles* x) { *x = __builtin_ia32_sqrtpd256(*x); }
    [[gnu::target("avx2")]] static unsigned signs(const Bits* x) {
        return static_cast<unsigned>(__builtin_ia32_movmskpd256(Doubles(*x)));
    }
};
#endif

// Mask and Lanes spell out their copying. That makes every function pass them by address, where
// functions with and without AVX would disagree on how to pass a bare vector.

/// What comparing lanes gives: all ones or all zeros in each.
template <std::size_t Width>
struct Mask {
    using Bits = typename Register<Width>::Bits;

    Bits bits;

    explicit Mask(const Bits& lanes) : bits(lanes) {}
    Mask(const Mask& other) : bits(other.bits) {}
    Mask& operator=(const Mask& other) { // NOLINT(bugprone-unhandled-self-assignment)
        bits = other.bits;
        return *this;
    }

    static Mask everywhere() { return Mask(~Bits{}); }

    /// Bit i is lane i.
    [[nodiscard]] unsigned as_integer() const { return Register<Width>::signs(&bits); }

    friend Mask operator!(const Mask& a) { return Mask(~a.bits); }
    friend Mask operator&&(const Mask& a, const Mask& b) { return Mask(a.bits & b.bits); }
    friend bool any(const Mask& a) { return a.as_integer() != 0; }
    friend bool all(const Mask& a) { return a.as_integer() == (1U << Width) - 1; }
};

template <std::size_t Width>
struct Lanes {
    using Doubles = typename Register<Width>::Doubles;
    using Bits = typename Register<Width>::Bits;
    using Condition = Mask<Width>;
    static constexpr std::size_t width = Width;

    Doubles doubles;

    Lanes() = default;
    Lanes(double everywhere) { Register<Width>::fill(&doubles, everywhere); }
    explicit Lanes(const Doubles& lanes) : doubles(lanes) {}
    Lanes(const Lanes& other) : doubles(other.doubles) {}
    Lanes& operator=(const Lanes& other) { // NOLINT(bugprone-unhandled-self-assignment)
        doubles = other.doubles;
        return *this;
    }

    static Lanes load(const double* from) {
        Lanes loaded;
        loaded.doubles = *reinterpret_cast<const Doubles*>(from);
        return loaded;
    }
    void store(double* to) const { *reinterpret_cast<Doubles*>(to) = doubles; }

    friend Lanes operator-(const Lanes& a) { return Lanes(-a.doubles); }
    friend Lanes operator+(const Lanes& a, const Lanes& b) { return Lanes(a.doubles + b.doubles); }
    friend Lanes operator-(const Lanes& a, const Lanes& b) { return Lanes(a.doubles - b.doubles); }
    friend Lanes operator*(const Lanes& a, const Lanes& b) { return Lanes(a.doubles * b.doubles); }
    friend Lanes operator/(const Lanes& a, const Lanes& b) { return Lanes(a.doubles / b.doubles); }

    friend Condition operator==(const Lanes& a, const Lanes& b) {
        return Condition(Bits(a.doubles == b.doubles));
    }
    friend Condition operator<(const Lanes& a, const Lanes& b) {
        return Condition(Bits(a.doubles < b.doubles));
    }
    friend Condition operator<=(const Lanes& a, const Lanes& b) {
        return Condition(Bits(a.doubles <= b.doubles));
    }
    friend Condition operator>(const Lanes& a, const Lanes& b) { return b < a; }

    friend Lanes abs(const Lanes& a) { return Lanes(Doubles(Bits(a.doubles) & ~bits_of(-0.0))); }
    friend Lanes max(const Lanes& a, const Lanes& b) {
        return Lanes(a.doubles > b.doubles ? a.doubles : b.doubles);
    }
    friend Lanes sqrt(const Lanes& a) {
        Lanes root = a;
        Register<Width>::take_root(&root.doubles);
        return root;
    }
    friend Lanes select(const Condition& where, const Lanes& a, const Lanes& b) {
        return Lanes(Doubles((where.bits & Bits(a.doubles)) | (~where.bits & Bits(b.doubles))));
    }
};

template <class L>
inline Vec3<L> select(const typename L::Condition& where, const Vec3<L>& a, const Vec3<L>& b) {
    return {select(where, a.x, b.x), select(where, a.y, b.y), select(where, a.z, b.z)};
}

template <class L>
inline Quaternion<L> select(const typename L::Condition& where, const Quaternion<L>& a,
                            const Quaternion<L>& b) {
    return {select(where, a.w, b.w), select(where, a.x, b.x), select(where, a.y, b.y),
            select(where, a.z, b.z)};
}

template <class L>
inline SincCos<L> select(const typename L::Condition& where, const SincCos<L>& a,
                         const SincCos<L>& b) {
    return {select(where, a.sinc, b.sinc), select(where, a.cos, b.cos)};
}

template <class L>
inline SinCos<L> select(const typename L::Condition& where, const SinCos<L>& a,
                        const SinCos<L>& b) {
    return {select(where, a.sin, b.sin), select(where, a.cos, b.cos)};
}

/// As numeric/choose.hpp. Neighbours mostly agree, and then only their side is run.
template <class Condition, class IfTrue, class IfFalse>
requires std::is_class_v<Condition>
inline auto choose(const Condition& condition, IfTrue if_true, IfFalse if_false) {
    if (all(condition)) {
        return if_true();
    }
    const auto otherwise = if_false();
    return any(condition) ? select(condition, if_true(), otherwise) : otherwise;
}

} // namespace math_engine
