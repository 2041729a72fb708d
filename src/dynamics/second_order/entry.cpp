// The second-order entry points: check, compute, commit.
#include "core/disjoint.hpp"
#include "dynamics/norm.hpp"
#include "dynamics/second_order/step.hpp"
#include "dynamics/step_result.hpp"

#include <cstring>

namespace math_engine::second_order {
namespace {

constexpr std::size_t workspace_arrays = 4;

struct Method {
    Status (*run)(Step&);
    std::uint32_t order;
};

/// In the order of their numbers, from 1.
constexpr Method methods[] = {
    {explicit_euler, 1}, {semi_implicit_euler, 1}, {position_verlet, 2}, {velocity_verlet, 2}};

template <Text Name>
Status check_method(std::uint32_t method) {
    MATH_ENGINE_REQUIRE(method >= MATH_ENGINE_SECOND_ORDER_EXPLICIT_EULER_F64 &&
                            method <= MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64,
                        UNSUPPORTED, message<Name + " must be a MATH_ENGINE_SECOND_ORDER_* value">);
    return ok;
}

template <Text Name>
Status check_finite_array(const double* array, std::size_t count) {
    MATH_ENGINE_REQUIRE(is_finite_array(array, count), NON_FINITE,
                        message<Name + " must be finite">);
    return ok;
}

double sum_of_squares(const double* x, const double* v, std::size_t count, double scale) {
    return sweep(count, [=](auto at) {
        return (scale * at(x)) * (scale * at(x)) + (scale * at(v)) * (scale * at(v));
    });
}

struct Arguments {
    math_engine_second_order_acceleration_f64_fn acceleration;
    void* user_data;
    const double* position;
    const double* velocity;
    const double* previous_position;
    std::size_t state_count;
    const StepRequest* request;
    std::size_t substep_count;
    const Context* context;
    double* workspace;
    std::size_t workspace_count;
    double* out_position;
    double* out_velocity;
    double* out_previous_position;
    StepResult* out_result;
};

/// One step of any method, or the substeps of a leapfrog, which has no previous positions.
[[gnu::always_inline]] inline Status advance(bool leaps, const Arguments& given) {
    const SuspendedTraps traps;
    const auto [acceleration, user_data, position, velocity, previous_position, n, request,
                substep_count, context, workspace, workspace_count, out_position, out_velocity,
                out_previous_position, out_result] = given;
    StepPlan plan;
    MATH_ENGINE_REQUIRE(acceleration != nullptr, INVALID_ARGUMENT, "acceleration must not be NULL");
    MATH_ENGINE_REQUIRE(n != 0 && n <= SIZE_MAX / (workspace_arrays * sizeof(double)), INVALID_SIZE,
                        "state_count must be from 1 to SIZE_MAX / 32");
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(plan_step(request, plan));
    const std::uint32_t id = request->method;
    MATH_ENGINE_TRY(check_method<"request.method">(id));
    if (leaps) {
        MATH_ENGINE_REQUIRE(id == MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64, UNSUPPORTED,
                            "request.method must be MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64");
        MATH_ENGINE_REQUIRE(substep_count != 0, INVALID_SIZE, "substep_count must be at least 1");
    }
    const bool reads_previous = id == MATH_ENGINE_SECOND_ORDER_POSITION_VERLET_F64;
    MATH_ENGINE_TRY(check_pointer<"position">(position));
    MATH_ENGINE_TRY(check_pointer<"velocity">(velocity));
    MATH_ENGINE_REQUIRE(previous_position != nullptr || !reads_previous, INVALID_ARGUMENT,
                        "previous_position must not be NULL for position Verlet");
    MATH_ENGINE_TRY(check_pointer<"workspace">(workspace));
    MATH_ENGINE_REQUIRE(workspace_count >= workspace_arrays * n, WORKSPACE_TOO_SMALL,
                        "workspace_count must be at least 4 * state_count");
    MATH_ENGINE_TRY(check_pointer<"out_position">(out_position));
    MATH_ENGINE_TRY(check_pointer<"out_velocity">(out_velocity));
    MATH_ENGINE_TRY(leaps ? ok : check_pointer<"out_previous_position">(out_previous_position));
    MATH_ENGINE_TRY(check_versioned<"out_result">(out_result));
    MATH_ENGINE_TRY(check_disjoint(
        buffer<"position">(position, n), buffer<"velocity">(velocity, n),
        optional_buffer<"previous_position">(previous_position, n),
        buffer<"workspace">(workspace, workspace_count), buffer<"out_position">(out_position, n),
        buffer<"out_velocity">(out_velocity, n),
        optional_buffer<"out_previous_position">(out_previous_position, n),
        buffer<"out_result">(out_result)));
    MATH_ENGINE_TRY(check_finite_array<"position">(position, n));
    MATH_ENGINE_TRY(check_finite_array<"velocity">(velocity, n));
    if (reads_previous) {
        MATH_ENGINE_TRY(check_finite_array<"previous_position">(previous_position, n));
    }

    Step step{.acceleration = acceleration,
              .user_data = user_data,
              .budget = Budget(*context, traps),
              .catches_unwritten = context->mode != MATH_ENGINE_MODE_GAME_FAST,
              .plan = plan,
              .count = n,
              .position = position,
              .velocity = velocity,
              .previous_position = previous_position,
              .first_acceleration = workspace,
              .last_acceleration = workspace + n,
              .new_position = workspace + 2 * n,
              .new_velocity = workspace + 3 * n,
              .sum_of_squares = 0};
    const Method& method = methods[id - 1];
    const bool moves = plan.interval.length > 0;
    if (moves) {
        MATH_ENGINE_TRY(step.budget.check_cancel());
        MATH_ENGINE_TRY(leaps ? leapfrog(step, substep_count) : method.run(step));
    } else {
        step.sum_of_squares = sum_of_squares(position, velocity, n, 1);
    }

    std::memcpy(out_velocity, moves ? step.new_velocity : velocity, n * sizeof(double));
    std::memcpy(out_position, moves ? step.new_position : position, n * sizeof(double));
    if (!leaps) {
        std::memcpy(out_previous_position, position, n * sizeof(double));
    }
    const double norm = euclidean_norm(step.sum_of_squares, [&](double scale) {
        return sum_of_squares(given.out_position, given.out_velocity, given.state_count, scale);
    });
    report(*out_result, {id, method.order, false}, plan,
           {moves ? substep_count : 0, 0, step.budget.spent(), 0}, norm);
    return ok;
}

} // namespace
} // namespace math_engine::second_order

