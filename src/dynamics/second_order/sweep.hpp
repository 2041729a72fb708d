// One pass over arrays, which computes, stores and sums at once. Compilers will not vectorise a
// floating-point sum, so the order of this one is spelled out, and is the same everywhere.
#pragma once

#include "numeric/lanes_dispatch.hpp"
#include "numeric/quad.hpp"

namespace math_engine::second_order {

/// A place in every array of a sweep, four doubles wide.
template <class L>
struct WideCursor {
    std::size_t index;

    Quad<L> operator()(const double* array) const { return Quad<L>::load(array + index); }
    void store(double* array, const Quad<L>& value) const { value.store(array + index); }
};

struct Cursor {
    std::size_t index;

    double operator()(const double* array) const { return array[index]; }
    void store(double* array, double value) const { array[index] = value; }
};

/// The sum of `term(cursor)` over `count` places.
template <class L, class Term>
inline double sweep_on(std::size_t count, const Term& term) {
    const Term own = term; // Which no store can alias.
    Quad<L> even = 0.0;
    Quad<L> odd = 0.0;
    std::size_t i = 0;
    for (const std::size_t whole = count / 8 * 8; i < whole; i += 8) {
        even = even + own(WideCursor<L>{i});
        odd = odd + own(WideCursor<L>{i + 4});
    }
    double sum = (even + odd).sum();
    for (; i < count; ++i) {
        sum += own(Cursor{i});
    }
    return sum;
}

template <class Term>
inline double sweep(std::size_t count, const Term& term) {
    return on_lanes(false, [count, &term]<class L>() { return sweep_on<L>(count, term); });
}

inline bool is_finite_array(const double* array, std::size_t count) {
    return sweep(count, [=](auto at) { return at(array) * 0.0; }) == 0;
}

} // namespace math_engine::second_order
