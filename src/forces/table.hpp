// The bilinear interpolation of a table of coefficients: its arithmetic over any scalar, and the
// whole lookup over any lanes. The single call's lookup, with its messages, is in coefficients.cpp.
#pragma once

#include <math_engine/math_engine_forces.h>

#include "forces/projectile.hpp"

#include <span>

namespace math_engine::forces {

using Table = math_engine_aerodynamic_table_f64_t;
using Axis = std::span<const double>;

/// Every call checks the whole of an axis that is no longer than this, and a spread of any other.
inline constexpr std::size_t most_checked_points = 64;

/// `axis` is the direction of the spin. DBL_MAX where the ratio would overflow.
template <class T>
inline T spin_ratio_of(const T& length, const Vec3<T>& spin, const Vec3<T>& axis, const T& speed) {
    const T ratio = length * dot(spin, axis) / speed;
    return select(ratio < DBL_MAX, ratio, T(DBL_MAX));
}

/// The last point that does not exceed `value`, or else the first. Even on an axis that is out of
/// order, the next point is not at or below `value`.
inline std::size_t point_below(Axis points, double value) {
    std::size_t below = 0;
    for (std::size_t above = points.size(); above - below > 1;) {
        const std::size_t middle = (below + above) / 2;
        const bool reached = points[middle] <= value;
        below = reached ? middle : below;
        above = reached ? above : middle;
    }
    return below;
}

template <class T>
inline Coefficients<T> add_weighted(const Coefficients<T>& sum, const T& weight,
                                    const Coefficients<T>& entry) {
    return {sum.drag + weight * entry.drag, sum.lift + weight * entry.lift,
            sum.magnus + weight * entry.magnus};
}

/// Lane i is `number(i)`.
template <class L, class Number>
inline L gather(Number number) {
    double numbers[L::width];
    for (std::size_t lane = 0; lane < L::width; ++lane) {
        numbers[lane] = number(lane);
    }
    return L::load(numbers);
}

/// The two points of an axis that each lane's value lies between. Beyond an end both are that end.
template <class L>
struct Bracket {
    std::size_t indices[2][L::width];
    L weights[2];
    L lower, upper;

    Bracket(Axis points, const L& value) {
        double reached[L::width];
        count_reached(points, value).store(reached);
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            const auto count = static_cast<std::size_t>(static_cast<std::int32_t>(reached[lane]));
            indices[0][lane] = count - (count != 0 ? 1 : 0);
            indices[1][lane] = count - (count == points.size() ? 1 : 0);
        }
        lower = gather<L>([&](std::size_t lane) { return points[indices[0][lane]]; });
        upper = gather<L>([&](std::size_t lane) { return points[indices[1][lane]]; });
        weights[1] = select(lower < upper, (value - lower) / (upper - lower), L(0.0));
        weights[0] = 1.0 - weights[1];
    }

    [[nodiscard]] auto is_valid() const { return 0.0 <= lower && upper <= DBL_MAX; }

  private:
    /// Up to here, comparing all lanes with each point is quicker than a search for each lane.
    static constexpr std::size_t longest_scan = 32;
    static_assert(longest_scan <= most_checked_points, "a scan needs the points to be in order");

    /// How many points do not exceed the value.
    static L count_reached(Axis points, const L& value) {
        if (points.size() <= longest_scan) {
            L count = 0.0;
            for (const double point : points) {
                count = count + select(point <= value, L(1.0), L(0.0));
            }
            return count;
        }
        double values[L::width];
        value.store(values);
        return gather<L>([&](std::size_t lane) {
            const std::size_t below = point_below(points, values[lane]);
            return static_cast<double>(below + (points[below] <= values[lane] ? 1 : 0));
        });
    }
};

/// `find_coefficients` for a table that `check_coefficients` has passed. `inout` starts as the
/// constants, which a lane keeps at zero speed. Returns the lanes that now have the single call's
/// bits. The rest, among them all that it fails, are for the single call to decide. No speed or
/// ratio, however invalid, leads outside the table.
template <class L>
inline auto look_up(const Table& table, const L& speed, const L& spin_ratio,
                    Coefficients<L>& inout) {
    const Bracket<L> rows({table.airspeeds_mps, table.airspeed_count}, speed);
    const Bracket<L> columns({table.spin_ratios, table.spin_ratio_count}, spin_ratio);
    auto valid = rows.is_valid() && columns.is_valid();
    Coefficients<L> sum{0.0, 0.0, 0.0};
    for (std::size_t row = 0; row < 2; ++row) {
        for (std::size_t column = 0; column < 2; ++column) {
            const auto at = [&](std::size_t lane) -> const auto& {
                return table.coefficients[rows.indices[row][lane] * table.spin_ratio_count +
                                          columns.indices[column][lane]];
            };
            const Coefficients<L> entry{
                gather<L>([&](std::size_t lane) { return at(lane).drag; }),
                gather<L>([&](std::size_t lane) { return at(lane).lift; }),
                gather<L>([&](std::size_t lane) { return at(lane).magnus; })};
            valid = valid && 0.0 <= entry.drag && 0.0 <= entry.lift;
            sum = add_weighted(sum, rows.weights[row] * columns.weights[column], entry);
        }
    }
    const auto moves = speed > 0.0;
    inout = {select(moves, sum.drag, inout.drag), select(moves, sum.lift, inout.lift),
             select(moves, sum.magnus, inout.magnus)};
    // An entry that is not finite shows in the sum, whatever its weight.
    return valid && 0.0 * speed * sum.drag * sum.lift * sum.magnus == 0.0;
}

/// `projectile_accelerations` with the coefficients of a table. Returns what `look_up` does.
template <class L>
inline auto tabulated_accelerations(const Table& table, const Projectile<L>& p,
                                    Coefficients<L> coefficients, const Vec3<L>& flow,
                                    const L& speed, const Vec3<L>& spin, Accelerations<L>& out) {
    Vec3<L> axis = direction_of(spin);
    const L spin_ratio = spin_ratio_of(p.length, spin, axis, speed);
    // Needed or not, so that its divisions run while the lookup waits for its own.
    Vec3<L> upward = lift_direction(p.lift_reference, flow, [&] { return axis; });
    const auto found = look_up(table, speed, spin_ratio, coefficients);
    out = projectile_accelerations(p, coefficients, flow, speed, spin, [&] { return upward; });
    return found;
}

} // namespace math_engine::forces
