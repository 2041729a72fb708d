// A kernel computes in a precision T: a word (a double, a Wide, a lane or a proof's tracer) or a
// double word. This file lets the error-tracking scalars treat both alike.
#pragma once

#include "numeric/double_word.hpp"

#include <algorithm>
#include <concepts>

namespace math_engine {

template <class T>
struct Precision {
    using Word = T;
    /// ε: no operation has a larger relative error.
    static constexpr double unit = unit_roundoff;
};

template <class W>
struct Precision<DoubleWord<W>> {
    using Word = W;
    /// The worst operation, division, needs 2^-102.
    static constexpr double unit = 0x1p-100;
};

template <class T>
using Word = typename Precision<T>::Word;

template <class T>
concept IsWord = std::same_as<T, Word<T>>;

/// The nearest word.
template <class T>
inline Word<T> leading(const T& x) {
    if constexpr (IsWord<T>) {
        return x;
    } else {
        return x.hi;
    }
}

// Operations in precision T on operands that are each a T or a word. A word costs a double-word
// algorithm about half as much, so it is not promoted first.

/// Its error is at most ε(|a| + |b|), which is all that the scalars ask of a sum.
template <class T, class A, class B>
inline T add(const A& a, const B& b) {
    if constexpr (!IsWord<A> && !IsWord<B>) {
        return sloppy_sum(a, b);
    } else if constexpr (std::same_as<A, T>) {
        return a + b;
    } else if constexpr (std::same_as<B, T>) {
        return b + a;
    } else {
        return two_sum(a, b);
    }
}

template <class T, class A, class B>
inline T multiply(const A& a, const B& b) {
    if constexpr (std::same_as<A, T>) {
        return a * b;
    } else if constexpr (std::same_as<B, T>) {
        return b * a;
    } else {
        return two_product(a, b);
    }
}

/// x/2, exactly.
template <class T>
inline T halve(const T& x) {
    if constexpr (IsWord<T>) {
        return T(0.5) * x;
    } else {
        return {halve(x.hi), halve(x.lo)};
    }
}

/// Errors are counted at compile time, in sixty-fourths of ε.
inline constexpr int counts_per_unit = 64;

/// One rounding. The odd count pays for second-order terms and for rounding the magnitude.
inline constexpr int one_rounding = counts_per_unit + 1;

/// Shows a newly made claim about an error to a proof's tracer, which defines `witness`.
template <class Claim>
inline void submit(const Claim& claim) {
    if constexpr (requires { witness(claim); }) {
        witness(claim);
    }
}

} // namespace math_engine
