// The Taylor method, for a model's series. Its trials keep their coefficients in `rows`.
#pragma once

#include "model/system.hpp"
#include "ode/array/trial.hpp"

namespace math_engine::ode::array {

/// Expands the solution at the accepted state, and gives the length of step that the series allow,
/// up to `longest`. `scale` is a recent step's length. It sets the trial's `unit` to 0 where the
/// states have no useful series; the length then holds for the step that stands in.
Status expand(Trial& trial, model::System& system, double scale, double longest, double& out_reach);

/// Sets the result, its slope and the error.
Status attempt_series(Trial& trial, double* result_slope);

/// Makes the rows those of a power series in the step's fraction.
void scale_series(const Trial& trial);
void expand_nested_rows(const Trial& trial);

} // namespace math_engine::ode::array
