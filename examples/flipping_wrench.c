/* A wrench spun about its middle axis turns over again and again, with no torque at all. */
#include <math_engine/math_engine_trajectory.h>

#include <math.h>
#include <stdio.h>

/* The spin about the wrench's own y axis, which changes sign halfway through each flip. */
static math_engine_status_t middle_spin(double time, const math_engine_motion_state_f64_t* state,
                                        void* user_data, double* out_value) {
    const math_engine_quat_f64_t q = state->orientation;
    const math_engine_vec3_f64_t spin = state->angular_velocity_radps;
    (void)time;
    (void)user_data;
    *out_value = 2 * (q.x * q.y - q.w * q.z) * spin.x + (1 - 2 * (q.x * q.x + q.z * q.z)) * spin.y +
                 2 * (q.y * q.z + q.w * q.x) * spin.z;
    return MATH_ENGINE_STATUS_OK;
}

/* Jacobi's solution from a spin of (0, y, z), with the elliptic integral by Gauss's mean. */
static double exact_time_between_flips(math_engine_inertia_f64_t i, double y, double z) {
    const double wobble = i.zz * (i.zz - i.xx) * z * z;
    const double whole = i.yy * (i.yy - i.xx) * y * y + wobble;
    double a = 1, b = sqrt(wobble / whole);
    for (int n = 0; n < 10; ++n) {
        const double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return acos(-1) / (a * sqrt((i.zz - i.yy) * whole / (i.xx * i.yy * i.zz)));
}

int main(void) {
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_FULL, &context);

    math_engine_rigid_body_f64_t wrench;
    math_engine_rigid_body_f64_init(1, &wrench);
    wrench.mass_kg = 0.3;
    wrench.inertia_kg_m2 = (math_engine_inertia_f64_t){.xx = 2e-4, .yy = 11e-4, .zz = 12.5e-4};

    math_engine_motion_state_f64_t state;
    math_engine_motion_state_f64_init(1, &state);
    state.angular_velocity_radps = (math_engine_vec3_f64_t){0, 20, 0.2};
    const double period = exact_time_between_flips(wrench.inertia_kg_m2, 20, 0.2);

    math_engine_stop_condition_f64_t flip;
    math_engine_stop_condition_f64_init(middle_spin, NULL, MATH_ENGINE_STOP_EITHER, &flip);
    math_engine_trajectory_request_f64_t request;
    math_engine_trajectory_request_f64_init(MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64,
                                            &request);
    request.local_end_seconds = 60;
    request.stop_conditions = &flip;
    request.stop_condition_count = 1;

    double workspace[MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64];
    math_engine_trajectory_result_f64_t result;
    math_engine_trajectory_result_f64_init(&result);

    for (int n = 0; n < 5; ++n) {
        math_engine_motion_state_f64_t sideways;
        if (math_engine_trajectory_integrate_f64(
                math_engine_rigid_body_acceleration_f64, &wrench, &state, &request, &context,
                workspace, MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64, NULL, NULL, &sideways,
                &result) != MATH_ENGINE_STATUS_OK) {
            fprintf(stderr, "%s\n", math_engine_last_error_message());
            return 1;
        }
        const double expected = (n + 0.5) * period;
        printf("flip %d at %.7f s (exactly %.7f s)\n", n + 1, result.local_end_seconds, expected);
        if (fabs(result.local_end_seconds - expected) > 1e-6) {
            return 1;
        }
        state = sideways;
        request.local_start_seconds = result.local_end_seconds;
    }
    return 0;
}
