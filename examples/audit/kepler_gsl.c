/* Prints the orbit of examples/models/kepler.ode as GSL's rk8pd finds it at a tolerance of 1e-12.
 * The argument is the number of significant digits; by default 6, as "%g" gives. */
#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int rate(double time, const double state[], double out_rate[], void* unused) {
    const double pull = -1 / pow(hypot(state[0], state[1]), 3);
    (void)time;
    (void)unused;
    out_rate[0] = state[2];
    out_rate[1] = state[3];
    out_rate[2] = pull * state[0];
    out_rate[3] = pull * state[1];
    return GSL_SUCCESS;
}

int main(int argc, char** argv) {
    const int digits = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 6;
    const gsl_odeiv2_system system = {rate, NULL, 4, NULL};
    gsl_odeiv2_driver* driver =
        gsl_odeiv2_driver_alloc_y_new(&system, gsl_odeiv2_step_rk8pd, 1e-6, 1e-12, 1e-12);
    double time = 0;
    double state[4] = {0.1, 0, 0, sqrt(19)};
    int status = GSL_SUCCESS;

    printf("t x y x' y'\n");
    for (int i = 1; i <= 150 && status == GSL_SUCCESS; ++i) {
        status = gsl_odeiv2_driver_apply(driver, &time, i / 8.0, state);
        printf("%.*g", digits, time);
        for (int j = 0; j < 4; ++j) {
            printf(" %.*g", digits, state[j]);
        }
        printf("\n");
    }
    gsl_odeiv2_driver_free(driver);
    return status == GSL_SUCCESS ? EXIT_SUCCESS : EXIT_FAILURE;
}
