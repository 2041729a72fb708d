// Holds the errors that the steps so far have made, as later steps have carried them along.
//
// Their sum is e = S z + slack, where z is no longer than the root of the number of errors. A step
// gives J S z + D w, with D the diagonal matrix of its own errors and w in [-1, 1]. Rotations bring
// [J S, D] back to a triangle, and do not change the length of (z, w). No box is ever wrapped
// around a rotated box, so nothing grows exponentially that does not really do so.
//
// The slack covers the rounding of that, and joins the next step's errors. Each row of S is kept as
// a scale times a row no longer than 1, so that no square of an error overflows or underflows.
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
    [[nodiscard]] Bound extent(std::size_t i) const {
        return reach_ * Bound{scales_[i]} + slacks_[i];
    }

    /// Of |weights' e|. It overwrites the weights.
    [[nodiscard]] Bound extent_along(double* weights) const;

  private:
    [[nodiscard]] Bound slack_along(const double* weights) const;
    double normalise(double* weights, double least) const;
    [[nodiscard]] double along(const double* weights, std::size_t column) const;
    void triangulate();
    [[nodiscard]] Bound row_error() const;

    std::size_t count_;
    double* scales_;
    double* triangle_; ///< By columns, as is the next.
    double* wide_;     ///< [J S, D]
    Bound* slacks_;
    double* new_scales_;
    double error_count_ = 0;
    Bound reach_; ///< Its root.
};

} // namespace math_engine::certified
