#include "certified/ellipsoid.hpp"

#include <algorithm>

namespace math_engine::certified {
namespace {

double dot(const double* a, const double* b, std::size_t count) {
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        sum += a[i] * b[i];
    }
    return sum;
}

} // namespace

using math_engine::sqrt;

Ellipsoid::Ellipsoid(std::size_t state_count, Allotment& memory)
    : count_(state_count), scales_(memory.take(count_)),
      correlations_(memory.take(count_ * count_)), new_scales_(memory.take(count_)),
      product_(memory.take(count_ * count_)) {}

void Ellipsoid::clear() {
    std::fill_n(scales_, count_, 0);
    std::fill_n(correlations_, count_ * count_, 0);
}

/// Turns weights a into a S / scale, whose sizes add up to at most 1 but for rounding. Returns that
/// scale, which is above `least`.
double Ellipsoid::normalise(double* weights, double least) const {
    double scale = least + least_radius;
    for (std::size_t j = 0; j < count_; ++j) {
        scale += abs(weights[j] *= scales_[j]);
    }
    for (std::size_t j = 0; j < count_; ++j) {
        weights[j] /= scale;
    }
    return scale;
}

/// Of an element of A C A' + diag(error^2), for such rows A, as it is stored in the end. It counts
/// 2n roundings in the products, 4 in A, 6 in the diagonal's sum and 6 in the new C and S. The last
/// twelve are of numbers up to 2, and the spare ones cover underflow and all higher orders.
double Ellipsoid::element_error() const {
    return (2 * static_cast<double>(count_) + 32) * unit_roundoff;
}

void Ellipsoid::map(double* jacobian, const double* errors) {
    const std::size_t n = count_;
    for (std::size_t i = 0; i < n; ++i) {
        new_scales_[i] = normalise(jacobian + i * n, errors[i]);
        for (std::size_t j = 0; j < n; ++j) {
            product_[i * n + j] = dot(jacobian + i * n, correlations_ + j * n, n);
        }
    }
    // A symmetric matrix whose elements are within e of 0 is within n e of it as a quadratic form.
    const double margin = static_cast<double>(n) * element_error();
    double* const roots = scales_;
    for (std::size_t i = 0; i < n; ++i) {
        const double error = errors[i] / new_scales_[i];
        const double diagonal = dot(product_ + i * n, jacobian + i * n, n) + error * error + margin;
        roots[i] = sqrt(diagonal) * upward;
        for (std::size_t j = 0; j <= i; ++j) {
            const double element = j == i ? diagonal : dot(product_ + i * n, jacobian + j * n, n);
            correlations_[i * n + j] = correlations_[j * n + i] = element / (roots[i] * roots[j]);
        }
    }
    for (std::size_t i = 0; i < n; ++i) {
        scales_[i] = roots[i] * new_scales_[i];
    }
    error_count_ += static_cast<double>(n);
    reach_ = {sqrt(error_count_) * upward};
}

Bound Ellipsoid::extent_along(double* weights) const {
    const double scale = normalise(weights, 0);
    double square = 0;
    for (std::size_t j = 0; j < count_; ++j) {
        square += weights[j] * dot(weights, correlations_ + j * count_, count_);
    }
    return reach_ * Bound{scale} * Bound{sqrt(square + element_error()) * upward};
}

} // namespace math_engine::certified
