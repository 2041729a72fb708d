// A gradient that is known only within bounds, and sums of multiples of such gradients.
//
// It is only ever applied to displacements d with |d[j]| <= extents[j]. So one radius serves for
// all columns: the true gradient times d is within it of the middles times d.
//
// W is `double` in the engine, and a symbol in the proofs.
#pragma once

#include "certified/ball.hpp"
#include "numeric/quad.hpp"

#include <concepts>
#include <utility>

namespace math_engine::certified {

/// A ball, prepared to multiply many gradients.
template <class W>
struct FactorOf {
    static constexpr int most_terms = 48; ///< In one sum.

    FactorOf() = default;
    explicit FactorOf(const Ball<W>& a)
        : mid(a.mid), most(a.most()),
          radius((a.radius + (most_terms + 1) * unit_roundoff * a.size() + least_radius) * upward) {
    }

    W mid;
    W most;
    W radius; ///< With its term's share of the rounding of the sum.
};

/// A view of an array of `header` numbers and then the middles, padded with zeros to whole quads.
template <class W>
struct GradientOf {
    static constexpr std::size_t header = 4; ///< Two are padding, so that the quads stay aligned.

    static constexpr std::size_t padded(std::size_t count) { return (count + 3) / 4 * 4; }
    static constexpr std::size_t length(std::size_t count) { return header + padded(count); }

    W* numbers;

    /// At least the size of the middles times any d.
    [[nodiscard]] W& size() const { return numbers[0]; }
    [[nodiscard]] W& radius() const { return numbers[1]; }
    [[nodiscard]] W* mids() const { return numbers + header; }
};

/// Gradients that follow one another times factors that precede one another, as in a convolution.
template <class W>
struct ProductsOf {
    const FactorOf<W>* factors;
    GradientOf<W> gradients;
    std::size_t count;
};

template <class W>
struct ColumnsOf {
    using Factor = FactorOf<W>;
    using Gradient = GradientOf<W>;
    using Products = ProductsOf<W>;

    std::size_t count; ///< A positive multiple of 4.
    const W* extents;
    W least_error; ///< The least radius, times 1 plus the sum of the extents.

    /// From one gradient of `Products` to the next.
    [[nodiscard]] std::size_t stride() const { return Gradient::header + count; }

    /// `out` may be one of the gradients.
    template <class L, std::same_as<Products>... Terms>
    void sum(Gradient out, const Terms&... terms) const {
        const auto for_each_term = [&](const auto& visit) {
            const auto visit_all = [&](const Products& products) {
                for (std::size_t i = 0; i < products.count; ++i) {
                    visit(*(products.factors - i),
                          Gradient{products.gradients.numbers + i * stride()});
                }
            };
            (visit_all(terms), ...);
        };
        W radius = 0.0;
        Quad<L> size = 0.0;
        std::size_t j = 0;
        // Sums of several quads run side by side, and that of the radius beside the last of them.
        const auto sum_block = [&]<std::size_t... Offsets>(std::index_sequence<Offsets...>,
                                                           auto is_last) {
            Quad<L> mids[] = {(static_cast<void>(Offsets), 0.0)...};
            for_each_term([&](const Factor& factor, Gradient gradient) {
                const W* const first = gradient.mids() + j;
                ((mids[Offsets] = mids[Offsets] + factor.mid * Quad<L>::load(first + 4 * Offsets)),
                 ...);
                if constexpr (decltype(is_last)::value) {
                    radius += factor.most * gradient.radius() + factor.radius * gradient.size();
                }
            });
            (mids[Offsets].store(out.mids() + j + 4 * Offsets), ...);
            ((size = size + abs(mids[Offsets]) * Quad<L>::load(extents + j + 4 * Offsets)), ...);
        };
        for (; j + 16 < count; j += 16) {
            sum_block(std::make_index_sequence<4>(), std::false_type());
        }
        switch (count - j) {
        case 16:
            sum_block(std::make_index_sequence<4>(), std::true_type());
            break;
        case 12:
            sum_block(std::make_index_sequence<3>(), std::true_type());
            break;
        case 8:
            sum_block(std::make_index_sequence<2>(), std::true_type());
            break;
        default:
            sum_block(std::make_index_sequence<1>(), std::true_type());
        }
        // The radius is rounded at most 52 times, and the size of 2048 columns 517 times.
        out.radius() = (radius + least_error) * (1 + 0x1p-47);
        out.size() = (size.sum() + least_radius) * (1 + 0x1p-43);
    }
};

using Factor = FactorOf<double>;
using Gradient = GradientOf<double>;
using Products = ProductsOf<double>;
using Columns = ColumnsOf<double>;

} // namespace math_engine::certified
