// Principal moments and axes by Jacobi's method, which finds a thin body's small moment as
// accurately as the tensor's entries define it (Demmel and Veselic, 1992).
#include "inertial/mass.hpp"

#include "core/traps.hpp"

#include <utility>

namespace math_engine::inertial {
namespace {

/// A symmetric tensor in axes that turn until it is diagonal. A turn about axis k mixes the two
/// axes that follow it cyclically.
struct Tensor {
    double diagonal[3];
    double across[3]; ///< Entry k lies in the row and column of the other two axes.
    Quaternion<double> axes{1, 0, 0, 0};

    void turn_axes(int k, double half_tangent) {
        double v[3] = {};
        v[k] = half_tangent;
        axes = product(axes, Quaternion<double>{1, v[0], v[1], v[2]});
    }

    void annihilate(int k) {
        if (across[k] == 0) {
            return;
        }
        const int i = (k + 1) % 3;
        const int j = (k + 2) % 3;
        const double cotangent =
            0.5 * (diagonal[i] - diagonal[j]) / across[k]; // Of twice the turn.
        const double tangent =
            (cotangent < 0 ? -1 : 1) / (abs(cotangent) + sqrt(cotangent * cotangent + 1));
        const double cos = 1 / sqrt(tangent * tangent + 1);
        const double sin = tangent * cos;
        diagonal[i] += tangent * across[k];
        diagonal[j] -= tangent * across[k];
        across[k] = 0;
        const double with_i = across[j];
        across[j] = cos * with_i + sin * across[i];
        across[i] = cos * across[i] - sin * with_i;
        turn_axes(k, sin / (1 + cos));
    }

    /// By a quarter turn about the third axis, once the tensor is diagonal.
    void order(int first, int second) {
        if (diagonal[second] < diagonal[first]) {
            std::swap(diagonal[first], diagonal[second]);
            turn_axes(3 - first - second, 1);
        }
    }
};

/// Convergence is quadratic, and five sweeps reach rounding.
constexpr int sweeps = 8;

} // namespace

Status explain_bad_mass(const AbiMass& properties) {
    MATH_ENGINE_TRY(check_positive<"properties.mass_kg">(properties.mass_kg));
    MATH_ENGINE_TRY(
        check_finite<"properties.principal_moments_kg_m2">(properties.principal_moments_kg_m2));
    MATH_ENGINE_TRY(check_finite<"properties.principal_axes">(properties.principal_axes));
    MATH_ENGINE_REQUIRE(are_ascending(from_abi(properties.principal_moments_kg_m2)),
                        INVALID_ARGUMENT,
                        "properties.principal_moments_kg_m2 must be positive and ascending; see "
                        "math_engine_mass_properties_f64_from_tensor");
    return fail(MATH_ENGINE_STATUS_INVALID_ARGUMENT,
                "properties.principal_axes must have unit length within 1e-6");
}

} // namespace math_engine::inertial

using namespace math_engine;
using namespace math_engine::inertial;

Status math_engine_mass_properties_f64_from_tensor(double mass_kg,
                                                   const math_engine_inertia_f64_t* inertia_kg_m2,
                                                   AbiMass* out_properties) {
    const SuspendedTraps traps;
    MATH_ENGINE_TRY(check_positive<"mass_kg">(mass_kg));
    MATH_ENGINE_TRY(check_pointer<"inertia_kg_m2">(inertia_kg_m2));
    MATH_ENGINE_TRY(check_pointer<"out_properties">(out_properties));
    const auto [xx, yy, zz, xy, xz, yz] = *inertia_kg_m2;
    MATH_ENGINE_REQUIRE(all_finite(xx, yy, zz, xy, xz, yz), NON_FINITE,
                        "inertia_kg_m2 must be finite");

    Tensor tensor{{xx, yy, zz}, {yz, xz, xy}};
    for (int turn = 0; turn < 3 * sweeps; ++turn) {
        tensor.annihilate(turn % 3);
    }
    tensor.order(0, 1);
    tensor.order(1, 2);
    tensor.order(0, 1);
    const auto [least, middle, most] = tensor.diagonal;
    MATH_ENGINE_REQUIRE(least > 0, INVALID_ARGUMENT, "inertia_kg_m2 must be positive definite");
    MATH_ENGINE_REQUIRE(all_finite(middle, most), OVERFLOW,
                        "a principal moment of inertia_kg_m2 overflows");

    *out_properties = versioned<AbiMass>();
    out_properties->mass_kg = mass_kg;
    out_properties->principal_moments_kg_m2 = {least, middle, most};
    out_properties->principal_axes = to_abi(normalized(tensor.axes));
    return ok;
}
