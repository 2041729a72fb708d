// The direction in which one vector leans away from another, as lift and encirclement need it.
#pragma once

#include "numeric/absolute.hpp"

#include <utility>

namespace math_engine {

/// τ: the sine below which two vectors count as parallel. Under 2^-40, rounding would decide.
template <class W>
inline W least_sine(const W& zero_tolerance) {
    return max(zero_tolerance, W(0x1p-40));
}

/// The part of `other` across `axis`. Cross products find it with a loss of 1/sine, where
/// subtracting a projection would lose the same and need a division first.
template <class T>
class Across {
  public:
    Across(const Vec3<Exact<T>>& axis, const Vec3<Exact<T>>& other)
        : axis_(axis), normal_(cross(axis, other)), squared_normal_(dot(normal_, normal_)) {}

    /// Whether |axis × other|² is above `squared_threshold`. For a threshold of least_sine or more
    /// the first test follows from the second, but it is what the bound's proof relies on.
    [[nodiscard]] auto exceeds(const Word<T>& squared_threshold) const {
        return is_clear_of_zero(squared_normal_) &&
               squared_threshold < leading(squared_normal_.value);
    }

    /// A vector along that part, as long as the axis. Only after `exceeds`.
    [[nodiscard]] auto with_length_of_axis() const {
        return inverse_root(squared_normal_) * cross(normal_, axis_);
    }

  private:
    using Normal = Vec3<Absolute<T, 2 * one_rounding>>;

    Vec3<Exact<T>> axis_;
    Normal normal_;
    decltype(dot(std::declval<Normal>(), std::declval<Normal>())) squared_normal_;
};

} // namespace math_engine
