/* A sounding rocket burns two stages, drops each when it is empty, and coasts to its highest point.
 * There is no air and gravity is constant, so that the rocket equation can check the answer. */
#include <math_engine/math_engine_ode.h>

#include <math.h>
#include <stdio.h>

/* The number of the burning stage is a state, since callbacks must have no memory. */
enum { height, speed, mass, stage, states };
enum { stages = 2, events = 2, room = MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(states, events) };

static const double gravity = 9.81, lift_off_mass = 1000;
static const struct {
    double exhaust_speed, flow, empty_mass, casing; /* m/s, kg/s, kg of the whole rocket, kg */
} motor[stages + 1] = {{2400, 20, 400, 150}, {2800, 4, 100, 40}, {0, 0, 0, 0}};

static math_engine_status_t flight(double time, const double* y, size_t count, void* unused,
                                   double* rate) {
    const int burning = (int)y[stage];
    (void)time, (void)count, (void)unused;
    rate[height] = y[speed];
    rate[speed] = motor[burning].exhaust_speed * motor[burning].flow / y[mass] - gravity;
    rate[mass] = -motor[burning].flow;
    rate[stage] = 0;
    return MATH_ENGINE_STATUS_OK;
}

static math_engine_status_t fuel(double time, const double* y, size_t count, void* unused,
                                 double* out_value) {
    (void)time, (void)count, (void)unused;
    *out_value = y[mass] - motor[(int)y[stage]].empty_mass;
    return MATH_ENGINE_STATUS_OK;
}

static math_engine_status_t separate(double time, double* y, size_t count, void* unused) {
    (void)time, (void)count, (void)unused;
    y[mass] -= motor[(int)y[stage]].casing;
    y[stage] += 1;
    return MATH_ENGINE_STATUS_OK;
}

static math_engine_status_t climb(double time, const double* y, size_t count, void* unused,
                                  double* out_value) {
    (void)time, (void)count, (void)unused;
    *out_value = y[speed];
    return MATH_ENGINE_STATUS_OK;
}

static double exact_apex(void) {
    double h = 0, v = 0, full = lift_off_mass;
    for (int i = 0; i < stages; ++i) {
        const double empty = motor[i].empty_mass, burn = (full - empty) / motor[i].flow;
        const double gain = motor[i].exhaust_speed * log(full / empty);
        h += (v + motor[i].exhaust_speed - 0.5 * gravity * burn) * burn -
             gain * empty / motor[i].flow;
        v += gain - gravity * burn;
        full = empty - motor[i].casing;
    }
    return h + v * v / (2 * gravity);
}

int main(void) {
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);

    math_engine_ode_event_f64_t event[events];
    math_engine_ode_event_f64_init(fuel, NULL, MATH_ENGINE_EVENT_FALLING, &event[0]);
    event[0].action = separate;
    math_engine_ode_event_f64_init(climb, NULL, MATH_ENGINE_EVENT_FALLING, &event[1]);
    event[1].flags = MATH_ENGINE_ODE_EVENT_TERMINAL;

    math_engine_ode_problem_f64_t problem;
    math_engine_ode_problem_f64_init(flight, NULL, states, 0, 1e6, &problem);
    problem.events = event;
    problem.event_count = events;

    math_engine_event_record_f64_t record[stages + 1];
    double at[stages + 1][states], error[states];
    math_engine_ode_outputs_f64_t outputs;
    math_engine_ode_outputs_f64_init(&outputs);
    outputs.event_records = record;
    outputs.event_states = at[0];
    outputs.event_capacity = stages + 1;
    outputs.global_error = error;

    double y[states] = {0, 0, lift_off_mass, 0}, workspace[room];
    math_engine_ode_result_f64_t result;
    math_engine_ode_result_f64_init(&result);
    if (math_engine_ode_solve_f64(&problem, y, NULL, &context, workspace, room, NULL, &outputs, y,
                                  &result) != MATH_ENGINE_STATUS_OK) {
        fprintf(stderr, "%s\n", math_engine_last_error_message());
        return 1;
    }
    for (size_t i = 0; i < result.event_count; ++i) {
        printf("%-9s at %7.3f s: %9.1f m, %6.1f m/s, %5.1f kg\n",
               record[i].index == 0 ? "burn-out" : "apex", record[i].time, at[i][height],
               at[i][speed], at[i][mass]);
    }
    const double miss = fabs(y[height] - exact_apex());
    printf("the apex is %.1e m off; the estimate was %.1e m\n", miss, error[height]);
    return result.event_count == stages + 1 && miss < 0.01 ? 0 : 1;
}
