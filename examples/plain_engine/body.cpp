#include "body.hpp"

namespace plain {
namespace {

math_engine_vec3_f64_t vector_at(const Components& y, std::size_t first) {
    return {y[first], y[first + 1], y[first + 2]};
}

void set_vector(Components& y, std::size_t first, const math_engine_vec3_f64_t& v) {
    set_part<3>(y, first, {v.x, v.y, v.z});
}

long double orientation_length(const Components& y) {
    long double squares = 0;
    for (const long double value : part<4>(y, orientation)) {
        squares += value * value;
    }
    return std::sqrt(squares);
}

State placed(State state, const Components& y) {
    const Quaternion q = part<4>(normalised(y), orientation);
    state.position_m = vector_at(y, position);
    state.linear_velocity_mps = vector_at(y, velocity);
    state.orientation = {q[0], q[1], q[2], q[3]};
    state.angular_velocity_radps = vector_at(y, spin);
    return state;
}

} // namespace

Components moved(Components y, double h, const Components& rate) {
    for (std::size_t i = 0; i < y.size(); ++i) {
        y[i] += h * rate[i];
    }
    return y;
}

Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    return {a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
            a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
            a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
            a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0]};
}

Quaternion rotation(const Triple& axis, double radians) {
    const double sine = std::sin(radians / 2);
    return {std::cos(radians / 2), sine * axis[0], sine * axis[1], sine * axis[2]};
}

double length(const Triple& v) {
    return std::hypot(std::hypot(v[0], v[1]), v[2]);
}

Triple direction(const Triple& v) {
    const double size = length(v);
    return std::isnormal(size) ? Triple{v[0] / size, v[1] / size, v[2] / size} : Triple{};
}

bool is_usable(const Components& y) {
    return all_finite(y) && orientation_length(y) > 0;
}

Components normalised(Components y) {
    const long double size = orientation_length(y);
    for (std::size_t i = orientation; i < spin; ++i) {
        y[i] = static_cast<double>(y[i] / size);
    }
    return y;
}

Components components_of(const State& state) {
    const math_engine_quat_f64_t& q = state.orientation;
    Components y{};
    set_vector(y, position, state.position_m);
    set_vector(y, velocity, state.linear_velocity_mps);
    set_part<4>(y, orientation, {q.w, q.x, q.y, q.z});
    set_vector(y, spin, state.angular_velocity_radps);
    return y;
}

Components derivative(const Components& y, Components accelerations) {
    const Quaternion half_spin{0, y[spin] / 2, y[spin + 1] / 2, y[spin + 2] / 2};
    set_part(accelerations, position, part<3>(y, velocity));
    set_part(accelerations, orientation, half_spin * part<4>(y, orientation));
    return accelerations;
}

Status Body::evaluate(double time, const Components& y, Components& out_accelerations) {
    const State shown = placed(state, y);
    math_engine_vec3_f64_t linear{NAN, NAN, NAN};
    math_engine_vec3_f64_t angular{NAN, NAN, NAN};
    TRY(step.evaluate(acceleration, time, &shown, user_data, &linear, &angular));
    out_accelerations = {};
    set_vector(out_accelerations, velocity, linear);
    set_vector(out_accelerations, spin, angular);
    return ok;
}

Status Body::evaluate_or_fail(double time, const Components& y, Components& out_accelerations) {
    TRY(require(is_usable(y), MATH_ENGINE_STATUS_OVERFLOW, "expected every stage to be finite"));
    TRY(evaluate(time, y, out_accelerations));
    REQUIRE(all_finite(out_accelerations), NON_FINITE);
    return ok;
}

Status Body::accept(const Components& y, const Components& accelerations) {
    TRY(require(is_usable(y), MATH_ENGINE_STATUS_OVERFLOW, "expected out_state to be finite"));
    state = placed(state, y);
    state.linear_acceleration_mps2 = vector_at(accelerations, velocity);
    state.angular_acceleration_radps2 = vector_at(accelerations, spin);
    return ok;
}

} // namespace plain
