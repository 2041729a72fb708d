#include "bench/integrators/rods.hpp"

#include "reference/dynamics/rotation.hpp"

// The block callbacks are vectorised as widely as the engine's own stages.
#if defined(__clang__)
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif
#if defined(__x86_64__) && !defined(__clang__)
#define VECTORISED [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define VECTORISED [[gnu::flatten]]
#endif

namespace bench {
namespace {

using Vector = reference::Vector<double>;
using Quaternion = reference::Quaternion<double>;
using Vectors = math_engine_batch_vec3_f64_t;

constexpr double gravity = -9.81;

Vector gyroscopic(const Quaternion& q, const Vector& spin) {
    constexpr double a = rod_inertia.xx, b = rod_inertia.yy, c = rod_inertia.zz;
    const Vector w = rotate(conjugate(q), spin);
    return rotate(
        q, Vector{(b - c) / a * w.y * w.z, (c - a) / b * w.z * w.x, (a - b) / c * w.x * w.y});
}

VECTORISED void fill_weights(std::size_t count, double mass, Vectors f, Vectors t) {
    INDEPENDENT
    for (std::size_t i = 0; i < count; ++i) {
        f.x[i] = f.y[i] = t.x[i] = t.y[i] = t.z[i] = 0;
        f.z[i] = mass * gravity;
    }
}

VECTORISED void fill_accelerations(std::size_t count, math_engine_batch_const_quat_f64_t q,
                                   math_engine_batch_const_vec3_f64_t w, Vectors linear,
                                   Vectors angular) {
    INDEPENDENT
    for (std::size_t i = 0; i < count; ++i) {
        const Vector alpha =
            gyroscopic({q.w[i], {q.x[i], q.y[i], q.z[i]}}, {w.x[i], w.y[i], w.z[i]});
        linear.x[i] = linear.y[i] = 0;
        linear.z[i] = gravity;
        angular.x[i] = alpha.x;
        angular.y[i] = alpha.y;
        angular.z[i] = alpha.z;
    }
}

} // namespace

math_engine_status_t weight(double, const math_engine_motion_state_f64_t*,
                            const math_engine_mass_properties_f64_t* properties, void*,
                            math_engine_vec3_f64_t* force, math_engine_vec3_f64_t* torque) {
    *force = {0, 0, properties->mass_kg * gravity};
    *torque = {0, 0, 0};
    return MATH_ENGINE_STATUS_OK;
}

math_engine_status_t weights(double, const math_engine_batch_block_f64_t* block,
                             const math_engine_batch_mass_properties_f64_t* properties, void*,
                             const Vectors* force, const Vectors* torque, math_engine_status_t*) {
    fill_weights(block->count, properties->shared->mass_kg, *force, *torque);
    return MATH_ENGINE_STATUS_OK;
}

[[gnu::flatten]] math_engine_status_t falling_rod(double,
                                                  const math_engine_motion_state_f64_t* state,
                                                  void*, math_engine_vec3_f64_t* linear,
                                                  math_engine_vec3_f64_t* angular) {
    const Vector alpha = gyroscopic(Quaternion::from(state->orientation),
                                    Vector::from(state->angular_velocity_radps));
    *linear = {0, 0, gravity};
    *angular = {alpha.x, alpha.y, alpha.z};
    return MATH_ENGINE_STATUS_OK;
}

math_engine_status_t falling_rods(double, const math_engine_batch_block_f64_t* block, void*,
                                  const Vectors* linear, const Vectors* angular,
                                  math_engine_status_t*) {
    fill_accelerations(block->count, block->orientation, block->angular_velocity_radps, *linear,
                       *angular);
    return MATH_ENGINE_STATUS_OK;
}

} // namespace bench
