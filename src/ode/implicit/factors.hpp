// The LU factors of shift - h J for four complex shifts at once, one in each lane.
//
// The lanes share their exchanges of rows. The shifts are of like size, so a row that suits the
// lane that it suits least serves them all. A poor choice could only slow Newton's iteration.
#pragma once

#include "ode/implicit/jacobian.hpp"
#include "ode/implicit/octet.hpp"

namespace math_engine::ode::implicit {

class Factors {
  public:
    /// `memory` has `factor_count(widest)` doubles.
    Factors(const Band& widest, double* memory)
        : elements_(memory),
          rows_(reinterpret_cast<Row*>(memory + factor_count(widest) - widest.size)) {}

    /// False if a matrix is singular, or overflows.
    template <class L>
    bool make(const Jacobian& jacobian, double h, const Column& shifts) {
        band_ = jacobian.nonzeros();
        storage_ = Storage::smallest(band_.filled());
        for (std::size_t i = 0; i < band_.size; ++i) {
            const double* const row = jacobian.row(i);
            const std::size_t end = band_.end_of_row(i);
            for (std::size_t j = band_.first_column(i); j < end; ++j) {
                Octet<L>{-h * row[j], 0.0}.store(at(i, j));
            }
            (Octet<L>::load(at(i, i)) + Octet<L>::load(shifts)).store(at(i, i));
            rows_[i].end = static_cast<std::uint32_t>(end);
        }
        Quad<L> zero = 0.0;
        for (std::size_t k = 0; k < band_.size; ++k) {
            bring_up_pivot<L>(k);
            const Octet<L> inverse = complex_inverse(Octet<L>::load(at(k, k)));
            inverse.store(at(k, k));
            zero = zero * inverse.low;
            eliminate(k, inverse);
        }
        return zero.all_at_most(0);
    }

    /// In place, for vectors that lie end to end and have `width` octets in all.
    template <class L>
    void solve(double* vectors, std::size_t width) const {
        for (std::size_t first = 0; first < width; first += band_.size) {
            substitute<L>(vectors + octet * first);
        }
    }

  private:
    template <class L>
    void substitute(double* vector) const {
        const auto element = [vector](std::size_t i) { return vector + octet * i; };
        for (std::size_t k = 0; k + 1 < band_.size; ++k) {
            const Octet<L> x = Octet<L>::load(element(rows_[k].pivot));
            Octet<L>::load(element(k)).store(element(rows_[k].pivot));
            x.store(element(k));
            for (std::size_t i = k + 1, end = band_.end_of_column(k); i < end; ++i) {
                subtract_product(element(i), x, at(i, k));
            }
        }
        for (std::size_t k = band_.size; k-- > 0;) {
            Octet<L> x = Octet<L>::load(element(k));
            // The newest element comes last, so that the others need not wait for it.
            for (std::size_t j = rows_[k].end; --j > k;) {
                x = x - complex_product(Octet<L>::load(at(k, j)), Octet<L>::load(element(j)));
            }
            complex_product(x, Octet<L>::load(at(k, k))).store(element(k));
        }
    }

    struct Row {
        std::uint32_t pivot; ///< The row that it was exchanged with.
        std::uint32_t end;   ///< Of its elements, which an exchange can move out.
    };

    [[nodiscard]] double* at(std::size_t i, std::size_t j) const {
        return elements_ + octet * (storage_.row(i) + j);
    }

    template <class L>
    static void subtract_product(double* from, const Octet<L>& a, const double* b) {
        (Octet<L>::load(from) - complex_product(a, Octet<L>::load(b))).store(from);
    }

    template <class L>
    void lengthen(std::size_t i, std::size_t end) {
        for (; rows_[i].end < end; ++rows_[i].end) {
            Octet<L>::all(0).store(at(i, rows_[i].end));
        }
    }

    template <class L>
    void bring_up_pivot(std::size_t k) {
        const auto least_size = [&](std::size_t i) {
            return -(0.0 - Octet<L>::load(at(i, k)).summed_sizes()).largest();
        };
        std::size_t pivot = k;
        double best = least_size(k);
        for (std::size_t i = k + 1, end = band_.end_of_column(k); i < end; ++i) {
            if (const double size = least_size(i); size > best) {
                best = size;
                pivot = i;
            }
        }
        rows_[k].pivot = static_cast<std::uint32_t>(pivot);
        if (pivot != k) {
            lengthen<L>(k, rows_[pivot].end);
            lengthen<L>(pivot, rows_[k].end);
            std::swap_ranges(at(k, k), at(k, rows_[k].end), at(pivot, k));
        }
    }

    template <class L>
    void eliminate(std::size_t k, const Octet<L>& inverse) {
        const std::size_t length = rows_[k].end - k;
        const double* const source = at(k, k);
        for (std::size_t i = k + 1, end = band_.end_of_column(k); i < end; ++i) {
            double* const target = at(i, k);
            const Octet<L> element = Octet<L>::load(target);
            if (element.summed_sizes().all_at_most(0)) {
                continue;
            }
            const Octet<L> multiplier = complex_product(element, inverse);
            multiplier.store(target);
            lengthen<L>(i, k + length);
            for (std::size_t j = 1; j < length; ++j) {
                subtract_product(target + octet * j, multiplier, source + octet * j);
            }
        }
    }

    double* elements_; ///< The diagonal holds the pivots' inverses.
    Row* rows_;
    Band band_{};
    Storage storage_{};
};

} // namespace math_engine::ode::implicit
