// Steps, trajectories and forces, in relations that need no reference.
#include "tests/properties/generators.hpp"
#include "verify/abi/fresh.hpp"
#include "verify/oracles/bits.hpp"

#include <algorithm>
#include <array>

namespace properties {
namespace {

using namespace verify::abi;

Vec3 draw_vector(const std::string& name, Reach reach = Reach::everyday) {
    return {draw(name + ".x", reach), draw(name + ".y", reach), draw(name + ".z", reach)};
}

Vec3 scaled(const Vec3& v, double factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}

double length(const Vec3& v) {
    return std::hypot(v.x, v.y, v.z);
}

double distance(const Vec3& a, const Vec3& b) {
    return length({a.x - b.x, a.y - b.y, a.z - b.z});
}

State draw_state(Reach reach = Reach::everyday) {
    State state = state_at_rest(frame);
    state.position_m = draw_vector("position", reach);
    state.linear_velocity_mps = draw_vector("velocity", reach);
    const Vec3 axis = draw_vector("orientation");
    const Quat turn{draw_positive("orientation.w", Reach::everyday), axis.x, axis.y, axis.z};
    RC_ASSERT(math_engine_quat_f64_normalize(&turn, &state.orientation) == ok);
    state.angular_velocity_radps = scaled(draw_vector("32 x spin", reach), 1.0 / 32);
    return state;
}

/// Pulls position and orientation home, whatever the time and the velocities.
Status pull_body(double /*time*/, const State* state, void* /*data*/, Vec3* linear, Vec3* angular) {
    const auto [w, x, y, z] = state->orientation;
    *linear = scaled(state->position_m, -1);
    *angular = scaled({x, y, z}, -w);
    return ok;
}

Status pull_points(double /*time*/, const double* position, const double* /*velocity*/,
                   std::size_t count, void* /*data*/, double* acceleration) {
    std::transform(position, position + count, acceleration, std::negate{});
    return ok;
}

/// One step of either kind. The second-order one moves the position and velocity alone.
struct Step {
    explicit Step(std::size_t method, double start, double seconds) {
        request.method = static_cast<std::uint32_t>(method);
        request.local_start_seconds = start;
        request.requested_step_seconds = seconds;
        context.max_evaluations = 2000;
    }

    Status rigid(State& state) {
        const State current = state;
        return math_engine_rigid_integrator_step_f64(pull_body, nullptr, &current, &request,
                                                     &context, workspace.data(), workspace.size(),
                                                     &state, &result);
    }

    Status second_order(State& state) {
        using Array = std::array<double, 3>;
        const auto position = std::bit_cast<Array>(state.position_m);
        const auto velocity = std::bit_cast<Array>(state.linear_velocity_mps);
        const auto previous = std::bit_cast<Array>(scaled(state.position_m, 0.75));
        std::array<Array, 3> out{};
        const Status status = math_engine_second_order_step_f64(
            pull_points, nullptr, position.data(), velocity.data(), previous.data(), 3, &request,
            &context, workspace.data(), workspace.size(), out[0].data(), out[1].data(),
            out[2].data(), &result);
        state.position_m = std::bit_cast<Vec3>(out[0]);
        state.linear_velocity_mps = std::bit_cast<Vec3>(out[1]);
        return status;
    }

