#include "forces/coefficients.hpp"

#include "dynamics/budget.hpp"
#include "forces/table.hpp"

#include <array>

namespace math_engine::forces {
namespace {

using Entry = math_engine_aerodynamic_coefficients_f64_t;

constexpr std::size_t longest_axis = 65536;
constexpr Text table_name = "projectile.coefficients_table";

template <Text Name>
Status check_entry(const Entry& entry) {
    MATH_ENGINE_TRY(check_not_negative<Name + ".drag">(entry.drag));
    MATH_ENGINE_TRY(check_not_negative<Name + ".lift">(entry.lift));
    return check_finite<Name + ".magnus">(entry.magnus);
}

template <Text Name, Text CountName>
Status check_axis(const double* points, std::size_t count, std::size_t most_checked) {
    MATH_ENGINE_REQUIRE(count != 0 && count <= longest_axis, INVALID_SIZE,
                        message<CountName + " must be from 1 to 65536">);
    MATH_ENGINE_TRY(check_pointer<Name>(points));
    MATH_ENGINE_TRY(check_not_negative<Name>(points[0]));
    const std::size_t stride = 1 + (count - 1) / most_checked;
    for (std::size_t i = stride; i < count; i += stride) {
        MATH_ENGINE_TRY(check_range<Name, "be strictly increasing">(
            points[i], points[i] > points[i - stride] && points[i] <= DBL_MAX));
    }
    return ok;
}

Status check_axes(const Table& table, std::size_t most_checked) {
    MATH_ENGINE_TRY(check_axis<table_name + ".airspeeds_mps", table_name + ".airspeed_count">(
        table.airspeeds_mps, table.airspeed_count, most_checked));
    MATH_ENGINE_TRY(check_axis<table_name + ".spin_ratios", table_name + ".spin_ratio_count">(
        table.spin_ratios, table.spin_ratio_count, most_checked));
    return ok;
}

/// One of the two points of an axis that a value lies between.
struct Neighbour {
    std::size_t index;
    double weight;
};

using Neighbours = std::array<Neighbour, 2>;

/// Checks the points that it uses, since a long axis has been checked only in part.
template <Text Name>
Status locate(Axis points, double value, Neighbours& out) {
    const std::size_t below = point_below(points, value);
    MATH_ENGINE_TRY(check_not_negative<Name>(points[below]));
    if (value < points[below] || below + 1 == points.size()) {
        out = {{{below, 1}, {below, 0}}};
        return ok;
    }
    MATH_ENGINE_TRY(check_finite<Name>(points[below + 1]));
    const double fraction = (value - points[below]) / (points[below + 1] - points[below]);
    out = {{{below, 1 - fraction}, {below + 1, fraction}}};
    return ok;
}

Status interpolate(const Table& table, double speed, double spin_ratio, Coefficients<double>& out) {
    Neighbours rows;
    Neighbours columns;
    MATH_ENGINE_TRY(locate<table_name + ".airspeeds_mps">(
        {table.airspeeds_mps, table.airspeed_count}, speed, rows));
    MATH_ENGINE_TRY(locate<table_name + ".spin_ratios">({table.spin_ratios, table.spin_ratio_count},
                                                        spin_ratio, columns));
    out = {};
    for (const Neighbour& row : rows) {
        for (const Neighbour& column : columns) {
            const Entry& entry =
                table.coefficients[row.index * table.spin_ratio_count + column.index];
            MATH_ENGINE_TRY(check_entry<table_name + ".coefficients">(entry));
            out = add_weighted(out, row.weight * column.weight,
                               {entry.drag, entry.lift, entry.magnus});
        }
    }
    return ok;
}

} // namespace

Status check_coefficients(const AbiProjectile& projectile) {
    MATH_ENGINE_TRY(check_entry<"projectile.coefficients">(projectile.coefficients));
    const Table* const table = projectile.coefficients_table;
    if (table == nullptr) {
        return ok;
    }
    MATH_ENGINE_REQUIRE(projectile.coefficients_callback == nullptr, INVALID_ARGUMENT,
                        "projectile.coefficients_callback must be NULL when there is a "
                        "projectile.coefficients_table");
    MATH_ENGINE_TRY(check_axes(*table, most_checked_points));
    return check_pointer<table_name + ".coefficients">(table->coefficients);
}

Status check_table_entries(const Table& table) {
    MATH_ENGINE_TRY(check_axes(table, longest_axis));
    for (std::size_t i = 0; i < table.airspeed_count * table.spin_ratio_count; ++i) {
        MATH_ENGINE_TRY(check_entry<table_name + ".coefficients">(table.coefficients[i]));
    }
    return ok;
}

Status find_coefficients(const AbiProjectile& projectile, double speed, const Vec3<double>& spin,
                         HostTraps traps, Coefficients<double>& out) {
    const auto callback = projectile.coefficients_callback;
    Entry entry = projectile.coefficients;
    if ((projectile.coefficients_table != nullptr || callback != nullptr) && speed > 0) {
        MATH_ENGINE_REQUIRE(speed <= DBL_MAX, OVERFLOW, "the projectile's airspeed overflows");
        const double spin_ratio =
            spin_ratio_of(projectile.characteristic_length_m, spin, direction_of(spin), speed);
        if (callback == nullptr) {
            return interpolate(*projectile.coefficients_table, speed, spin_ratio, out);
        }
        entry = {unwritten, unwritten, unwritten};
        MATH_ENGINE_TRY(check_callback_status<"projectile.coefficients_callback">(
            traps.call(callback, speed, spin_ratio, projectile.coefficients_user_data, &entry)));
        MATH_ENGINE_TRY(check_entry<"projectile.coefficients_callback's out_coefficients">(entry));
    }
    out = {entry.drag, entry.lift, entry.magnus};
    return ok;
}

} // namespace math_engine::forces
