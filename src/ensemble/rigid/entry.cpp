// The entry points of a rigid ensemble: check, then follow each member.
#include "ensemble/rigid/gang.hpp"

using namespace math_engine;
using namespace math_engine::ensemble;

namespace {

Status check_members(const AbiBodies* bodies) {
    MATH_ENGINE_TRY(batch::check_header<"bodies">(bodies));
    MATH_ENGINE_REQUIRE(bodies->flags <= MATH_ENGINE_ENSEMBLE_SHARED_FORCE, INVALID_ARGUMENT,
                        "bodies.flags has an unknown bit");
    MATH_ENGINE_TRY(check_zero<"bodies.reserved0">(bodies->reserved0));
    MATH_ENGINE_TRY(check_pointer<"bodies.initial">(bodies->initial));
    MATH_ENGINE_REQUIRE((bodies->projectiles != nullptr) != (bodies->rigid_bodies != nullptr),
                        INVALID_ARGUMENT,
                        "exactly one of bodies.projectiles and bodies.rigid_bodies must be NULL");
    return ok;
}

Status check_outputs(const BodyOutputs* outputs, const trajectory::Plan& plan, BodyOutputs& out) {
    MATH_ENGINE_TRY(outputs == nullptr ? ok : batch::check_header<"outputs">(outputs));
    out = outputs != nullptr ? *outputs : BodyOutputs{};
    MATH_ENGINE_TRY(plan.sample_times.empty() ? ok : check_pointer<"outputs.samples">(out.samples));
    MATH_ENGINE_REQUIRE(out.event_capacity <= SIZE_MAX / sizeof(State), INVALID_SIZE,
                        "outputs.event_capacity must be the length of an array of states");
    return ode::check_event_arrays(out);
}

template <Text Name, class Force>
ListedBuffer forces_in(Slicer& range, const Force* forces, std::uint32_t flags) {
    return (flags & MATH_ENGINE_ENSEMBLE_SHARED_FORCE) != 0 ? optional_buffer<Name>(forces)
                                                            : range.part<Name>(forces);
}

} // namespace

Status math_engine_ensemble_bodies_f64_init(const State* initial, AbiBodies* out_bodies) {
    MATH_ENGINE_TRY(check_pointer<"initial">(initial));
    MATH_ENGINE_TRY(init_versioned<"out_bodies">(out_bodies));
    out_bodies->initial = initial;
    return ok;
}

Status math_engine_ensemble_outputs_f64_init(BodyOutputs* out_outputs) {
    return init_versioned<"out_outputs">(out_outputs);
}

Status math_engine_ensemble_integrate_f64(const AbiBodies* bodies, const Range* range,
                                          const trajectory::Request* request,
                                          const Context* context, double* workspace,
                                          size_t workspace_count, const BodyOutputs* outputs,
                                          State* out_states, trajectory::Result* out_results,
                                          Status* out_statuses, size_t* out_failed_count) {
    const SuspendedTraps traps;
    trajectory::Plan plan{};
    BodyOutputs wanted;
    MATH_ENGINE_TRY(check_members(bodies));
    MATH_ENGINE_TRY(batch::check_bodies<"range">(range));
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(trajectory::make_plan(request, *context, plan));
    MATH_ENGINE_TRY(check_pointer<"workspace">(workspace));
    MATH_ENGINE_REQUIRE(
        workspace_count >= MATH_ENGINE_ENSEMBLE_INTEGRATE_WORKSPACE_COUNT_F64, WORKSPACE_TOO_SMALL,
        "workspace_count must be at least MATH_ENGINE_ENSEMBLE_INTEGRATE_WORKSPACE_COUNT_F64");
    MATH_ENGINE_TRY(check_outputs(outputs, plan, wanted));
    MATH_ENGINE_TRY(check_pointer<"out_states">(out_states));
    MATH_ENGINE_TRY(check_pointer<"out_statuses">(out_statuses));
    MATH_ENGINE_TRY(check_pointer<"out_failed_count">(out_failed_count));
    const auto times = plan.sample_times;
    const auto conditions = plan.stop_conditions;
    Slicer slices(*range);
    MATH_ENGINE_TRY(slices.check(
        {buffer<"bodies">(bodies), slices.part<"bodies.initial">(bodies->initial),
         forces_in<"bodies.projectiles">(slices, bodies->projectiles, bodies->flags),
         forces_in<"bodies.rigid_bodies">(slices, bodies->rigid_bodies, bodies->flags),
         buffer<"range">(range), buffer<"request">(request), buffer<"context">(context),
         optional_buffer<"request.sample_times_seconds">(times.data(), times.size()),
         optional_buffer<"request.stop_conditions">(conditions.data(), conditions.size()),
         optional_buffer<"outputs">(outputs)},
        {buffer<"workspace">(workspace, workspace_count),
         slices.part<"outputs.samples">(wanted.samples, times.size()),
         slices.part<"outputs.event_records">(wanted.event_records, wanted.event_capacity),
         slices.part<"outputs.event_states">(wanted.event_states, wanted.event_capacity),
         slices.part<"outputs.event_counts">(wanted.event_counts),
         slices.part<"out_states">(out_states), slices.part<"out_results">(out_results),
         slices.part<"out_statuses">(out_statuses), buffer<"out_failed_count">(out_failed_count)}));

    Roster roster(*range, *context, traps, out_statuses);
    follow_all({*bodies, plan, traps, wanted, out_states, out_results, roster}, workspace);
    *out_failed_count = roster.close();
    return ok;
}
