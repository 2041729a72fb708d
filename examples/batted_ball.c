/* Where does a batted ball land, and how far can that figure be trusted? */
#include <math_engine/math_engine_trajectory.h>

#include <math.h>
#include <stdio.h>

static math_engine_status_t height(double time, const math_engine_motion_state_f64_t* state,
                                   void* user_data, double* out_value) {
    (void)time;
    (void)user_data;
    *out_value = state->position_m.z;
    return MATH_ENGINE_STATUS_OK;
}

int main(void) {
    enum { frame = 1, sample_count = 8 };
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);

    math_engine_projectile_f64_t ball;
    math_engine_projectile_f64_init(frame, &ball);
    ball.gravity_mps2.z = -9.81;
    ball.fluid_density_kg_per_m3 = 1.2;
    ball.mass_kg = 0.145;
    ball.reference_area_m2 = 0.00426;
    ball.characteristic_length_m = 0.0369;
    ball.coefficients.drag = 0.35;
    ball.coefficients.magnus = 0.4;
    ball.spin_decay_per_second = 0.04;

    math_engine_motion_state_f64_t hit;
    math_engine_motion_state_f64_init(frame, &hit);
    hit.position_m.z = 1;
    hit.linear_velocity_mps = (math_engine_vec3_f64_t){40, 0, 21};
    hit.angular_velocity_radps = (math_engine_vec3_f64_t){0, -260, 30};

    math_engine_stop_condition_f64_t ground;
    math_engine_stop_condition_f64_init(height, NULL, MATH_ENGINE_STOP_FALLING, &ground);

    const double times[sample_count] = {1, 2, 3, 4, 5, 6, 7, 8};
    math_engine_trajectory_request_f64_t request;
    math_engine_trajectory_request_f64_init(MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64,
                                            &request);
    request.flags = MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR;
    request.local_end_seconds = 60;
    request.sample_times_seconds = times;
    request.sample_count = sample_count;
    request.stop_conditions = &ground;
    request.stop_condition_count = 1;

    double workspace[MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64];
    math_engine_motion_state_f64_t samples[sample_count];
    math_engine_motion_state_f64_t landing;
    math_engine_trajectory_result_f64_t result;
    math_engine_trajectory_result_f64_init(&result);
    if (math_engine_trajectory_integrate_f64(math_engine_projectile_acceleration_f64, &ball, &hit,
                                             &request, &context, workspace,
                                             MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64, NULL,
                                             samples, &landing, &result) != MATH_ENGINE_STATUS_OK) {
        fprintf(stderr, "%s\n", math_engine_last_error_message());
        return 1;
    }

    for (size_t i = 0; i < result.sample_count; ++i) {
        printf("%g s: %6.2f m out, %5.2f m up\n", times[i], samples[i].position_m.x,
               samples[i].position_m.z);
    }
    printf("lands after %.6f s at (%.6f, %.6f) m, give or take %.1e m\n", result.local_end_seconds,
           landing.position_m.x, landing.position_m.y, result.global_error.position_m);

    /* From a separate solution of the same equations in 40-digit arithmetic. */
    const double miss =
        hypot(landing.position_m.x - 128.568377619, landing.position_m.y - 4.354587394);
    return (result.flags & MATH_ENGINE_TRAJECTORY_STOPPED) && miss < 1e-6 ? 0 : 1;
}
