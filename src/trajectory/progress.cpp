#include "trajectory/progress.hpp"

#include "ode/seal.hpp"

namespace math_engine::trajectory {
namespace {

constexpr std::size_t seal_index = sizeof(Progress::internal) / sizeof(std::uint64_t) - 1;
static_assert(sizeof(Checkpoint) <= seal_index * sizeof(std::uint64_t));

std::uint64_t seal_of(const Progress& progress, const Plan& plan, const State& initial) {
    ode::Seal seal;
    const ode::Segment& interval = plan.interval;
    seal.mix({plan.method_id, (plan.estimates_error ? 1U : 0U) | (plan.has_log ? 2U : 0U),
              plan.sample_times.size(), plan.stop_conditions.size(), bits_of(interval.start),
              bits_of(interval.end), bits_of(interval.length)});
    seal.mix(plan.sample_times);
    seal.mix(&plan.limits, sizeof plan.limits);
    for (const StopCondition& condition : plan.stop_conditions) {
        seal.mix({condition.direction, bits_of(condition.surface_tolerance)});
    }
    seal.mix(&initial, sizeof initial);
    seal.mix(&progress, offsetof(Progress, sample_count));
    seal.mix({progress.sample_count});
    seal.mix(&progress.state, sizeof progress.state);
    seal.mix(progress.internal, sizeof progress.internal - sizeof seal);
    return seal.value();
}

} // namespace

Status load_checkpoint(const Progress* progress, const Plan& plan, const State& initial,
                       Checkpoint& checkpoint) {
    if (progress == nullptr || progress->phase == MATH_ENGINE_TRAJECTORY_PHASE_NOT_STARTED ||
        progress->phase == MATH_ENGINE_TRAJECTORY_PHASE_FINISHED) {
        checkpoint.begin_at(initial);
        return ok;
    }
    MATH_ENGINE_REQUIRE(progress->internal[seal_index] == seal_of(*progress, plan, initial),
                        INVALID_ARGUMENT,
                        "progress must be fresh from its _init, or as a call with the same "
                        "initial, request and tolerances left it");
    std::memcpy(&checkpoint, progress->internal, sizeof checkpoint);
    return ok;
}

void save_checkpoint(const Checkpoint& checkpoint, bool finished, const Plan& plan,
                     const State& initial, Progress& progress) {
    const ode::Stepping& stepping = checkpoint.run.stepping;
    progress = versioned<Progress>();
    progress.phase = finished                            ? MATH_ENGINE_TRAJECTORY_PHASE_FINISHED
                     : checkpoint.arrived(plan.interval) ? MATH_ENGINE_TRAJECTORY_PHASE_RERUNNING
                                                         : MATH_ENGINE_TRAJECTORY_PHASE_RUNNING;
    progress.local_time_seconds = plan.interval.time_at(stepping.elapsed);
    progress.next_step_seconds = min(stepping.controller.proposal, plan.limits.longest_substep);
    progress.sample_count = static_cast<std::size_t>(checkpoint.samples_written);
    checkpoint.run.at.write(progress.state, initial.frame_id);
    std::memcpy(progress.internal, &checkpoint, sizeof checkpoint);
    progress.internal[seal_index] = seal_of(progress, plan, initial);
}

} // namespace math_engine::trajectory
