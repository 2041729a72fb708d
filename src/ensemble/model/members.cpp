#include "ensemble/model/members.hpp"

#include "ode/array/solver.hpp"

namespace math_engine::ensemble {

array::Outputs Members::outputs_of(std::size_t index) const {
    const std::size_t width = plan.shown_count;
    array::Outputs own = outputs;
    own.samples = part_of(own.samples, index, own.sample_count * width);
    own.event_records = part_of(own.event_records, index, own.event_capacity);
    own.event_states = part_of(own.event_states, index, own.event_capacity * width);
    own.dense = part_of(own.dense, index, own.dense_capacity);
    own.global_error = part_of(own.global_error, index, width);
    return own;
}

bool Members::solve(Member& member, bool pauses) {
    const Status status = go_on(member, pauses);
    if (status != ode::paused) {
        roster.finish(member.index, status);
    }
    return status == ode::paused;
}

Status Members::go_on(Member& member, bool pauses) {
    model::System& system = *plan.system;
    system.varied_items = {settings.items, settings.item_count};
    system.varied_values = values_of(member.index);
    MATH_ENGINE_REQUIRE(is_finite(system.varied_values, settings.item_count), NON_FINITE,
                        "settings.values must be finite");
    MATH_ENGINE_TRY(system.begin(plan.interval.start, plan.interval.direction, nullptr));
    plan.outputs = outputs_of(member.index);

    array::Checkpoint& checkpoint = member.checkpoint;
    Budget budget(roster.context, {});
    budget.charge(checkpoint.evaluations);
    const array::Call call{plan, system.initial, {plan, member.workspace}, budget};
    const Status status = array::solve(call, checkpoint, pauses);
    checkpoint.evaluations = budget.spent();
    MATH_ENGINE_TRY(status);
    array::commit(plan, call.workspace, checkpoint,
                  part_of(out_states, member.index, plan.shown_count),
                  part_of(out_results, member.index));
    return ok;
}

} // namespace math_engine::ensemble
