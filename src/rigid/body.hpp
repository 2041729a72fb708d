// The 13 numbers of a rigid body that a step integrates, over any scalar.
#pragma once

#include "dynamics/norm.hpp"
#include "motion/state.hpp"
#include "numeric/rotation.hpp"

namespace math_engine {

template <class T>
struct Body {
    Vec3<T> position;
    Vec3<T> velocity;
    Quaternion<T> orientation;
    Vec3<T> spin;
};

template <class T>
struct Accelerations {
    Vec3<T> linear;
    Vec3<T> angular;
};

template <class T>
inline Body<T> operator+(const Body<T>& a, const Body<T>& b) {
    return {a.position + b.position, a.velocity + b.velocity, a.orientation + b.orientation,
            a.spin + b.spin};
}

template <class T>
inline Body<T> operator*(double factor, const Body<T>& body) {
    return {factor * body.position, factor * body.velocity, factor * body.orientation,
            factor * body.spin};
}

/// The rate of change of each number. The orientation need not be of unit length.
template <class T>
inline Body<T> slope(const Body<T>& body, const Accelerations<T>& accelerations) {
    return {body.velocity, accelerations.linear, orientation_rate(body.spin, body.orientation),
            accelerations.angular};
}

template <class T>
inline Body<T> normalized(const Body<T>& body) {
    return {body.position, body.velocity, normalized(body.orientation), body.spin};
}

template <class T>
inline auto squared_norm(const Body<T>& body) {
    return (dot(body.position, body.position) + dot(body.velocity, body.velocity)) +
           (dot(body.spin, body.spin) + squared_norm(body.orientation));
}

template <class T>
inline double norm_of(const Body<T>& body) {
    return euclidean_norm(squared_norm(body),
                          [&](double scale) { return squared_norm(scale * body); });
}

inline bool is_finite(const Accelerations<double>& accelerations) {
    return all_finite(to_abi(accelerations.linear), to_abi(accelerations.angular));
}

inline Body<double> body_of(const State& state) {
    return {from_abi(state.position_m), from_abi(state.linear_velocity_mps),
            from_abi(state.orientation), from_abi(state.angular_velocity_radps)};
}

inline Accelerations<double> accelerations_of(const State& state) {
    return {from_abi(state.linear_acceleration_mps2), from_abi(state.angular_acceleration_radps2)};
}

/// What has just been written, one double at a time: a load that spans two stores would stall.
template <class Vector>
inline Vec3<double> read_back(const Vector& v) {
    const volatile Vector& written = v;
    return {written.x, written.y, written.z};
}

inline Accelerations<double> read_back(const Accelerations<double>& accelerations) {
    return {read_back(accelerations.linear), read_back(accelerations.angular)};
}

inline void assign(State& state, const Body<double>& body) {
    state.position_m = to_abi(body.position);
    state.linear_velocity_mps = to_abi(body.velocity);
    state.orientation = to_abi(body.orientation);
    state.angular_velocity_radps = to_abi(body.spin);
}

inline void assign(State& state, const Accelerations<double>& accelerations) {
    state.linear_acceleration_mps2 = to_abi(accelerations.linear);
    state.angular_acceleration_radps2 = to_abi(accelerations.angular);
}

/// Writes all but the body. In place, since compilers build a fresh state with a slow `rep stos`
/// and then stall on copying it.
inline void prepare(State& state, std::uint64_t frame_id,
                    const Accelerations<double>& accelerations) {
    state.struct_size = sizeof state;
    state.struct_version = MATH_ENGINE_MOTION_STATE_F64_VERSION_1;
    state.unit_system = MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1;
    state.reserved0 = 0;
    state.frame_id = frame_id;
    assign(state, accelerations);
    state.reserved[0] = state.reserved[1] = 0;
}

} // namespace math_engine
