// Holds the errors that the steps so far have made, as later steps have carried them along.
//
// Their sum is e = G w, for a vector w with one element in [-1, 1] for each state and step. With
// P >= G G' as quadratic forms, Cauchy's inequality gives |a' e| <= sqrt(length(w) a' P a). A step
// maps P to J P J' + diag(error^2). No box is ever wrapped around a rotated box, so nothing grows
// exponentially that does not really do so.
//
// P is kept as S C S, with S diagonal and every element of C at most 1 in size. No square of an
// error is formed, so none overflows or underflows.
#pragma once

#include "certified/ball.hpp"
#include "core/workspace.hpp"

namespace math_engine::certified {

class Ellipsoid {
  public:
    Ellipsoid(std::size_t state_count, Allotment& memory);

    /// Makes e zero.
    void clear();

    /// Replaces e by J e + d, where each d[i] is at most `errors[i]` in size. It overwrites J,
    /// which is stored by rows.
    void map(double* jacobian, const double* errors);

    /// Of |e[i]|.
    [[nodiscard]] Bound extent(std::size_t i) const { return reach_ * Bound{scales_[i]}; }

    /// Of |weights' e|. It overwrites the weights.
    [[nodiscard]] Bound extent_along(double* weights) const;

  private:
    double normalise(double* weights, double least) const;
    [[nodiscard]] double element_error() const;

    std::size_t count_;
    double* scales_;
    double* correlations_;
    double* new_scales_;
    double* product_;
    double error_count_ = 0; ///< The length of w,
    Bound reach_;            ///< and its root.
};

} // namespace math_engine::certified
