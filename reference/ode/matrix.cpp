#include "reference/ode/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reference::ode {

double Matrix::factor() {
    Matrix& a = *this;
    pivots_.assign(size_, 0);
    row_ends_.assign(size_, 0);
    column_ends_.assign(size_, 0);
    for (std::size_t i = 0; i < size_; ++i) {
        for (std::size_t j = 0; j < size_; ++j) {
            if (a(i, j) != 0) {
                row_ends_[i] = j + 1;
                column_ends_[j] = i + 1;
            }
        }
    }
    auto count = static_cast<double>(size_ * size_);
    for (std::size_t k = 0, bottom = 0; k < size_; ++k) {
        column_ends_[k] = bottom = std::max(bottom, column_ends_[k]);
        std::size_t pivot = k;
        for (std::size_t i = k + 1; i < bottom; ++i) {
            pivot = std::abs(a(i, k)) > std::abs(a(pivot, k)) ? i : pivot;
        }
        pivots_[k] = pivot;
        for (std::size_t j = k; j < std::max(row_ends_[k], row_ends_[pivot]); ++j) {
            std::swap(a(k, j), a(pivot, j));
        }
        std::swap(row_ends_[k], row_ends_[pivot]);
        const std::size_t end = std::max(row_ends_[k], k);
        const Entry* top = &a(k, 0);
        for (std::size_t i = k + 1; i < bottom; ++i) {
            if (Entry* row = &a(i, 0); row[k] != 0) {
                const Entry multiplier = row[k] /= top[k];
                for (std::size_t j = k + 1; j < end; ++j) {
                    row[j] -= multiplier * top[j];
                }
                row_ends_[i] = std::max(row_ends_[i], end);
                count += static_cast<double>(end - k);
            }
        }
    }
    return count;
}

void Matrix::solve(std::span<Entry> right_side) const {
    const Matrix& a = *this;
    const std::span<Entry> x = right_side;
    for (std::size_t k = 0; k < size_; ++k) {
        std::swap(x[k], x[pivots_[k]]);
        for (std::size_t i = k + 1; i < column_ends_[k]; ++i) {
            x[i] -= a(i, k) * x[k];
        }
    }
    for (std::size_t k = size_; k-- > 0;) {
        for (std::size_t j = k + 1; j < row_ends_[k]; ++j) {
            x[k] -= a(k, j) * x[j];
        }
        x[k] /= a(k, k);
    }
}

Matrix::Entry Matrix::norm() const {
    Entry sum = 0;
    for (const Entry entry : entries_) {
        sum += std::abs(entry);
    }
    return sum;
}

// The exponential of 16 times the matrix, by squaring. It is held less the identity, which would
// swallow the slow modes at the start.
Matrix::Entry Matrix::growth_rate(double& count) const {
    constexpr int longer = 4;
    if (!std::isfinite(norm())) {
        return HUGE_VALL;
    }
    const int halvings = 10 + std::ilogb(std::max<Entry>(norm(), 1));
    Matrix e = *this;
    for (Entry& entry : e.entries_) {
        entry = std::ldexp(entry, -halvings);
    }
    for (int squarings = 0; squarings < halvings + longer; ++squarings) {
        Matrix next = e;
        for (std::size_t i = 0; i < size_; ++i) {
            for (std::size_t k = 0; k < size_; ++k) {
                next(i, k) += e(i, k);
                for (std::size_t j = 0; e(i, k) != 0 && j < size_; ++j) {
                    next(i, j) += e(i, k) * e(k, j);
                }
            }
        }
        e = std::move(next);
        count += static_cast<double>(size_ * size_ * size_);
        if (e.norm() > 1e300L) {
            return HUGE_VALL;
        }
    }
    return std::ldexp(std::log1p(e.norm()), -longer);
}

} // namespace reference::ode
