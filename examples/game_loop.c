/* A game loop: a chaser is steered round a moving player at a fixed 60 steps a second. */
#include <math_engine/math_engine.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WORLD_FRAME = 1, FRAMES_PER_SECOND = 60 };
static const double orbit_radius_m = 5;

typedef struct game {
    math_engine_context_t context;
    math_engine_motion_state_f64_t player;
    math_engine_motion_candidate_input_f64_t steering;
} game_t;

static void check(math_engine_status_t status) {
    if (status != MATH_ENGINE_STATUS_OK) {
        fprintf(stderr, "%s: %s\n", math_engine_status_name(status),
                math_engine_last_error_message());
        exit(EXIT_FAILURE);
    }
}

static math_engine_vec3_f64_t minus(math_engine_vec3_f64_t a, math_engine_vec3_f64_t b) {
    return (math_engine_vec3_f64_t){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* The engine asks for the chaser's acceleration, and the callback asks the engine in turn. */
static math_engine_status_t steer(double time_s, const math_engine_motion_state_f64_t* chaser,
                                  void* user_data, math_engine_vec3_f64_t* out_linear,
                                  math_engine_vec3_f64_t* out_angular) {
    const game_t* game = user_data;
    math_engine_motion_candidate_input_f64_t input = game->steering;
    math_engine_motion_candidate_output_f64_t output;
    (void)time_s;
    input.relative_position_m = minus(game->player.position_m, chaser->position_m);
    input.relative_velocity_mps =
        minus(game->player.linear_velocity_mps, chaser->linear_velocity_mps);
    check(math_engine_motion_candidate_output_f64_init(MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT,
                                                       WORLD_FRAME, &output));
    const math_engine_status_t status =
        math_engine_motion_candidate_evaluate_f64(&input, &game->context, &output);
    *out_linear = output.acceleration_mps2;
    *out_angular = (math_engine_vec3_f64_t){0, 0, 0};
    return status;
}

int main(void) {
    game_t game;
    check(math_engine_context_init(MATH_ENGINE_MODE_GAME_FAST, &game.context));
    check(math_engine_motion_state_f64_init(WORLD_FRAME, &game.player));
    game.player.linear_velocity_mps.x = 2;
    check(math_engine_motion_candidate_input_f64_init(MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT,
                                                      WORLD_FRAME, &game.steering));
    game.steering.primary_gain = 1;
    game.steering.secondary_gain = 2;
    game.steering.desired_distance_m = orbit_radius_m;
    game.steering.acceleration_limit_mps2 = 20;

    math_engine_motion_state_f64_t chaser;
    check(math_engine_motion_state_f64_init(WORLD_FRAME, &chaser));
    chaser.position_m.y = 40;

    math_engine_integrator_step_request_f64_t request;
    math_engine_integrator_step_result_f64_t step;
    math_engine_motion_result_f64_t moved;
    check(math_engine_integrator_step_request_f64_init(MATH_ENGINE_RIGID_INTEGRATOR_AUTO_F64,
                                                       &request));
    request.requested_step_seconds = 1.0 / FRAMES_PER_SECOND;
    check(math_engine_integrator_step_result_f64_init(&step));
    check(math_engine_motion_result_f64_init(&moved));

    double
        workspace[130]; /* What math_engine_rigid_integrator_workspace_count_f64 asks for AUTO. */
    double distance_m = 0;
    for (int frame = 1; frame <= 20 * FRAMES_PER_SECOND; ++frame) {
        math_engine_motion_state_f64_t next;
        check(math_engine_rigid_integrator_step_f64(steer, &game, &chaser, &request, &game.context,
                                                    workspace, sizeof workspace / sizeof *workspace,
                                                    &next, &step));
        chaser = next;
        check(math_engine_motion_linear_evaluate_f64(&game.player, step.accepted_step_seconds,
                                                     &game.context, &moved));
        game.player = moved.state;
        request.local_start_seconds = step.local_end_seconds;

        const math_engine_vec3_f64_t gap = minus(game.player.position_m, chaser.position_m);
        distance_m = hypot(gap.x, gap.y);
        if (frame % (2 * FRAMES_PER_SECOND) == 0) {
            printf("%4.0f s: %5.2f m from the player\n", step.local_end_seconds, distance_m);
        }
    }
    return fabs(distance_m - orbit_radius_m) < 0.25 ? EXIT_SUCCESS : EXIT_FAILURE;
}
