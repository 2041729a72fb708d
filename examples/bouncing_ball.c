/* A ball bounces ten times. Each flight is one call that starts on the floor and stops there. */
#include <math_engine/math_engine_trajectory.h>

#include <math.h>
#include <stdio.h>

static math_engine_status_t above_floor(double time, const math_engine_motion_state_f64_t* ball,
                                        void* radius, double* out_gap) {
    (void)time;
    *out_gap = ball->position_m.z - *(const double*)radius;
    return MATH_ENGINE_STATUS_OK;
}

int main(void) {
    const double gravity = 9.81, drop = 2, restitution = 0.75;
    double radius = 0.033;
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);

    math_engine_projectile_f64_t in_vacuum;
    math_engine_projectile_f64_init(1, &in_vacuum);
    in_vacuum.gravity_mps2.z = -gravity;
    in_vacuum.mass_kg = 0.057;

    math_engine_motion_state_f64_t ball;
    math_engine_motion_state_f64_init(1, &ball);
    ball.position_m.z = radius + drop;

    math_engine_stop_condition_f64_t contact;
    math_engine_stop_condition_f64_init(above_floor, &radius, MATH_ENGINE_STOP_FALLING, &contact);
    math_engine_trajectory_request_f64_t request;
    math_engine_trajectory_request_f64_init(MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64,
                                            &request);
    request.local_end_seconds = 100;
    request.stop_conditions = &contact;
    request.stop_condition_count = 1;

    double workspace[MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64];
    math_engine_trajectory_result_f64_t result;
    math_engine_trajectory_result_f64_init(&result);

    double fall = sqrt(2 * drop / gravity);
    double expected = fall;
    for (int bounce = 1; bounce <= 10; ++bounce) {
        math_engine_motion_state_f64_t impact;
        if (math_engine_trajectory_integrate_f64(math_engine_projectile_acceleration_f64,
                                                 &in_vacuum, &ball, &request, &context, workspace,
                                                 MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64, NULL,
                                                 NULL, &impact, &result) != MATH_ENGINE_STATUS_OK) {
            fprintf(stderr, "%s\n", math_engine_last_error_message());
            return 1;
        }
        printf("bounce %2d at %.9f s (exactly %.9f s)\n", bounce, result.local_end_seconds,
               expected);
        if (fabs(result.local_end_seconds - expected) > 1e-9) {
            return 1;
        }

        ball = impact;
        ball.linear_velocity_mps.z *= -restitution;
        request.local_start_seconds = result.local_end_seconds;
        fall *= restitution;
        expected += 2 * fall;
    }
    return 0;
}
