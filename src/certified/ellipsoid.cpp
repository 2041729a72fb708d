#include "certified/ellipsoid.hpp"

#include "numeric/lanes_dispatch.hpp"

#include <algorithm>

namespace math_engine::certified {
namespace {

/// An element below this is dropped, and the squares of the others cannot underflow.
constexpr double negligible = 0x1p-100;

/// At least the length of a vector of at most 2^12 elements, from the rounded sum of their squares.
double length_from(double square) {
    return math_engine::sqrt(square) * (1 + 0x1p-40) + negligible;
}

} // namespace

Ellipsoid::Ellipsoid(std::size_t state_count, Allotment& memory)
    : count_(state_count), scales_(memory.take(count_)), triangle_(memory.take(count_ * count_)),
      wide_(memory.take(2 * count_ * count_)), slacks_(memory.take<Bound>(count_)),
      new_scales_(memory.take(count_)) {}

void Ellipsoid::clear() {
    std::fill_n(scales_, count_, 0);
    std::fill_n(triangle_, count_ * count_, 0);
    std::fill_n(slacks_, count_, Bound{});
}

void Ellipsoid::map(double* jacobian, const double* errors) {
    const std::size_t n = count_;
    std::fill_n(wide_ + n * n, n * n, 0);
    for (std::size_t i = 0; i < n; ++i) {
        double* const weights = jacobian + i * n;
        const double error = (Bound{errors[i]} + slack_along(weights)).most;
        new_scales_[i] = normalise(weights, error);
        for (std::size_t column = 0; column < n; ++column) {
            wide_[column * n + i] = along(weights, column);
        }
        wide_[(n + i) * n + i] = error / new_scales_[i];
    }
    on_lanes(false, [&]<class>() { // For the compiler to vectorise.
        triangulate();
        return true;
    });

    error_count_ += static_cast<double>(n);
    reach_ = {math_engine::sqrt(error_count_) * upward};
    for (std::size_t i = 0; i < n; ++i) {
        double square = 0;
        for (std::size_t column = 0; column <= i; ++column) {
            square += wide_[column * n + i] * wide_[column * n + i];
        }
        const double length = length_from(square);
        for (std::size_t column = 0; column <= i; ++column) {
            triangle_[column * n + i] = wide_[column * n + i] / length;
        }
        scales_[i] = length * new_scales_[i];
        slacks_[i] = reach_ * row_error() * Bound{new_scales_[i]};
    }
}

Bound Ellipsoid::extent_along(double* weights) const {
    const Bound slack = slack_along(weights);
    const Bound scale{normalise(weights, 0)};
    double square = 0;
    for (std::size_t column = 0; column < count_; ++column) {
        const double element = along(weights, column);
        square += element * element;
    }
    return reach_ * (Bound{length_from(square)} + row_error()) * scale + slack;
}

Bound Ellipsoid::slack_along(const double* weights) const {
    Bound sum;
    for (std::size_t i = 0; i < count_; ++i) {
        sum = sum + Bound{abs(weights[i])} * slacks_[i];
    }
    return sum;
}

/// Makes them the weights of the triangle's rows over a scale, which it returns. Their sizes and
/// `least` over the scale add up to at most 1, but for rounding.
double Ellipsoid::normalise(double* weights, double least) const {
    double scale = least + least_radius;
    for (std::size_t i = 0; i < count_; ++i) {
        scale += abs(weights[i] *= scales_[i]);
    }
    for (std::size_t i = 0; i < count_; ++i) {
        weights[i] /= scale;
    }
    return scale;
}

double Ellipsoid::along(const double* weights, std::size_t column) const {
    double sum = 0;
    for (std::size_t i = column; i < count_; ++i) {
        sum += weights[i] * triangle_[column * count_ + i];
    }
    return sum;
}

/// By Givens rotations of the columns. Row i has n elements to the right of its diagonal.
void Ellipsoid::triangulate() {
    const std::size_t n = count_;
    for (std::size_t i = 0; i < n; ++i) {
        double* const kept = wide_ + i * n;
        for (double* other = kept + n; other <= kept + n * n; other += n) {
            if (abs(other[i]) > negligible) {
                const double length = math_engine::sqrt(kept[i] * kept[i] + other[i] * other[i]);
                const double cos = kept[i] / length;
                const double sin = other[i] / length;
                for (std::size_t row = i; row < n; ++row) {
                    const double turned = cos * kept[row] + sin * other[row];
                    other[row] = cos * other[row] - sin * kept[row];
                    kept[row] = turned;
                }
            }
        }
    }
}

/// How far a normalised row can be from its exact value, as a length. A rotation's cosine and sine
/// err by 3u and its products and sums by 2u, which moves a pair by at most 5 sqrt(2) u of its
/// length, and there are n^2 rotations. The product with the triangle adds (n + 2) u, and the new
/// scale 2u. The rest covers what is dropped, underflow, and all higher orders.
Bound Ellipsoid::row_error() const {
    const auto n = static_cast<double>(count_);
    return {(8 * n * n + n + 8) * unit_roundoff};
}

} // namespace math_engine::certified
