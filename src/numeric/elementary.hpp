// The elementary functions of models, over all doubles and with C's special values. A libm's bits
// differ between processors; these are the same everywhere. They need rounding to nearest with
// gradual underflow, and no traps.
//
// Each errs by less than an ulp, so a result that a double can hold is exact. The verifier measures
// that against MPFR; it is not proved.
#pragma once

namespace math_engine::elementary {

double exp(double x);
double log(double x);
double log10(double x);
/// Unlike C's, it is NaN for 1 to the power NaN, so that an exponent outside its domain shows.
double pow(double x, double y);

double sin(double x);
double cos(double x);
double tan(double x);

double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);

double sinh(double x);
double cosh(double x);
double tanh(double x);

double floor(double x);

} // namespace math_engine::elementary