    math_engine_integrator_step_request_f64_t request = versioned<decltype(request)>();
    math_engine_integrator_step_result_f64_t result = versioned<decltype(result)>();
    Context context = default_context(MATH_ENGINE_MODE_PC_PRECISION);
    std::array<double, MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64> workspace{};
};

using Stepper = Status (Step::*)(State&);

void runs_back_to_its_start(Stepper stepper, std::uint32_t method) {
    const State start = draw_state();
    Step step(method, 0, draw_between("step", 0x1p-10, 0.25));
    const std::size_t steps = 1 + draw_index("steps", 32);
    State state = start;
    for (int leg = 0; leg < 2; ++leg) {
        for (std::size_t i = 0; i < steps; ++i) {
            RC_ASSERT((step.*stepper)(state) == ok);
        }
        state.linear_velocity_mps = scaled(state.linear_velocity_mps, -1);
        state.angular_velocity_radps = scaled(state.angular_velocity_radps, -1);
    }
    // A few roundings a step. An oscillator carries them along, while a pendulum, which the
    // orientation is, may part from its neighbour by e^t.
    const double rounding = 32 * 0x1p-53 * static_cast<double>(steps);
    const double size = length(start.position_m) + length(start.linear_velocity_mps);
    RC_ASSERT(distance(state.position_m, start.position_m) <= rounding * size);
    RC_ASSERT(distance(state.linear_velocity_mps, start.linear_velocity_mps) <= rounding * size);
    const double parted =
        rounding * (1 + length(start.angular_velocity_radps)) *
        std::exp(static_cast<double>(steps) * step.request.requested_step_seconds);
    const Quat& a = state.orientation;
    const Quat& b = start.orientation;
    RC_ASSERT(std::abs(a.w - b.w) + distance({a.x, a.y, a.z}, {b.x, b.y, b.z}) <= parted);
    RC_ASSERT(distance(state.angular_velocity_radps, start.angular_velocity_radps) <= parted);
}

RC_GTEST_PROP(VelocityVerlet, SecondOrderRunsBackToItsStart, ()) {
    runs_back_to_its_start(&Step::second_order, MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64);
}

RC_GTEST_PROP(VelocityVerlet, RigidRunsBackToItsStart, ()) {
    runs_back_to_its_start(&Step::rigid, MATH_ENGINE_RIGID_INTEGRATOR_VELOCITY_VERLET_F64);
}

void boundary_at_the_end_changes_nothing(Stepper stepper, std::size_t method) {
    const Reach reach = draw_reach(Reach::finite);
    State free = draw_state(reach);
    State bounded = free;
    const double start = draw("start", reach);
    Step step(method, start, draw_positive("step", reach));
    const double end = start + step.request.requested_step_seconds;
    RC_PRE(end > start && std::isfinite(end));
    const Status status = (step.*stepper)(free);
    auto expected = step.result;

    step.request.flags = MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY;
    step.request.event_boundary_local_seconds = end;
    RC_ASSERT((step.*stepper)(bounded) == status);
    if (status == ok) {
        expected.flags |= MATH_ENGINE_INTEGRATOR_STEP_EVENT_BOUNDARY_REACHED;
    }
    RC_ASSERT_FALSE(!verify::same_bits(bounded, free) || !verify::same_bits(step.result, expected));
}

RC_GTEST_PROP(BoundaryAtTheEnd, ChangesNoSecondOrderStep, ()) {
    boundary_at_the_end_changes_nothing(&Step::second_order, 1 + draw_index("method - 1", 4));
}

RC_GTEST_PROP(BoundaryAtTheEnd, ChangesNoRigidStep, ()) {
    boundary_at_the_end_changes_nothing(&Step::rigid, draw_index("method", 7));
}

/// A trajectory with samples, over the interval of a step.
struct Trajectory {
    Trajectory()
        : step(5 + draw_index("method - 5", 2), draw("start", Reach::everyday),
               draw_between("length", 0x1p-10, 2)),
          initial(draw_state()) {
        step.context = default_context(MATH_ENGINE_MODE_GAME_FAST);
        request.method = step.request.method;
        request.local_start_seconds = step.request.local_start_seconds;
        request.local_end_seconds =
            request.local_start_seconds + step.request.requested_step_seconds;
        for (std::size_t left = draw_index("samples", 6); left != 0; --left) {
            times.push_back(std::lerp(request.local_start_seconds, request.local_end_seconds,
                                      draw_between("fraction", 0, 1)));
        }
        std::ranges::sort(times);
        samples.resize(times.size());
    }

    Status follow() {
        request.sample_times_seconds = times.data();
        request.sample_count = times.size();
        return math_engine_trajectory_integrate_f64(
            pull_body, nullptr, &initial, &request, &step.context, step.workspace.data(),
            step.workspace.size(), &progress, samples.data(), &last, &result);
    }

