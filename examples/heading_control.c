/* An autopilot turns a ship from 340 to 25 degrees: to starboard through north, not the long way.
 */
#include <math_engine/math_engine_cyclic.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void check(math_engine_status_t status) {
    if (status != MATH_ENGINE_STATUS_OK) {
        fprintf(stderr, "%s\n", math_engine_last_error_message());
        exit(EXIT_FAILURE);
    }
}

/* The nearest course to the wanted one that lies in the forward arc from first to last. */
static double within_channel(double wanted, double first, double last) {
    double middle, half_width, off_middle, course = wanted;
    check(math_engine_cyclic_midpoint_f64(first, last, 0, 360, &middle));
    check(math_engine_cyclic_difference_f64(first, middle, 0, 360, &half_width));
    check(math_engine_cyclic_difference_f64(middle, wanted, 0, 360, &off_middle));
    if (fabs(off_middle) > half_width) {
        check(math_engine_cyclic_nearest_limit_f64(wanted, first, last, 0, 360, &course));
    }
    return course;
}

int main(void) {
    const double step_s = 0.1, top_rate_deg_per_s = 3;
    const double course = within_channel(70, 330, 25);
    double heading = 340, turned = 0;

    for (int step = 0; step <= 400; ++step) {
        double error;
        check(math_engine_cyclic_difference_f64(heading, course, 0, 360, &error));
        if (step % 50 == 0) {
            printf("%2.0f s: heading %5.1f, %+5.1f to go\n", step * step_s, heading, error);
        }
        const double turn = step_s * fmax(-top_rate_deg_per_s, fmin(error / 2, top_rate_deg_per_s));
        check(math_engine_cyclic_wrap_f64(heading + turn, 0, 360, &heading));
        turned += turn;
    }
    return fabs(heading - 25) < 0.01 && fabs(turned - 45) < 0.01 ? EXIT_SUCCESS : EXIT_FAILURE;
}
