// A step of kicks and drifts.
#pragma once

#include "ode/array/trial.hpp"

#include <span>

namespace math_engine::ode::symplectic {

/// A trial's `slopes` are those of its start and its result, and then at least three spare arrays.
inline constexpr std::size_t result_stage = 1;
inline constexpr std::size_t first_spare = 2;

/// Sets the result, its slope and its carry. `weights` are from ode/tableaux/splittings.hpp.
Status split(array::Trial& trial, std::span<const double> weights);

} // namespace math_engine::ode::symplectic
