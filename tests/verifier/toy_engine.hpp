#pragma once

// An engine of two functions, small enough to test the verifier itself against.

extern "C" {
double toy_square(double x, double* out_bound);
double toy_decay(double step);
}
