// The caller's rigid acceleration callback, with the state that it is shown.
#pragma once

#include <math_engine/math_engine_dynamics.h>

#include "dynamics/budget.hpp"
#include "forces/trapless.hpp"
#include "rigid/packed_body.hpp"

namespace math_engine {

class RigidForce {
  public:
    RigidForce(math_engine_rigid_acceleration_f64_fn callback, void* user_data,
               const State& initial, const Context& context, HostTraps traps)
        : budget(context, traps), callback_(traps.any() ? callback : forces::trapless(callback)),
          is_ready_made_(forces::trapless(callback) != callback), user_data_(user_data) {
        prepare(shown_, initial.frame_id, accelerations_of(initial));
    }

    template <class L>
    void show(const PackedBody<L>& body) {
        store_body(shown_, body);
    }

    /// At the body last shown, which is finite with a unit orientation. The accelerations are not
    /// checked here: they go into the next stage, whose own check finds them.
    [[gnu::always_inline]] Status evaluate(double time, Accelerations<double>& out) {
        MATH_ENGINE_TRY(budget.spend());
        math_engine_vec3_f64_t linear{unwritten, unwritten, unwritten};
        math_engine_vec3_f64_t angular{unwritten, unwritten, unwritten};
        const Status status =
            budget.traps.call(callback_, time, &shown_, user_data_, &linear, &angular);
        if (status != ok) [[unlikely]] {
            // Ours have explained themselves. After any other, the last message may be stale.
            return is_ready_made_ ? status : check_callback_status<"acceleration">(status);
        }
        out = {read_back(linear), read_back(angular)};
        return ok;
    }

    /// Later evaluations see these as the state's accelerations.
    void accept(const Accelerations<double>& accelerations) { assign(shown_, accelerations); }

    [[nodiscard]] std::uint64_t frame_id() const { return shown_.frame_id; }

    /// Whether `status`, from `evaluate`, is a ready-made force's complaint about the state. Its
    /// description passed at the start, so only the state can have led it to a bad coefficient.
    [[nodiscard]] bool refused_state(Status status) const {
        return (status == MATH_ENGINE_STATUS_OVERFLOW || status == MATH_ENGINE_STATUS_NON_FINITE ||
                status == MATH_ENGINE_STATUS_INVALID_ARGUMENT) &&
               is_ready_made_;
    }

    Budget budget;

  private:
    // Half a cache line into one, the state has no velocity or orientation across two.
    alignas(64) math_engine_rigid_acceleration_f64_fn callback_;
    bool is_ready_made_;
    void* user_data_;
    alignas(32) State shown_;
};

} // namespace math_engine
