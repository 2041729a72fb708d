#include "ensemble/rigid/bodies.hpp"

namespace math_engine::ensemble {

bool Bodies::begin(Flight& flight) const {
    flight.index = roster.take_next();
    const State& initial = given.initial[flight.index];
    const Status status = check_state<"bodies.initial">(&initial, roster.context);
    if (status != ok) {
        flight.checkpoint.events = 0;
        finish(flight, status);
        return false;
    }
    flight.checkpoint.begin_at(initial);
    flight.trial.phase = adaptive::DeferredTrial::Phase::none;
    return true;
}

bool Bodies::follow(Flight& flight, bool defers) const {
    const std::size_t index = flight.index;
    const State& initial = given.initial[index];
    const auto* const projectile = projectile_of(flight);
    const void* const description =
        projectile != nullptr ? static_cast<const void*>(projectile) : rigid_body_of(flight);
    RigidForce force(projectile != nullptr ? math_engine_projectile_acceleration_f64
                                           : math_engine_rigid_body_acceleration_f64,
                     const_cast<void*>(description), initial, roster.context, traps);
    force.budget.charge(flight.checkpoint.evaluations);
    trajectory::EventLog log{};
    log.records = part_of(outputs.event_records, index, outputs.event_capacity);
    log.states = part_of(outputs.event_states, index, outputs.event_capacity);
    log.capacity = outputs.event_capacity;
    const bool calls_back = projectile != nullptr && projectile->coefficients_callback != nullptr;
    const Status status =
        trajectory::solve({plan, force, initial, flight.workspace,
                           part_of(outputs.samples, index, plan.sample_times.size()), log,
                           defers && !calls_back ? &flight.trial : nullptr},
                          flight.checkpoint);
    flight.checkpoint.evaluations = force.budget.spent();
    if (status != ode::paused) {
        finish(flight, status);
    }
    return status == ode::paused;
}

void Bodies::finish(const Flight& flight, Status status) const {
    const std::size_t index = flight.index;
    roster.finish(index, status);
    if (outputs.event_counts != nullptr) {
        outputs.event_counts[index] = static_cast<std::size_t>(flight.checkpoint.events);
    }
    if (status != ok) {
        return;
    }
    flight.checkpoint.run.at.write(out_states[index], given.initial[index].frame_id);
    if (out_results != nullptr) {
        out_results[index] = trajectory::result_of(plan, flight.checkpoint);
    }
}

} // namespace math_engine::ensemble
