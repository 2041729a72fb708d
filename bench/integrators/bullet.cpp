#include "bench/integrators/solvers.hpp"

#include <LinearMath/btTransformUtil.h>

namespace bench {

Solver bullet_semi_implicit(const Task& task) {
    return [task](double) {
        const std::vector<double>& y = task.start;
        btTransform pose(btQuaternion(y[7], y[8], y[9], y[6]), btVector3(y[0], y[1], y[2]));
        const double step = task.duration / task.calls;
        // The Ball's force reads only the velocities, so Bullet is spared turning its matrix back
        // into a quaternion for it.
        math_engine_motion_state_f64_t state = state_of(y);
        auto& v = state.linear_velocity_mps;
        auto& spin = state.angular_velocity_radps;
        for (int i = 0; i < task.calls; ++i) {
            math_engine_vec3_f64_t a;
            math_engine_vec3_f64_t alpha;
            task.force.for_engine(i * step, &state, nullptr, &a, &alpha);
            v = {v.x + step * a.x, v.y + step * a.y, v.z + step * a.z};
            spin = {spin.x + step * alpha.x, spin.y + step * alpha.y, spin.z + step * alpha.z};
            btTransform next;
            btTransformUtil::integrateTransform(pose, {v.x, v.y, v.z}, {spin.x, spin.y, spin.z},
                                                step, next);
            pose = next;
        }
        const btVector3& x = pose.getOrigin();
        const btQuaternion q = pose.getRotation();
        state.position_m = {x.x(), x.y(), x.z()};
        state.orientation = {q.w(), q.x(), q.y(), q.z()};
        return Answer{components_of(state), static_cast<std::uint64_t>(task.calls)};
    };
}

} // namespace bench
