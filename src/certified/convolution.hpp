// The sum of a[j] b[k - j] for j from `first` to before `end`, of at most 32 terms.
#pragma once

#include "certified/ball.hpp"
#include "numeric/quad.hpp"

namespace math_engine::certified {

template <class L>
inline Fine convolution(const Fine* a, const Fine* b, std::size_t k, std::size_t first,
                        std::size_t end) {
    Fine sum = first < end ? a[first] * b[k - first] : Fine::exactly(0);
    for (std::size_t j = first + 1; j < end; ++j) {
        sum = sum + a[j] * b[k - j];
    }
    return sum;
}

/// Two balls fill a quad, so two products take a third of the operations of one in ball arithmetic.
template <class L, class W>
inline Ball<W> convolution(const Ball<W>* a, const Ball<W>* b, std::size_t k, std::size_t first,
                           std::size_t end) {
    Quad<L> straight = 0.0; // Products of the middles, and of the radii.
    Quad<L> crossed = 0.0;  // Of a middle's size and a radius.
    Quad<L> sizes = 0.0;
    const auto add = [&](const Quad<L>& left, const Quad<L>& right) {
        const Quad<L> product = left * right;
        straight = straight + product;
        sizes = sizes + abs(product);
        crossed = crossed + abs(left * right.template reordered<1, 0, 3, 2>());
    };
    std::size_t j = first;
    for (; j + 1 < end; j += 2) {
        add(Quad<L>::load(&a[j].mid),
            Quad<L>::load(&b[k - j - 1].mid).template reordered<2, 3, 0, 1>());
    }
    if (j < end) {
        add({a[j].mid, a[j].radius, 0, 0}, {b[k - j].mid, b[k - j].radius, 0, 0});
    }
    // A term is rounded as a product, in each later sum of its half, and as the halves are added.
    const std::size_t roundings = (end - first + 1) / 2 + 1;
    const W rounding = static_cast<double>(roundings) * unit_roundoff * (sizes[0] + sizes[2]);
    // The radius is rounded at most 23 times, and 17 roundings add up to less than 17 u (1 + 17 u).
    return {straight[0] + straight[2],
            ((crossed.sum() + (straight[1] + straight[3])) + (rounding + least_radius)) *
                (1 + 0x1p-47)};
}

} // namespace math_engine::certified
