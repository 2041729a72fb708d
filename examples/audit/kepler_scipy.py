"""Prints the orbit of examples/models/kepler.ode as SciPy finds it at its default tolerances."""

import math
from collections.abc import Sequence

from scipy.integrate import solve_ivp  # type: ignore[import]

ECCENTRICITY = 0.9


def rate(_time: float, state: Sequence[float]) -> list[float]:
    x, y, vx, vy = state
    pull = -1 / math.hypot(x, y) ** 3
    return [vx, vy, pull * x, pull * y]


start = [1 - ECCENTRICITY, 0, 0, math.sqrt((1 + ECCENTRICITY) / (1 - ECCENTRICITY))]
orbit = solve_ivp(rate, (0, 6 * math.pi), start)
print("t,x,y,x',y'")
for time, state in zip(orbit.t, orbit.y.T):
    print(time, *state, sep=",")
