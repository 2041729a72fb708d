// A body under a force that makes an adaptive method work for its substeps. The force enters all
// that it is shown, so the hash holds every trial, and not the accepted ones alone.
#pragma once

#include "verify/workload/workload.hpp"

namespace verify::workload {

struct Scene {
    enum class Force { gravity, orbit, tumble, thruster, spin_up, kick, wall, pole, stiffening };

    Scene(Ledger& into, Numbers& numbers, const Context& shared);

    /// The acceleration callback, with a scene as its user data.
    static math_engine_status_t accelerate(double time, const State* state, void* scene,
                                           math_engine_vec3_f64_t* out_linear,
                                           math_engine_vec3_f64_t* out_angular);

    Ledger& ledger;
    Context context;
    State initial;
    std::uint32_t method;
    double start;
    double duration;

  private:
    Force force_;
    double strength_ = 1;
    double moment_; ///< When the kick comes.
    math_engine_vec3_f64_t torque_{};
};

} // namespace verify::workload
