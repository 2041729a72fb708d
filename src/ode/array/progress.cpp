#include "ode/array/progress.hpp"

#include "model/system.hpp"
#include "ode/array/dense_output.hpp"
#include "ode/seal.hpp"

#include <algorithm>

namespace math_engine::ode::array {
namespace {

constexpr std::size_t seal_index = sizeof(Progress::internal) / sizeof(std::uint64_t) - 1;
static_assert(sizeof(Checkpoint) <= seal_index * sizeof(std::uint64_t));

std::uint64_t seal_of(const Progress& progress, const Call& call) {
    const Plan& plan = call.plan;
    const Outputs& outputs = plan.outputs;
    const auto given = [](auto pointer) { return std::uint64_t{pointer != nullptr}; };
    Seal seal;
    seal.mix({plan.method->id, plan.state_count, plan.event_count, plan.breakpoints.size(),
              plan.sample_times.size(), given(outputs.event_records), given(outputs.event_states),
              given(outputs.dense), given(outputs.global_error), given(outputs.on_step)});
    seal.mix(&plan.interval, sizeof plan.interval);
    seal.mix(&plan.limits, sizeof plan.limits);
    seal.mix(plan.breakpoints);
    seal.mix(plan.sample_times);
    const Workspace& workspace = call.workspace;
    for (std::size_t i = 0; i < plan.state_count; ++i) {
        const std::size_t shown = std::min(i, plan.shown_count - 1);
        seal.mix({bits_of(call.initial[i]), bits_of(plan.absolute[shown]),
                  bits_of(plan.relative[shown]), bits_of(workspace.answer[i]),
                  bits_of(workspace.state[i]), bits_of(workspace.slope[i])});
    }
    if (plan.coordinates != nullptr) {
        seal.mix({workspace.carry.size()});
        seal.mix(workspace.carry);
    }
    if (plan.system != nullptr) {
        seal.mix({plan.system->tape.seal});
        seal.mix(plan.system->replacements());
        for (const std::size_t item : plan.system->sensitivities) {
            seal.mix({item});
        }
    }
    for (std::size_t i = 0; i < plan.event_count; ++i) {
        const Event& event = plan.events[i];
        seal.mix(
            {event.direction, event.flags, given(event.action), bits_of(event.surface_tolerance)});
        seal.mix(&workspace.tracks[i].watch, sizeof(Watch));
    }
    if (plan.has_jacobian()) {
        seal.mix({given(plan.jacobian)});
        const auto& [band, storage] = plan.pattern;
        seal.mix(
            {band.size, band.lower, band.upper, storage.row_length, storage.pitch, storage.offset});
        seal.mix(workspace.first_watches.data(), workspace.first_watches.size_bytes());
        workspace.implicit_part(plan).mix_into(seal);
    }
    seal.mix(workspace.before_actions);
    seal.mix(workspace.histories.data(), workspace.histories.size_bytes());
    seal.mix(&progress, offsetof(Progress, sample_count));
    seal.mix({progress.sample_count, progress.event_count, progress.dense_count});
    seal.mix(progress.internal, sizeof progress.internal - sizeof seal);
    return seal.value();
}

} // namespace

Status load_checkpoint(const Progress* progress, const Call& call, Checkpoint& checkpoint) {
    if (progress == nullptr || progress->phase == MATH_ENGINE_ODE_PHASE_NOT_STARTED ||
        progress->phase == MATH_ENGINE_ODE_PHASE_FINISHED) {
        checkpoint = {};
        return ok;
    }
    MATH_ENGINE_REQUIRE(progress->internal[seal_index] == seal_of(*progress, call),
                        INVALID_ARGUMENT,
                        "progress must be fresh from its _init, or it and the workspace must be as "
                        "a call with the same problem, initial, options and outputs left them");
    checkpoint = read_checkpoint(*progress);
    return ok;
}

Checkpoint read_checkpoint(const Progress& progress) {
    Checkpoint checkpoint;
    std::memcpy(&checkpoint, progress.internal, sizeof checkpoint);
    return checkpoint;
}

void save_checkpoint(const Checkpoint& checkpoint, bool finished, const Call& call,
                     Progress& progress) {
    progress = versioned<Progress>();
    progress.phase = finished                    ? MATH_ENGINE_ODE_PHASE_FINISHED
                     : checkpoint.rerunning != 0 ? MATH_ENGINE_ODE_PHASE_RERUNNING
                                                 : MATH_ENGINE_ODE_PHASE_RUNNING;
    progress.time = checkpoint.run.time;
    progress.sample_count = static_cast<std::size_t>(checkpoint.tally.samples_written);
    progress.event_count = checkpoint.run.events;
    progress.dense_count = dense_count(call.plan, checkpoint.run.stepping.accepted);
    std::memcpy(progress.internal, &checkpoint, sizeof checkpoint);
    progress.internal[seal_index] = seal_of(progress, call);
}

} // namespace math_engine::ode::array
