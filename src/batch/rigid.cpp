// The entry points of the batch steps.
#include "batch/footprint.hpp"
#include "batch/step.hpp"
#include "core/workspace.hpp"
#include "rigid/methods.hpp"

using namespace math_engine;
using namespace math_engine::batch;

namespace {

constexpr std::size_t needed_workspace = 4096;
static_assert(sizeof(Workspace) + alignof(Workspace) <= needed_workspace * sizeof(double));

template <Text Name>
Status check_fixed(std::uint32_t method) {
    MATH_ENGINE_REQUIRE(method <= MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64, UNSUPPORTED,
                        message<Name + " must be a fixed MATH_ENGINE_RIGID_INTEGRATOR_* method in "
                                       "a batch; AUTO is one only in GAME_FAST">);
    return ok;
}

Status check_arrays(const States& in, const States& out, Footprint& footprint) {
    footprint.updates<"current.position_m", "out_state.position_m">(in.position_m, out.position_m);
    footprint.updates<"current.linear_velocity_mps", "out_state.linear_velocity_mps">(
        in.linear_velocity_mps, out.linear_velocity_mps);
    footprint.updates<"current.orientation", "out_state.orientation">(in.orientation,
                                                                      out.orientation);
    footprint.updates<"current.angular_velocity_radps", "out_state.angular_velocity_radps">(
        in.angular_velocity_radps, out.angular_velocity_radps);
    footprint.may_update<"out_state.linear_acceleration_mps2">(in.linear_acceleration_mps2,
                                                               out.linear_acceleration_mps2);
    footprint.may_update<"out_state.angular_acceleration_radps2">(in.angular_acceleration_radps2,
                                                                  out.angular_acceleration_radps2);
    return footprint.check();
}

Arrays arrays_of(const States& state) {
    const auto vector = [](const Vectors& v) { return Vec3{v.x, v.y, v.z}; };
    const math_engine_batch_quat_f64_t& q = state.orientation;
    return {{vector(state.position_m),
             vector(state.linear_velocity_mps),
             {q.w, q.x, q.y, q.z},
             vector(state.angular_velocity_radps)},
            {vector(state.linear_acceleration_mps2), vector(state.angular_acceleration_radps2)}};
}

/// The arguments that the two steps have in common.
struct Call {
    void* user_data;
    const States* current;
    const Range* range;
    const StepRequest* request;
    const Context* context;
    double* workspace;
    std::size_t workspace_count;
    const States* out_state;
    Status* out_statuses;
    std::size_t* out_failed_count;

    Status check_structs(StepPlan& plan) const {
        MATH_ENGINE_TRY(check_context(context));
        MATH_ENGINE_TRY(check_states<"current">(current, out_state));
        MATH_ENGINE_TRY(check_bodies<"range">(range));
        return plan_step(request, plan);
    }

    /// Checks the storage and the budget, and takes the step.
    Status run(math_engine_batch_acceleration_f64_fn acceleration, const Loading* loading,
               const Method& method, const Interval& interval, HostTraps traps) const {
        MATH_ENGINE_REQUIRE(workspace_count >= needed_workspace, WORKSPACE_TOO_SMALL,
                            "workspace_count must be at least what "
                            "math_engine_batch_rigid_workspace_count_f64 gives");
        Footprint footprint(range->first, range->count);
        footprint.writes<"out_statuses">(out_statuses);
        footprint.writes_whole<"out_failed_count">(out_failed_count);
        footprint.writes_whole<"workspace">(workspace, workspace_count);
        if (loading != nullptr) {
            loading->masses.add_to(footprint);
        }
        MATH_ENGINE_TRY(check_arrays(*current, *out_state, footprint));
        MATH_ENGINE_REQUIRE(interval.length == 0 || method.evaluations <= context->max_evaluations,
                            BUDGET_EXHAUSTED,
                            "context.max_evaluations must cover the evaluations of request.method");

        *out_failed_count = take({acceleration, loading, user_data, arrays_of(*current),
                                  arrays_of(*out_state), current->frame_id, *range, *context, traps,
                                  interval, method, *place_in<Workspace>(workspace), out_statuses});
        return ok;
    }
};

} // namespace

Status math_engine_batch_rigid_workspace_count_f64(uint32_t method, size_t* out_workspace_count) {
    MATH_ENGINE_TRY(check_pointer<"out_workspace_count">(out_workspace_count));
    MATH_ENGINE_TRY(check_fixed<"method">(method));
    *out_workspace_count = needed_workspace;
    return ok;
}

Status math_engine_batch_rigid_step_f64(math_engine_batch_acceleration_f64_fn acceleration,
                                        void* user_data, const States* current, const Range* range,
                                        const StepRequest* request, const Context* context,
                                        double* workspace, size_t workspace_count,
                                        const States* out_state, Status* out_statuses,
                                        size_t* out_failed_count) {
    const SuspendedTraps traps;
    const Call call{user_data, current,         range,     request,      context,
                    workspace, workspace_count, out_state, out_statuses, out_failed_count};
    StepPlan plan;
    MATH_ENGINE_REQUIRE(acceleration != nullptr, INVALID_ARGUMENT, "acceleration must not be NULL");
    MATH_ENGINE_TRY(call.check_structs(plan));
    const std::uint32_t id = resolve_rigid_method(request->method, *context);
    MATH_ENGINE_TRY(check_fixed<"request.method">(id));
    return call.run(acceleration, nullptr, fixed_method(id), plan.interval, traps);
}

Status math_engine_batch_inertial_step_f64(math_engine_batch_load_f64_fn load, void* user_data,
                                           const AbiMasses* properties, const States* current,
                                           const Range* range, const StepRequest* request,
                                           const Context* context, double* workspace,
                                           size_t workspace_count, const States* out_state,
                                           Status* out_statuses, size_t* out_failed_count) {
    const SuspendedTraps traps;
    const Call call{user_data, current,         range,     request,      context,
                    workspace, workspace_count, out_state, out_statuses, out_failed_count};
    StepPlan plan;
    MATH_ENGINE_REQUIRE(load != nullptr, INVALID_ARGUMENT, "load must not be NULL");
    MATH_ENGINE_TRY(check_masses(properties));
    MATH_ENGINE_TRY(call.check_structs(plan));
    MATH_ENGINE_TRY(inertial::check_method(request->method));
    const Loading loading{load, properties, Masses(*properties)};
    return call.run(nullptr, &loading, splitting, plan.interval, traps);
}
