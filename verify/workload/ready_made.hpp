// Both ready-made forces, one of which is picked to drive a step.
#pragma once

#include "verify/workload/workload.hpp"

namespace verify::workload {

struct ReadyMade {
    math_engine_projectile_f64_t projectile;
    math_engine_rigid_body_f64_t body;

    ReadyMade(Ledger& ledger, Numbers& numbers);

    math_engine_rigid_acceleration_f64_fn function(const Ledger& ledger) const;
    void* user_data() { return use_projectile_ ? static_cast<void*>(&projectile) : &body; }

  private:
    bool use_projectile_;
};

} // namespace verify::workload
