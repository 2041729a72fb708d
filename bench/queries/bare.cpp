#include "bench/queries/bare.hpp"

#include "reference/vector.hpp"

namespace bench {
namespace {

using V = reference::Vector<double>;

math_engine_vec3_f64_t to_abi(const V& v) {
    return {v.x, v.y, v.z};
}

} // namespace

void bare_linear(const math_engine_motion_state_f64_t& state, double t,
                 math_engine_motion_state_f64_t& out) {
    const V p = V::from(state.position_m);
    const V v = V::from(state.linear_velocity_mps);
    const V a = V::from(state.linear_acceleration_mps2);
    out = state;
    out.position_m = to_abi(p + t * v + (0.5 * t * t) * a);
    out.linear_velocity_mps = to_abi(v + t * a);
}

void bare_aerodynamic_load(const math_engine_aerodynamic_input_f64_t& input,
                           math_engine_motion_model_result_f64_t& out) {
    const V v = V::from(input.relative_flow_velocity_mps);
    const V r = V::from(input.lift_reference_direction);
    const double speed_squared = dot(v, v);
    const double density_area = input.fluid_density_kg_per_m3 * input.reference_area_m2;
    const double drag = 0.5 * density_area * input.drag_coefficient * speed_squared;
    const double lift = 0.5 * density_area * input.lift_coefficient * speed_squared;
    const V across = r - (dot(r, v) / speed_squared) * v;
    const V magnus = (density_area * input.characteristic_length_m * input.magnus_coefficient) *
                     cross(V::from(input.spin_radps), v);
    const V force = magnus + (lift / norm(across)) * across - (drag / std::sqrt(speed_squared)) * v;
    out.secondary_vector = to_abi((1 / input.mass_kg) * force);
    out.vector_value = to_abi(force);
    out.tertiary_vector = to_abi(magnus);
    out.scalar_value = drag;
    out.secondary_value = lift;
}

} // namespace bench
