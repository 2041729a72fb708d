/* Compiles a model once, and solves it for several values of a parameter, with a derivative. */
#include <math_engine/math_engine_model.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char text[] = "par angle=0.5, speed=20, g=9.81\n"
                           "x'' = 0\n"
                           "z'' = -g\n"
                           "x'(0) = speed*cos(angle)\n"
                           "z'(0) = speed*sin(angle)\n"
                           "stop landing: z falling\n";

static void check(math_engine_status_t status) {
    if (status != MATH_ENGINE_STATUS_OK) {
        fprintf(stderr, "%s\n", math_engine_last_error_message());
        exit(1);
    }
}

int main(void) {
    static uint64_t model[MATH_ENGINE_MODEL_MEMORY_COUNT(sizeof text)];
    size_t model_count;
    math_engine_model_diagnostic_t mistake;
    math_engine_model_diagnostic_init(&mistake);
    if (math_engine_model_compile(text, strlen(text), model, sizeof model / sizeof *model, &mistake,
                                  &model_count) != MATH_ENGINE_STATUS_OK) {
        fprintf(stderr, "%u:%u: %s\n", (unsigned)mistake.line, (unsigned)mistake.column,
                mistake.cause);
        return 1;
    }

    math_engine_model_setting_f64_t angle = {0, 0};
    check(math_engine_model_find(model, model_count, "angle", strlen("angle"), NULL, &angle.item));
    math_engine_model_problem_f64_t problem;
    check(math_engine_model_problem_f64_init(model, model_count, &problem));
    problem.settings = &angle;
    problem.setting_count = 1;
    problem.sensitivities = &angle.item;
    problem.sensitivity_count = 1;

    size_t workspace_count;
    check(math_engine_model_workspace_count_f64(&problem, NULL, &workspace_count));
    double* workspace = malloc(workspace_count * sizeof *workspace);
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_FULL, &context);

    int wrong = 0;
    for (int i = 1; i <= 5; ++i) {
        angle.value = 0.25 * i;
        double state[8]; /* x, x', z and z', then their derivatives by the angle. */
        check(math_engine_model_solve_f64(&problem, NULL, NULL, &context, workspace,
                                          workspace_count, NULL, NULL, state, NULL));
        printf("at %.2f rad it flies %.9f m, and %+.9f m more for each radian\n", angle.value,
               state[0], state[4]);

        const double longest = 20 * 20 / 9.81;
        wrong |= fabs(state[0] - longest * sin(2 * angle.value)) > 1e-9 ||
                 fabs(state[4] - 2 * longest * cos(2 * angle.value)) > 1e-9;
    }
    free(workspace);
    return wrong;
}
