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
    RigidForce& force;
    const State& current;
    const Context& context;
    double* workspace;
    State& out_state;
    StepResult& out_result;
    MethodFacts method;
    StepPlan plan;
};

Status stand_still(const Call& call) {
    call.out_state = call.current;
    report(call.out_result, call.method, call.plan, {}, norm_of(body_of(call.current)));
    return ok;
}

/// The force has been shown `start`.
template <class Method, class L>
Status fixed_step(const Call& call, const PackedBody<L>& start) {
    RigidForce& force = call.force;
    MATH_ENGINE_TRY(force.budget.check_cancel());

    PackedBody<L> body = start;
    typename Method::template Memory<Packed<L>> memory;
    Accelerations<double> accelerations;
    MATH_ENGINE_TRY(
        run_stages<Method>(force, call.plan.interval, start, memory, body, accelerations));

    prepare(call.out_state, force.frame_id(), accelerations);
    store_body(call.out_state, body);
    report(call.out_result, call.method, call.plan, {1, 0, force.budget.spent(), 0}, norm_of(body));
    return ok;
}

/// Takes a copy, so that the fixed methods can keep theirs in registers.
[[gnu::noinline]] Status adaptive_step(const adaptive::Method& method, Call call) {
    RigidForce& force = call.force;
    const auto [start, end, length] = call.plan.interval;
    adaptive::SolverState state;
    ode::Stepping& stepping = state.stepping = {};
    adaptive::Stepper stepper(method, force, call.current, {start, end, length, 1},
                              adaptive::limits_of(call.context), call.workspace, state);
    MATH_ENGINE_TRY(ode::Driver(stepper, stepping).finish());

    state.at.write(call.out_state, force.frame_id());
    report(call.out_result, call.method, call.plan,
           {stepping.accepted, stepping.rejected, force.budget.spent(), stepping.largest_error},
           norm_of(body_of(state.at.y)));
    return ok;
}

template <class L>
Status run(const Call& call, const PackedBody<L>& start) {
    switch (call.method.id) {
    case MATH_ENGINE_RIGID_INTEGRATOR_EXPLICIT_EULER_F64:
        return fixed_step<ExplicitEuler>(call, start);
    case MATH_ENGINE_RIGID_INTEGRATOR_SEMI_IMPLICIT_EULER_F64:
        return fixed_step<SemiImplicitEuler>(call, start);
    case MATH_ENGINE_RIGID_INTEGRATOR_VELOCITY_VERLET_F64:
        return fixed_step<VelocityVerlet>(call, start);
    case MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64:
        return fixed_step<Rk4>(call, start);
    case MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64:
        return adaptive_step(adaptive::dormand_prince_54, call);
    default:
        return adaptive_step(adaptive::dormand_prince_853, call);
    }
}

struct Entry {
    std::uint32_t order;
    bool adaptive;
    std::size_t workspace_count;
};

/// In the order of their numbers. The fixed methods fit in registers and on the stack, and leave
/// alone the workspace that the ABI asks of their callers.
constexpr Entry entries[] = {
    {0, false, 130}, // AUTO needs the most of what it may mean.
    {1, false, 1},   {1, false, 1},  {2, false, 1}, {Rk4::Tableau::order, false, 78},
    {5, true, 130},  {8, true, 260},
};

template <class L>
Status step(math_engine_rigid_acceleration_f64_fn acceleration, void* user_data,
            const State* current, const StepRequest* request, const Context* context,
            double* workspace, std::size_t workspace_count, State* out_state,
            StepResult* out_result, HostTraps traps) {
    MATH_ENGINE_REQUIRE(acceleration != nullptr, INVALID_ARGUMENT, "acceleration must not be NULL");
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_state<"current">(current, *context));

    // The stores that show the force its first body finish while the other checks run.
    RigidForce force(acceleration, user_data, *current, *context, traps);
    PackedBody<L> start = normalized(load_body<L>(*current));
    force.show(start);

    StepPlan plan;
    MATH_ENGINE_TRY(plan_step(request, plan));
    MATH_ENGINE_TRY(check_rigid_method<"request.method">(request->method));
    const std::uint32_t id = resolve_rigid_method(request->method, *context);
    const Entry& entry = entries[id];
    MATH_ENGINE_TRY(check_pointer<"workspace">(workspace));
    MATH_ENGINE_REQUIRE(workspace_count >= entry.workspace_count, WORKSPACE_TOO_SMALL,
                        "workspace_count must be at least what "
                        "math_engine_rigid_integrator_workspace_count_f64 gives");
    MATH_ENGINE_TRY(check_pointer<"out_state">(out_state));
    MATH_ENGINE_TRY(check_versioned<"out_result">(out_result));
    MATH_ENGINE_TRY(
        check_disjoint(buffer<"current">(current), buffer<"workspace">(workspace, workspace_count),
                       buffer<"out_state">(out_state), buffer<"out_result">(out_result)));

    const MethodFacts method{id, entry.order, entry.adaptive};
    const Call call{force, *current, *context, workspace, *out_state, *out_result, method, plan};
    return plan.interval.length > 0 ? run(call, start) : stand_still(call);
}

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
    // By reference: copies would be stored singly and loaded in pairs, which stalls.
    return on_lanes(false, [&]<class L>() {
        return rigid::step<L>(acceleration, user_data, current, request, context, workspace,
                              workspace_count, out_state, out_result, traps);
    });
}
