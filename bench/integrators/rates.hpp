// The Ball's force and the peers' form of any force, for the one race in which a peer may inline
// them.
#pragma once

#include "verify/problems/catalogue.hpp"

namespace bench {

using V = reference::Vector<double>;
using Body = reference::dynamics::RigidState<double>;
using Acceleration = reference::dynamics::Acceleration<double>;

inline Acceleration ball(const Body& body) {
    return verify::problems::baseball(0.0, body);
}

inline void store(const V& v, double* out) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

template <Acceleration Law(const Body&)>
[[gnu::flatten]] void for_peers(const double* y, double* rates) {
    const Body body = Body::from(y);
    const Acceleration a = Law(body);
    const auto& [w, axis] = body.orientation;
    const V half_spin = 0.5 * body.spin;
    store(body.velocity, rates);
    store(a.linear, rates + 3);
    rates[6] = -dot(half_spin, axis);
    store(w * half_spin + cross(half_spin, axis), rates + 7);
    store(a.angular, rates + 10);
}

} // namespace bench