    Step step;
    State initial;
    State last{};
    std::vector<double> times;
    std::vector<State> samples;
    math_engine_trajectory_request_f64_t request = versioned<decltype(request)>();
    math_engine_trajectory_progress_f64_t progress = versioned<decltype(progress)>();
    math_engine_trajectory_result_f64_t result = versioned<decltype(result)>();
};

bool same_bits(const State& a, const State& b) {
    return verify::same_bits(a, b);
}

RC_GTEST_PROP(Trajectories, EndWhereAStepDoesWhateverTheirSamples, ()) {
    Trajectory trajectory;
    State stepped = trajectory.initial;
    RC_ASSERT(trajectory.follow() == ok);
    RC_ASSERT(trajectory.step.rigid(stepped) == ok);
    RC_ASSERT(same_bits(trajectory.last, stepped));
}

RC_GTEST_PROP(Trajectories, ResumeToTheSameBitsOnAnyBudget, ()) {
    Trajectory unbroken;
    unbroken.request.flags = static_cast<std::uint32_t>(draw_index("estimate the error", 2));
    Trajectory broken = unbroken;
    broken.step.context.max_evaluations = 16 + draw_index("budget - 16", 50);
    RC_ASSERT(unbroken.follow() == ok);
    Status status = MATH_ENGINE_STATUS_BUDGET_EXHAUSTED;
    for (Word calls = 0;
         calls < unbroken.result.evaluation_count && status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED;
         ++calls) {
        status = broken.follow();
    }
    RC_ASSERT(status == ok);
    RC_ASSERT(same_bits(broken.last, unbroken.last));
    RC_ASSERT(std::ranges::equal(broken.samples, unbroken.samples, same_bits));
    RC_ASSERT(broken.result.global_error.position_m == unbroken.result.global_error.position_m);
}

RC_GTEST_PROP(Trajectories, StopOnTheSurfaceOrJustPastIt, ()) {
    Trajectory trajectory;
    RC_ASSERT(trajectory.follow() == ok);
    const double first = trajectory.initial.position_m.z;
    const double last = trajectory.last.position_m.z;
    RC_PRE(std::abs(last - first) > 1e-3);
    double level = std::lerp(first, last, draw_between("level", 0.125, 0.875));
    const auto height = [](double, const State* state, void* surface, double* out_value) {
        *out_value = state->position_m.z - *static_cast<double*>(surface);
        return ok;
    };
    math_engine_stop_condition_f64_t condition;
    RC_ASSERT(math_engine_stop_condition_f64_init(height, &level, MATH_ENGINE_STOP_EITHER,
                                                  &condition) == ok);
    trajectory.request.stop_conditions = &condition;
    trajectory.request.stop_condition_count = 1;
    RC_ASSERT(trajectory.follow() == ok);
    RC_ASSERT((trajectory.result.flags & MATH_ENGINE_TRAJECTORY_STOPPED) != 0U);
    const double past = (trajectory.last.position_m.z - level) * (last > first ? 1 : -1);
    RC_ASSERT(past >= 0.0);
    RC_ASSERT(past <= 0x1p-46 * (length(trajectory.initial.position_m) +
                                 length(trajectory.initial.linear_velocity_mps)));
}

RC_GTEST_PROP(Projectile, FeelsOnlyTheVelocityThroughTheAir, ()) {
    auto ball = in_frame<math_engine_projectile_f64_t>(frame);
    const Reach reach = draw_reach(Reach::moderate);
    ball.wind_mps = draw_vector("wind", reach);
    ball.lift_reference_direction = draw_vector("lift reference", reach);
    ball.fluid_density_kg_per_m3 = draw_positive("density", reach);
    ball.reference_area_m2 = draw_positive("area", reach);
    ball.characteristic_length_m = draw_positive("length", reach);
    ball.mass_kg = draw_positive("mass", reach);
    ball.coefficients = {0.3, 0.2, draw("Cm", reach)};
    State state = draw_state(reach);
    std::array<Vec3, 2> windy{};
    RC_ASSERT(math_engine_projectile_acceleration_f64(0, &state, &ball, &windy[0], &windy[1]) ==
              ok);

    const Vec3 v = state.linear_velocity_mps;
    const Vec3 wind = std::exchange(ball.wind_mps, {});
    state.linear_velocity_mps = {v.x - wind.x, v.y - wind.y, v.z - wind.z};
    std::array<Vec3, 2> still{};
    RC_ASSERT(math_engine_projectile_acceleration_f64(0, &state, &ball, &still[0], &still[1]) ==
              ok);
    RC_ASSERT(distance(windy[0], still[0]) == 0.0);
}

RC_GTEST_PROP(RigidBody, WithEqualMomentsHasNoGyroscopicTerm, ()) {
    auto body = in_frame<math_engine_rigid_body_f64_t>(frame);
    const Reach reach = draw_reach(Reach::moderate);
    const double moment = draw_positive("moment", reach);
    body.mass_kg = draw_positive("mass", reach);
    body.inertia_kg_m2 = {moment, moment, moment, 0, 0, 0};
    body.body_force_n = draw_vector("force", reach);
    body.body_torque_nm = draw_vector("torque", reach);
    const State state = draw_state(reach);
    Vec3 linear{};
    Vec3 angular{};
    RC_ASSERT(math_engine_rigid_body_acceleration_f64(0, &state, &body, &linear, &angular) == ok);
    const double pushed = length(body.body_force_n) / body.mass_kg;
    const double twisted = length(body.body_torque_nm) / moment;
    const double spin = length(state.angular_velocity_radps);
    RC_ASSERT(std::abs(length(linear) - pushed) <= 0x1p-48 * pushed);
    RC_ASSERT(std::abs(length(angular) - twisted) <= 0x1p-48 * (twisted + spin * spin));
}

} // namespace
} // namespace properties
