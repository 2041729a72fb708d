// A square matrix in hardware precision. It only steers an iteration or a choice of step, so its
// rounding does not reach a result.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace reference::ode {

class Matrix {
  public:
    using Entry = long double;

    explicit Matrix(std::size_t size = 0) : size_(size), entries_(size * size) {}

    Entry& operator()(std::size_t i, std::size_t j) { return entries_[i * size_ + j]; }
    Entry operator()(std::size_t i, std::size_t j) const { return entries_[i * size_ + j]; }

    /// Gaussian elimination with partial pivoting, which passes over the zeros outside a band.
    /// Returns its count of multiplications. A singular matrix gives solutions that are not finite.
    double factor();
    void solve(std::span<Entry> right_side) const;

    /// About the largest real part of an eigenvalue, from the norm of the exponential. An
    /// eigenvalue i w counts as |w| / 2000 at most. Adds its multiplications to `count`.
    Entry growth_rate(double& count) const;

  private:
    Entry norm() const;

    std::size_t size_;
    std::vector<Entry> entries_;
    std::vector<std::size_t> pivots_;
    std::vector<std::size_t> row_ends_;    ///< One past the last entry that is not 0.
    std::vector<std::size_t> column_ends_; ///< The same for the multipliers.
};

} // namespace reference::ode
