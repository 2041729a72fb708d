#include "trajectory/journey.hpp"

#include <cstring>

namespace math_engine::trajectory {
namespace {

constexpr std::size_t seal_index = sizeof(Progress::internal) / sizeof(std::uint64_t) - 1;
static_assert(sizeof(Journey) <= seal_index * sizeof(std::uint64_t));

/// A checksum of the record and of the call that it belongs to, against mistakes, not malice.
std::uint64_t seal_of(const Progress& progress, const Plan& plan, const State& initial) {
    std::uint64_t seal = 1;
    const auto mix = [&](const void* start, std::size_t bytes) {
        for (std::size_t offset = 0; offset < bytes; offset += sizeof seal) {
            std::uint64_t word = 0;
            std::memcpy(&word, static_cast<const char*>(start) + offset, sizeof word);
            seal = std::rotl((seal ^ word) * 0x9e3779b97f4a7c15, 29);
        }
    };
    const std::uint64_t choices[] = {plan.method_id, plan.estimates_error ? 1U : 0U,
                                     plan.sample_times.size(), plan.stop_conditions.size()};
    mix(choices, sizeof choices);
    mix(&plan.interval, sizeof plan.interval);
    mix(plan.sample_times.data(), plan.sample_times.size_bytes());
    mix(&plan.limits, sizeof plan.limits);
    for (const StopCondition& condition : plan.stop_conditions) {
        const std::uint64_t rule[] = {condition.direction, bits_of(condition.surface_tolerance)};
        mix(rule, sizeof rule);
    }
    mix(&initial, sizeof initial);
    mix(&progress, sizeof progress - sizeof seal);
    return seal;
}

} // namespace

Status load_journey(const Progress* progress, const Plan& plan, const State& initial,
                    Journey& journey) {
    if (progress == nullptr || progress->phase == MATH_ENGINE_TRAJECTORY_PHASE_NOT_STARTED ||
        progress->phase == MATH_ENGINE_TRAJECTORY_PHASE_FINISHED) {
        journey = {};
        journey.course.at = {adaptive::components_of(body_of(initial)), accelerations_of(initial)};
        return ok;
    }
    MATH_ENGINE_REQUIRE(progress->internal[seal_index] == seal_of(*progress, plan, initial),
                        INVALID_ARGUMENT,
                        "progress must be fresh from its _init, or as a call with the same "
                        "initial, request and tolerances left it");
    std::memcpy(&journey, progress->internal, sizeof journey);
    return ok;
}

void save_journey(const Journey& journey, bool finished, const Plan& plan, const State& initial,
                  Progress& progress) {
    progress = versioned<Progress>();
    progress.phase = finished                         ? MATH_ENGINE_TRAJECTORY_PHASE_FINISHED
                     : journey.arrived(plan.interval) ? MATH_ENGINE_TRAJECTORY_PHASE_RERUNNING
                                                      : MATH_ENGINE_TRAJECTORY_PHASE_RUNNING;
    progress.local_time_seconds = plan.interval.time_at(journey.course.elapsed);
    progress.next_step_seconds =
        min(journey.course.controller.proposal, plan.limits.longest_substep);
    progress.sample_count = journey.samples_written;
    journey.course.at.write(progress.state, initial.frame_id);
    std::memcpy(progress.internal, &journey, sizeof journey);
    progress.internal[seal_index] = seal_of(progress, plan, initial);
}

} // namespace math_engine::trajectory
