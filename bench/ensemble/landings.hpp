// Scattered Fly balls, each followed to its landing. A solver's answer has, for one ball after
// another, the six states of examples/models/fly_ball.ode and then the time.
#pragma once

#include "bench/integrators/equal_error.hpp"

namespace bench {

inline constexpr std::size_t ball_states = 6;
inline constexpr std::size_t landing_width = ball_states + 1;
inline constexpr std::size_t height = 4; ///< Among the states. Its rate follows it.

/// The task's start has each ball's six states, and its duration is longer than any flight.
Task scattered_balls(std::size_t count);

/// The largest error of a landing's time or state, over the first hundred balls.
TrueError landing_error(const Task& task);

Solver gsl_rk8pd_landings(const Task& task);
Solver odeint_fehlberg78_landings(const Task& task);
Solver odeint_dopri5_landings(const Task& task);
/// If has_heyoka().
Solver heyoka_landings(const Task& task);

} // namespace bench
