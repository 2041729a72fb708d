// Moves a body between a state and four Quads.
#pragma once

#include "numeric/packed.hpp"
#include "rigid/body.hpp"

#include <cstddef>

namespace math_engine {

template <class L>
using PackedBody = Body<Packed<L>>;

// A vector's Quad runs over into the x of the field after it.
static_assert(offsetof(State, linear_velocity_mps) == offsetof(State, position_m) + 24 &&
              offsetof(State, linear_acceleration_mps2) == offsetof(State, position_m) + 48 &&
              offsetof(State, angular_acceleration_radps2) ==
                  offsetof(State, angular_velocity_radps) + 24);

template <class L>
inline PackedBody<L> load_body(const State& state) {
    const auto load = [&](std::size_t offset) {
        return Quad<L>::load(
            reinterpret_cast<const double*>(reinterpret_cast<const char*>(&state) + offset));
    };
    const auto vector = [&](std::size_t offset) {
        return PackedVec3<L>{load(offset).with_last(0)};
    };
    return {vector(offsetof(State, position_m)),
            vector(offsetof(State, linear_velocity_mps)),
            {load(offsetof(State, orientation))},
            vector(offsetof(State, angular_velocity_radps))};
}

template <class L>
inline PackedBody<L> packed(const Body<double>& body) {
    const auto& [w, x, y, z] = body.orientation;
    return {{quad_of<L>(body.position)},
            {quad_of<L>(body.velocity)},
            {{w, x, y, z}},
            {quad_of<L>(body.spin)}};
}

/// Leaves the accelerations as they were. One store covers each field, however its reader loads
/// it: a load that spans two stores would stall. On Intel's processors so does one of y and z
/// together, until all that comes before the store has finished. So callers store first, and then
/// check.
template <class L>
inline void store_body(State& state, const PackedBody<L>& body) {
    const auto store = [&](std::size_t offset, const Quad<L>& quad) {
        quad.store(reinterpret_cast<double*>(reinterpret_cast<char*>(&state) + offset));
    };
    store(offsetof(State, orientation), body.orientation.quad);
    store(offsetof(State, position_m), body.position.quad);
    store(offsetof(State, linear_velocity_mps),
          body.velocity.quad.with_last(state.linear_acceleration_mps2.x));
    store(offsetof(State, angular_velocity_radps),
          body.spin.quad.with_last(state.angular_acceleration_radps2.x));
}

template <class L>
inline bool is_finite(const PackedBody<L>& body) {
    return are_finite(body.position.quad, body.velocity.quad, body.spin.quad,
                      body.orientation.quad);
}

} // namespace math_engine