using namespace math_engine;
using namespace math_engine::second_order;

Status math_engine_second_order_workspace_count_f64(uint32_t method, size_t state_count,
                                                    size_t* out_workspace_count) {
    MATH_ENGINE_TRY(check_pointer<"out_workspace_count">(out_workspace_count));
    MATH_ENGINE_TRY(check_method<"method">(method));
    MATH_ENGINE_REQUIRE(state_count != 0 && state_count <= SIZE_MAX / workspace_arrays,
                        INVALID_SIZE, "state_count must be from 1 to SIZE_MAX / 4");
    *out_workspace_count = workspace_arrays * state_count;
    return ok;
}

Status math_engine_second_order_step_f64(math_engine_second_order_acceleration_f64_fn acceleration,
                                         void* user_data, const double* position,
                                         const double* velocity, const double* previous_position,
                                         size_t state_count, const StepRequest* request,
                                         const Context* context, double* workspace,
                                         size_t workspace_count, double* out_position,
                                         double* out_velocity, double* out_previous_position,
                                         StepResult* out_result) {
    return advance(false, {acceleration, user_data, position, velocity, previous_position,
                           state_count, request, 1, context, workspace, workspace_count,
                           out_position, out_velocity, out_previous_position, out_result});
}

Status math_engine_second_order_substeps_f64(
    math_engine_second_order_acceleration_f64_fn acceleration, void* user_data,
    const double* position, const double* velocity, size_t state_count, const StepRequest* request,
    size_t substep_count, const Context* context, double* workspace, size_t workspace_count,
    double* out_position, double* out_velocity, StepResult* out_result) {
    return advance(true, {acceleration, user_data, position, velocity, nullptr, state_count,
                          request, substep_count, context, workspace, workspace_count, out_position,
                          out_velocity, nullptr, out_result});
}
