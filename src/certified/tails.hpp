// Bounds on all the coefficients that a series leaves out.
//
// A slot's tail is the sum of |c[k]| X^k over k >= N, where N is the number of terms. Each
// recurrence bounds a tail by the known terms and by other tails. Suppose that some numbers satisfy
// all those inequalities. By induction over the coefficients, in the order in which they are
// computed, every partial sum of a tail is then below its number. So the series converge for |x| <=
// X, and their sums are the solution, which therefore exists there. docs/certified.md has the
// proof.
#pragma once

#include "certified/series.hpp"

namespace math_engine::certified {

class Tails {
  public:
    Tails(const Tape& tape, const Series<double>& series, Allotment& memory);

    /// For X = `disc`, in series whose unit has this size. False if it finds no such numbers. Even
    /// then, the tail of a slot that no state depends on may be NaN.
    bool bound(double disc, double unit);

    double operator[](Slot slot) const { return slots_[slot].tail.most; }

    /// The sum of |c[k]| X^k over the known terms.
    [[nodiscard]] double size(Slot slot) const { return slots_[slot].size.most; }

  private:
    struct Sums {
        Bound size;
        Bound variation; ///< The size without term 0.
        Bound spill;     ///< The part of its tail that products of known terms make.
        Bound tail;
        Bound assumed; ///< For the tail of a state or a slope, which is needed before it is found.
    };

    void measure(double disc);
    [[nodiscard]] Bound spill(Slot a, Slot b) const;
    [[nodiscard]] Bound spill_of(Slot slot) const;
    [[nodiscard]] Bound product_tail(Slot a, Slot b) const;
    [[nodiscard]] Bound chain_tail(Slot u, Slot slope) const;
    [[nodiscard]] Bound tail_of(Slot slot) const;
    [[nodiscard]] Bound* terms(Slot slot) const { return terms_ + slot * series_.term_count; }

    const Tape& tape_;
    const Series<double>& series_;
    Bound* terms_; ///< |c[k]| X^k
    Sums* slots_;
};

} // namespace math_engine::certified
