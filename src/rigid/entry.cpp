// The rigid entry points: check, compute, commit.
#include "core/disjoint.hpp"
#include "dynamics/step_result.hpp"
#include "numeric/lanes_dispatch.hpp"
#include "rigid/adaptive/stepper.hpp"
#include "rigid/explicit_euler.hpp"
#include "rigid/fixed_step.hpp"
#include "rigid/methods.hpp"
#include "rigid/rk4.hpp"
#include "rigid/semi_implicit_euler.hpp"
#include "rigid/velocity_verlet.hpp"

namespace math_engine::rigid {
namespace {

/// The arguments of a step that has passed its checks.
struct Call {
    math_engine_rigid_acceleration_f64_fn acceleration;
    void* user_data;
    const State& current;
    const Context& context;
    double* workspace;
    State& out_state;
    StepResult& out_result;
    MethodFacts method;
    StepPlan plan;
    HostTraps traps;
};

Status stand_still(const Call& call) {
    call.out_state = call.current;
    report(call.out_result, call.method, call.plan, {}, norm_of(body_of(call.current)));
    return ok;
}

template <class Method>
Status fixed_step(const Call& call) {
    return on_lanes(false, [&call]<class L>() {
        RigidForce force(call.acceleration, call.user_data, call.current, call.context, call.traps);
        MATH_ENGINE_TRY(force.budget.check_cancel());

        PackedBody<L> start = normalized(load_body<L>(call.current));
        PackedBody<L> body = start;
        typename Method::template Memory<Packed<L>> memory;
        Accelerations<double> accelerations;
        MATH_ENGINE_TRY(
            run_stages<Method>(force, call.plan.interval, start, memory, body, accelerations));

        prepare(call.out_state, force.frame_id(), accelerations);
        store_body(call.out_state, body);
        report(call.out_result, call.method, call.plan, {1, 0, force.budget.spent(), 0},
               norm_of(body));
        return ok;
    });
}

template <const adaptive::Method& Method>
Status adaptive_step(const Call& call) {
    RigidForce force(call.acceleration, call.user_data, call.current, call.context, call.traps);
    const auto [start, end, length] = call.plan.interval;
    adaptive::SolverState state;
    ode::Stepping& stepping = state.stepping = {};
    adaptive::Stepper stepper(Method, force, call.current, {start, end, length, 1},
                              adaptive::limits_of(call.context), call.workspace, state);
    MATH_ENGINE_TRY(ode::Driver(stepper, stepping).finish());

    state.at.write(call.out_state, force.frame_id());
    report(call.out_result, call.method, call.plan,
           {stepping.accepted, stepping.rejected, force.budget.spent(), stepping.largest_error},
           norm_of(body_of(state.at.y)));
    return ok;
}

struct Entry {
    Status (*step)(const Call&);
    std::uint32_t order;
    bool adaptive;
    std::size_t workspace_count;
};

/// In the order of their numbers. The fixed methods fit in registers and on the stack, and leave
/// alone the workspace that the ABI asks of their callers.
constexpr Entry entries[] = {
    {nullptr, 0, false, 130}, // AUTO needs the most of what it may mean.
    {fixed_step<ExplicitEuler>, 1, false, 1},
    {fixed_step<SemiImplicitEuler>, 1, false, 1},
    {fixed_step<VelocityVerlet>, 2, false, 1},
    {fixed_step<Rk4>, Rk4::Tableau::order, false, 78},
    {adaptive_step<adaptive::dormand_prince_54>, 5, true, 130},
    {adaptive_step<adaptive::dormand_prince_853>, 8, true, 260},
};

} // namespace
} // namespace math_engine::rigid

using namespace math_engine;

Status math_engine_rigid_integrator_default_method_f64(const Context* context,
                                                       uint32_t* out_method) {
    const SuspendedTraps traps;
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_pointer<"out_method">(out_method));
    *out_method = resolve_rigid_method(MATH_ENGINE_RIGID_INTEGRATOR_AUTO_F64, *context);
    return ok;
}

Status math_engine_rigid_integrator_workspace_count_f64(uint32_t method,
                                                        size_t* out_workspace_count) {
    MATH_ENGINE_TRY(check_pointer<"out_workspace_count">(out_workspace_count));
    MATH_ENGINE_TRY(check_rigid_method<"method">(method));
    *out_workspace_count = rigid::entries[method].workspace_count;
    return ok;
}

Status math_engine_rigid_integrator_step_f64(math_engine_rigid_acceleration_f64_fn acceleration,
                                             void* user_data, const State* current,
                                             const StepRequest* request, const Context* context,
                                             double* workspace, size_t workspace_count,
                                             State* out_state, StepResult* out_result) {
    const SuspendedTraps traps;
    StepPlan plan;
    MATH_ENGINE_REQUIRE(acceleration != nullptr, INVALID_ARGUMENT, "acceleration must not be NULL");
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_state<"current">(current, *context));
    MATH_ENGINE_TRY(plan_step(request, plan));
    MATH_ENGINE_TRY(check_rigid_method<"request.method">(request->method));
    const std::uint32_t id = resolve_rigid_method(request->method, *context);
    const rigid::Entry& entry = rigid::entries[id];
    MATH_ENGINE_TRY(check_pointer<"workspace">(workspace));
    MATH_ENGINE_REQUIRE(workspace_count >= entry.workspace_count, WORKSPACE_TOO_SMALL,
                        "workspace_count must be at least what "
                        "math_engine_rigid_integrator_workspace_count_f64 gives");
    MATH_ENGINE_TRY(check_pointer<"out_state">(out_state));
    MATH_ENGINE_TRY(check_versioned<"out_result">(out_result));
    MATH_ENGINE_TRY(
        check_disjoint(buffer<"current">(current), buffer<"workspace">(workspace, workspace_count),
                       buffer<"out_state">(out_state), buffer<"out_result">(out_result)));

    const rigid::Call call{acceleration, user_data,  *current,    *context,
                           workspace,    *out_state, *out_result, {id, entry.order, entry.adaptive},
                           plan,         traps};
    return plan.interval.length > 0 ? entry.step(call) : rigid::stand_still(call);
}
