/* A stranger's program. It calls into the core, a query, a step and the cyclic functions. */
#include <math_engine/math_engine.h>

#include <stdio.h>

int main(void) {
    math_engine_context_t context;
    math_engine_motion_state_f64_t state, next;
    math_engine_motion_result_f64_t moved;
    math_engine_rigid_body_f64_t body;
    math_engine_integrator_step_request_f64_t request;
    math_engine_integrator_step_result_f64_t step;
    double workspace[1], heading;

    if (math_engine_context_init(MATH_ENGINE_MODE_FULL, &context) ||
        math_engine_motion_state_f64_init(1, &state) ||
        math_engine_motion_result_f64_init(&moved) || math_engine_rigid_body_f64_init(1, &body) ||
        math_engine_integrator_step_request_f64_init(
            MATH_ENGINE_RIGID_INTEGRATOR_VELOCITY_VERLET_F64, &request) ||
        math_engine_integrator_step_result_f64_init(&step)) {
        return 1;
    }
    state.linear_acceleration_mps2.z = body.gravity_mps2.z = -8;
    body.mass_kg = body.inertia_kg_m2.xx = body.inertia_kg_m2.yy = body.inertia_kg_m2.zz = 1;
    request.requested_step_seconds = 0.5;

    if (math_engine_motion_linear_evaluate_f64(&state, 0.5, &context, &moved) ||
        math_engine_rigid_integrator_step_f64(math_engine_rigid_body_acceleration_f64, &body,
                                              &state, &request, &context, workspace, 1, &next,
                                              &step) ||
        math_engine_cyclic_wrap_f64(-90, 0, 360, &heading)) {
        fprintf(stderr, "%s\n", math_engine_last_error_message());
        return 1;
    }
    return moved.state.position_m.z == -1 && next.position_m.z == -1 && heading == 270 ? 0 : 1;
}
