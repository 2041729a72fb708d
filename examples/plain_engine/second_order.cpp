// The step for x'' = a(t, x, v).
#include "step.hpp"

#include <algorithm>
#include <cstdint>

using namespace plain;

namespace {

using Array = std::span<double>;
using ConstArray = std::span<const double>;

/// A step's inputs, and the four quarters of its workspace.
struct SecondOrder {
    Step& step;
    math_engine_second_order_acceleration_f64_fn acceleration;
    void* user_data;
    ConstArray x, v;
    Array a0, a1, x1, v1;

    Status evaluate(double time, ConstArray position, ConstArray velocity, Array out_acceleration) {
        REQUIRE(all_finite(position) && all_finite(velocity), OVERFLOW);
        std::fill(out_acceleration.begin(), out_acceleration.end(), NAN);
        TRY(step.evaluate(acceleration, time, position.data(), velocity.data(), x.size(), user_data,
                          out_acceleration.data()));
        REQUIRE(all_finite(out_acceleration), NON_FINITE);
        return ok;
    }

    void euler(bool semi_implicit) {
        for (std::size_t i = 0; i < x.size(); ++i) {
            v1[i] = v[i] + step.span * a0[i];
            x1[i] = x[i] + step.span * (semi_implicit ? v1[i] : v[i]);
        }
    }

    Status position_verlet(const double* previous) {
        const double h = step.span;
        const double spacing = step.cut_short ? step.result.requested_step_seconds : h;
        const auto w = [&](std::size_t i) {
            return (x[i] - previous[i]) / spacing + a0[i] * (h + spacing) / 2;
        };
        for (std::size_t i = 0; i < x.size(); ++i) {
            x1[i] = x[i] + h * w(i);
            v1[i] = w(i) + h * a0[i] / 2;
        }
        TRY(evaluate(step.end, x1, v1, a1));
        for (std::size_t i = 0; i < x.size(); ++i) {
            v1[i] = w(i) + h * a1[i] / 2;
        }
        return ok;
    }

    Status velocity_verlet() {
        const double h = step.span;
        for (std::size_t i = 0; i < x.size(); ++i) {
            x1[i] = x[i] + h * (v[i] + h * a0[i] / 2);
            v1[i] = v[i] + h * a0[i];
        }
        TRY(evaluate(step.end, x1, v1, a1));
        for (std::size_t i = 0; i < x.size(); ++i) {
            v1[i] = v[i] + h * (a0[i] + a1[i]) / 2;
        }
        return ok;
    }

    /// Leaves the new state in x1 and v1.
    Status advance(uint32_t method, const double* previous) {
        TRY(step.check_cancel());
        TRY(evaluate(step.start, x, v, a0));
        if (method == MATH_ENGINE_SECOND_ORDER_POSITION_VERLET_F64) {
            TRY(position_verlet(previous));
        } else if (method == MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64) {
            TRY(velocity_verlet());
        } else {
            euler(method == MATH_ENGINE_SECOND_ORDER_SEMI_IMPLICIT_EULER_F64);
        }
        REQUIRE(all_finite(x1) && all_finite(v1), OVERFLOW);
        return ok;
    }
};

} // namespace

Status math_engine_second_order_workspace_count_f64(uint32_t method, size_t state_count,
                                                    size_t* out_workspace_count) {
    REQUIRE(method >= 1 && method <= 4, UNSUPPORTED);
    REQUIRE(state_count >= 1 && state_count <= SIZE_MAX / 4, INVALID_SIZE);
    REQUIRE(out_workspace_count != nullptr, INVALID_ARGUMENT);
    *out_workspace_count = 4 * state_count;
    return ok;
}

Status math_engine_second_order_step_f64(math_engine_second_order_acceleration_f64_fn acceleration,
                                         void* user_data, const double* position,
                                         const double* velocity, const double* previous_position,
                                         size_t state_count, const Request* request,
                                         const Context* context, double* workspace,
                                         size_t workspace_count, double* out_position,
                                         double* out_velocity, double* out_previous_position,
                                         StepResult* out_result) {
    Step step;
    TRY(step.begin(request, context));
    REQUIRE(request->method >= 1 && request->method <= 4, UNSUPPORTED);
    REQUIRE(acceleration != nullptr, INVALID_ARGUMENT);
    REQUIRE(position != nullptr && velocity != nullptr && workspace != nullptr, INVALID_ARGUMENT);
    REQUIRE(out_position != nullptr && out_velocity != nullptr, INVALID_ARGUMENT);
    REQUIRE(out_previous_position != nullptr, INVALID_ARGUMENT);
    REQUIRE_STRUCT(out_result);
    REQUIRE(state_count >= 1 && state_count <= SIZE_MAX / 32, INVALID_SIZE);
    REQUIRE(workspace_count >= 4 * state_count, WORKSPACE_TOO_SMALL);

    const auto array = [&](const double* first) {
        return Storage{first, state_count, sizeof *first};
    };
    TRY(require(disjoint({array(position),
                          array(velocity),
                          array(previous_position),
                          array(out_position),
                          array(out_velocity),
                          array(out_previous_position),
                          {workspace, workspace_count, sizeof *workspace},
                          {out_result, 1, sizeof *out_result}}),
                MATH_ENGINE_STATUS_INVALID_ARGUMENT,
                "expected the arrays and out_result not to overlap"));
    REQUIRE(all_finite({position, state_count}), NON_FINITE);
    REQUIRE(all_finite({velocity, state_count}), NON_FINITE);
    const uint32_t method = request->method;
    if (method == MATH_ENGINE_SECOND_ORDER_POSITION_VERLET_F64) {
        REQUIRE(previous_position != nullptr, INVALID_ARGUMENT);
        REQUIRE(all_finite({previous_position, state_count}), NON_FINITE);
    }

    const auto quarter = [&](std::size_t i) {
        return Array(workspace + i * state_count, state_count);
    };
    SecondOrder system{step,
                       acceleration,
                       user_data,
                       {position, state_count},
                       {velocity, state_count},
                       quarter(0),
                       quarter(1),
                       quarter(2),
                       quarter(3)};
    if (step.span > 0) {
        TRY(system.advance(method, previous_position));
    }
    const ConstArray x1 = step.span > 0 ? system.x1 : system.x;
    const ConstArray v1 = step.span > 0 ? system.v1 : system.v;
    std::copy(x1.begin(), x1.end(), out_position);
    std::copy(v1.begin(), v1.end(), out_velocity);
    std::copy_n(position, state_count, out_previous_position);
    *out_result = step.finish(method, method <= 2 ? 1 : 2, false, x1, v1);
    return ok;
}
