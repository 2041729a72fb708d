// One pass over arrays, which computes, stores and sums at once. Compilers will not vectorise a
// floating-point sum, so the order of this one is spelled out, and is the same everywhere.
#pragma once

#include "numeric/pair.hpp"

#include <cstddef>
#include <cstring>

namespace math_engine::second_order {

/// A place in every array of a sweep, one or two doubles wide.
template <class T>
struct Cursor {
    std::size_t index;

    T operator()(const double* array) const {
        T value;
        std::memcpy(&value, array + index, sizeof value);
        return value;
    }

    void store(double* array, T value) const { std::memcpy(array + index, &value, sizeof value); }
};

/// The sum of `term(cursor)` over `count` places.
template <class Term>
inline double sweep(std::size_t count, Term term) {
    constexpr std::size_t block = 8;
    Pair sums[block / 2] = {};
    std::size_t i = 0;
    for (; i + block <= count; i += block) {
        sums[0] += term(Cursor<Pair>{i});
        sums[1] += term(Cursor<Pair>{i + 2});
        sums[2] += term(Cursor<Pair>{i + 4});
        sums[3] += term(Cursor<Pair>{i + 6});
    }
    const Pair halves = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    double sum = halves[0] + halves[1];
    for (; i < count; ++i) {
        sum += term(Cursor<double>{i});
    }
    return sum;
}

inline bool is_finite_array(const double* array, std::size_t count) {
    return sweep(count, [=](auto at) { return at(array) * 0.0; }) == 0;
}

} // namespace math_engine::second_order
