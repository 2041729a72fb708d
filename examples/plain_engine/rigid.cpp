// The rigid step, and its fixed methods.
#include "body.hpp"
#include "dormand_prince.hpp"

#include <algorithm>

using namespace plain;

namespace {

/// Sets the orientation of y1 to that of y, turned at a constant spin for a time h.
Status turn(const Components& y, double h, const Triple& constant_spin, Components& y1) {
    const Triple turn_vector{h * constant_spin[0], h * constant_spin[1], h * constant_spin[2]};
    const double radians_turned = length(turn_vector);
    REQUIRE(radians_turned <= 1e6, OVERFLOW);
    set_part(y1, orientation,
             rotation(direction(turn_vector), radians_turned) * part<4>(y, orientation));
    return ok;
}

Status explicit_euler(Body& body, const Components& y, const Components& a0) {
    return body.accept(moved(y, body.step.span, derivative(y, a0)), a0);
}

/// Changes the velocities for a time `kick`, then moves with them for the whole step.
Status kick_and_drift(const Components& y, const Components& a0, double kick, double h,
                      Components& y1) {
    y1 = moved(y, kick, a0);
    for (std::size_t i = 0; i < 3; ++i) {
        y1[position + i] += h * y1[velocity + i];
    }
    return turn(y, h, part<3>(y1, spin), y1);
}

Status semi_implicit_euler(Body& body, const Components& y, const Components& a0) {
    Components y1{};
    TRY(kick_and_drift(y, a0, body.step.span, body.step.span, y1));
    return body.accept(y1, a0);
}

Status velocity_verlet(Body& body, const Components& y, const Components& a0) {
    const double h = body.step.span;
    Components y1{};
    Components a1{};
    TRY(kick_and_drift(y, a0, h / 2, h, y1));
    TRY(body.evaluate_or_fail(body.step.end, moved(y1, h / 2, a0), a1));
    return body.accept(moved(y1, h / 2, a1), a1);
}

Status rk4(Body& body, const Components& y, const Components& a0) {
    const Step& step = body.step;
    const double middle = std::min(step.start + step.span / 2, step.end);
    Components accelerations = a0;
    Components rate = derivative(y, a0);
    Components mean_rate = moved({}, 1.0 / 6, rate);
    for (const bool last : {false, false, true}) {
        const Components stage = moved(y, last ? step.span : step.span / 2, rate);
        TRY(body.evaluate_or_fail(last ? step.end : middle, stage, accelerations));
        rate = derivative(stage, accelerations);
        mean_rate = moved(mean_rate, last ? 1.0 / 6 : 1.0 / 3, rate);
    }
    return body.accept(moved(y, step.span, mean_rate), accelerations);
}

struct Method {
    uint32_t order;
    bool adaptive;
    /// What the header says. This engine works on the stack and leaves the workspace alone.
    std::size_t workspace_count;
    Status (*advance)(Body& body, const Components& y, const Components& a0);
};

/// By number; 0 is AUTO.
constexpr std::array<Method, 7> methods{{{0, false, 130, nullptr},
                                         {1, false, 1, explicit_euler},
                                         {1, false, 1, semi_implicit_euler},
                                         {2, false, 1, velocity_verlet},
                                         {4, false, 78, rk4},
                                         {5, true, 130, dormand_prince_54},
                                         {8, true, 260, dormand_prince_853}}};

uint32_t default_method(const Context& context) {
    return context.mode == MATH_ENGINE_MODE_GAME_FAST
               ? MATH_ENGINE_RIGID_INTEGRATOR_SEMI_IMPLICIT_EULER_F64
               : MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64;
}

} // namespace

Status math_engine_rigid_integrator_default_method_f64(const Context* context,
                                                       uint32_t* out_method) {
    TRY(check_computing_context(context));
    REQUIRE(out_method != nullptr, INVALID_ARGUMENT);
    *out_method = default_method(*context);
    return ok;
}

Status math_engine_rigid_integrator_workspace_count_f64(uint32_t method,
                                                        size_t* out_workspace_count) {
    REQUIRE(method < methods.size(), UNSUPPORTED);
    REQUIRE(out_workspace_count != nullptr, INVALID_ARGUMENT);
    *out_workspace_count = methods[method].workspace_count;
    return ok;
}

Status math_engine_rigid_integrator_step_f64(math_engine_rigid_acceleration_f64_fn acceleration,
                                             void* user_data, const State* current,
                                             const Request* request, const Context* context,
                                             double* workspace, size_t workspace_count,
                                             State* out_state, StepResult* out_result) {
    Step step;
    TRY(step.begin(request, context));
    REQUIRE(request->method < methods.size(), UNSUPPORTED);
    const uint32_t number = request->method != 0 ? request->method : default_method(*context);
    const Method& method = methods[number];
    REQUIRE(acceleration != nullptr, INVALID_ARGUMENT);
    TRY(check_state(current, *context));
    REQUIRE(workspace != nullptr, INVALID_ARGUMENT);
    REQUIRE(workspace_count >= method.workspace_count, WORKSPACE_TOO_SMALL);
    REQUIRE(out_state != nullptr, INVALID_ARGUMENT);
    REQUIRE_STRUCT(out_result);
    TRY(require(disjoint({{current, 1, sizeof *current},
                          {workspace, workspace_count, sizeof *workspace},
                          {out_state, 1, sizeof *out_state},
                          {out_result, 1, sizeof *out_result}}),
                MATH_ENGINE_STATUS_INVALID_ARGUMENT,
                "expected current, workspace, out_state and out_result not to overlap"));

    Body body{step, acceleration, user_data, *current};
    if (step.span > 0) {
        const Components y = normalised(components_of(*current));
        Components a0{};
        TRY(step.check_cancel());
        TRY(body.evaluate_or_fail(step.start, y, a0));
        TRY(method.advance(body, y, a0));
    }
    *out_state = body.state;
    *out_result = step.finish(number, method.order, method.adaptive, components_of(body.state), {});
    return ok;
}
