/* A satellite's week at 400 km, with its ascending nodes, and then the same week backward. */
#include <math_engine/math_engine_ode.h>

#include <math.h>
#include <stdio.h>

enum { states = 6, most_nodes = 128, room = MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(states, 1) };

static const double mu = 3.986004418e14, radius = 6378137, j2 = 1.08262668e-3;

/* Gravity with the Earth's flattening, and drag in air that thins exponentially. */
static math_engine_status_t orbit(double time, const double* y, size_t count, void* unused,
                                  double* rate) {
    const double r2 = y[0] * y[0] + y[1] * y[1] + y[2] * y[2], r = sqrt(r2);
    const double speed = sqrt(y[3] * y[3] + y[4] * y[4] + y[5] * y[5]);
    const double flattening = 1.5 * j2 * radius * radius / r2, polar = 5 * y[2] * y[2] / r2;
    const double density = 3e-12 * exp((radius + 400e3 - r) / 60e3), area_over_mass = 0.01;
    (void)time, (void)count, (void)unused;
    for (int i = 0; i < 3; ++i) {
        rate[i] = y[3 + i];
        rate[3 + i] = -mu / (r2 * r) * y[i] * (1 + flattening * ((i == 2 ? 3 : 1) - polar)) -
                      0.5 * density * area_over_mass * speed * y[3 + i];
    }
    return MATH_ENGINE_STATUS_OK;
}

static math_engine_status_t north_of_equator(double time, const double* y, size_t count,
                                             void* unused, double* out_value) {
    (void)time, (void)count, (void)unused;
    *out_value = y[2];
    return MATH_ENGINE_STATUS_OK;
}

/* Moves `y` from `start` to `end`. Returns how many nodes it passed, or 0 on failure. */
static size_t fly(double start, double end, double* y, math_engine_event_record_f64_t* nodes,
                  double* error) {
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);
    context.relative_tolerance = 1e-12;
    context.max_evaluations = 1000000;

    math_engine_ode_event_f64_t node;
    math_engine_ode_event_f64_init(north_of_equator, NULL, MATH_ENGINE_EVENT_RISING, &node);
    math_engine_ode_problem_f64_t problem;
    math_engine_ode_problem_f64_init(orbit, NULL, states, start, end, &problem);
    problem.events = &node;
    problem.event_count = 1;

    math_engine_ode_outputs_f64_t outputs;
    math_engine_ode_outputs_f64_init(&outputs);
    outputs.event_records = nodes;
    outputs.event_capacity = most_nodes;
    outputs.global_error = error;

    double workspace[room];
    math_engine_ode_result_f64_t result;
    math_engine_ode_result_f64_init(&result);
    if (math_engine_ode_solve_f64(&problem, y, NULL, &context, workspace, room, NULL, &outputs, y,
                                  &result) != MATH_ENGINE_STATUS_OK) {
        fprintf(stderr, "%s\n", math_engine_last_error_message());
        return 0;
    }
    return (size_t)result.event_count;
}

int main(void) {
    const double week = 7 * 86400, r = radius + 400e3, speed = sqrt(mu / r);
    const double tilt = 51.6 * acos(-1) / 180;
    double y[states] = {r, 0, 0, 0, speed * cos(tilt), speed * sin(tilt)}, error[states];
    math_engine_event_record_f64_t forward[most_nodes], back[most_nodes];

    const size_t count = fly(0, week, y, forward, error);
    if (count != 109) {
        return 1;
    }
    printf("%zu ascending nodes; after a week the position is about %.2g m off\n", count,
           hypot(hypot(error[0], error[1]), error[2]));

    /* The orbit began on a node, which the way back may find too. */
    if (fly(week, 0, y, back, error) < count) {
        return 1;
    }
    double worst = 0;
    for (size_t i = 0; i < count; ++i) {
        worst = fmax(worst, fabs(forward[i].time - back[count - 1 - i].time));
    }
    const double miss = hypot(hypot(y[0] - r, y[1]), y[2]);
    printf("backward, the nodes agree to %.2g s and the start to %.2g m\n", worst, miss);
    return worst < 1e-4 && miss < 1 ? 0 : 1;
}
