// The sum of a[j] b[k - j] for j from `first` to before `end`, of at most 32 terms.
#pragma once

#include "certified/ball.hpp"
#include "numeric/quad.hpp"

#include <algorithm>

namespace math_engine::certified {

/// A compensated sum: the products of the high words are added without error, and all that is of
/// the size of a low word is gathered in one more. No term then waits for a double-word sum.
template <class L, class W>
inline Ball<DoubleWord<W>> convolution(const Ball<DoubleWord<W>>* a, const Ball<DoubleWord<W>>* b,
                                       std::size_t k, std::size_t first, std::size_t end) {
    W high = 0.0;
    W low = 0.0;
    W sizes = 0.0;
    W reach = 0.0;
    const auto add = [&](const Ball<DoubleWord<W>>& x, const Ball<DoubleWord<W>>& y) {
        const DoubleWord<W> product = two_product(x.mid.hi, y.mid.hi);
        const DoubleWord<W> sum = two_sum(high, product.hi);
        high = sum.hi;
        low = low + (sum.lo + (product.lo + (x.mid.hi * y.mid.lo + x.mid.lo * y.mid.hi)));
        sizes = sizes + abs(x.mid.hi * y.mid.hi);
        reach = reach + ((x.size() * y.radius + x.radius * y.size()) + x.radius * y.radius);
    };
    // The first term has the newest coefficient of b, so it comes last.
    for (std::size_t j = first + 1; j < end; ++j) {
        add(a[j], b[k - j]);
    }
    if (first < end) {
        add(a[first], b[k - first]);
    }
    // In u² of the sizes: after i terms `low` is at most (i + 3) u of them, so its sums err by
    // n (n + 7) / 2, and those within the terms by n + 10. The products of low words add 1, and
    // higher orders less than 1.
    const std::size_t n = end - first;
    const std::size_t roundings = n * (n + 9) / 2 + 12;
    const W rounding = static_cast<double>(roundings) * unit_roundoff * unit_roundoff * sizes;
    return {two_sum(high, low), (reach + (rounding + least_radius)) * (1 + 0x1p-47)};
}

/// Two balls fill a quad, so two products take a third of the operations of one in ball arithmetic.
template <class L, class W>
inline Ball<W> convolution(const Ball<W>* a, const Ball<W>* b, std::size_t k, std::size_t first,
                           std::size_t end) {
    Quad<L> straight = 0.0;                 // Products of the middles, and of the radii.
    Quad<L> crossed{least_radius, 0, 0, 0}; // Of a middle's size and a radius.
    Quad<L> sizes = 0.0;
    const auto add = [&](const Quad<L>& left, const Quad<L>& right) {
        const Quad<L> product = left * right;
        straight = straight + product;
        sizes = sizes + abs(product);
        crossed = crossed + abs(left * right.template reordered<1, 0, 3, 2>());
    };
    const auto pair = [](const Ball<W>& x, const Ball<W>& y) {
        return Quad<L>{x.mid, x.radius, y.mid, y.radius};
    };
    // The two ends hold the newest coefficients, so they come last and the rest need not wait.
    const std::size_t last = end - 1;
    std::size_t j = first + 1;
    for (; j + 2 < end; j += 2) {
        add(Quad<L>::load(&a[j].mid),
            Quad<L>::load(&b[k - j - 1].mid).template reordered<2, 3, 0, 1>());
    }
    if ((end - first) % 2 == 1) {
        j = std::min(j, last);
        add({a[j].mid, a[j].radius, 0, 0}, {b[k - j].mid, b[k - j].radius, 0, 0});
    }
    if (first + 1 < end) {
        add(pair(a[first], a[last]), pair(b[k - first], b[k - last]));
    }
    // A term is rounded as a product, in each later sum of its half, and as the halves are added.
    const std::size_t roundings = (end - first + 1) / 2 + 1;
    const W share = static_cast<double>(roundings) * unit_roundoff;
    // The radius is rounded at most 23 times, and 17 roundings add up to less than 17 u (1 + 17 u).
    return {straight[0] + straight[2],
            (crossed + Quad<L>{share, 1, share, 1} * sizes).sum() * (1 + 0x1p-47)};
}

} // namespace math_engine::certified
