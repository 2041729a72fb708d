"""Published problems, each as a model file, as a Python function and with its true final state.

They are from Hairer, Nørsett and Wanner (Arenstorf), from DETEST (the orbit D5 and the rigid body
B5), and from the University of Bari's Test Set for IVP Solvers (HIRES and VDPOL).
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

Rate = Callable[[float, Sequence[float]], list[float]]


class Problem(NamedTuple):
    title: str
    file: str  # in examples/models
    rate: Rate
    start: list[float]
    duration: float
    end: list[float]
    methods: tuple[str, ...] = ("RK45", "DOP853", "LSODA")
    # Of the tolerance. With fewer, an orbit can fall into its centre, where SciPy's LSODA hangs.
    fewest_digits: int = 2


def arenstorf(_t: float, state: Sequence[float]) -> list[float]:
    x, vx, y, vy = state
    moon = 0.012277471
    earth = 1 - moon
    to_earth = earth / ((x + moon)**2 + y**2)**1.5
    to_moon = moon / ((x - earth)**2 + y**2)**1.5
    return [vx, x + 2 * vy - to_earth * (x + moon) - to_moon * (x - earth),
            vy, y - 2 * vx - (to_earth + to_moon) * y]


def kepler(_t: float, state: Sequence[float]) -> list[float]:
    x, vx, y, vy = state
    pull = -(x * x + y * y)**-1.5
    return [vx, pull * x, vy, pull * y]


def rigid_body(_t: float, state: Sequence[float]) -> list[float]:
    a, b, c = state
    return [b * c, -a * c, -0.51 * a * b]


def hires(_t: float, state: Sequence[float]) -> list[float]:
    y1, y2, y3, y4, y5, y6, y7, y8 = state
    binding = 280 * y6 * y8 - 1.81 * y7
    return [-1.71 * y1 + 0.43 * y2 + 8.32 * y3 + 0.0007, 1.71 * y1 - 8.75 * y2,
            -10.03 * y3 + 0.43 * y4 + 0.035 * y5, 8.32 * y2 + 1.71 * y3 - 1.12 * y4,
            -1.745 * y5 + 0.43 * (y6 + y7),
            -280 * y6 * y8 + 0.69 * y4 + 1.71 * y5 - 0.43 * y6 + 0.69 * y7, binding, -binding]


def van_der_pol(_t: float, state: Sequence[float]) -> list[float]:
    y, v = state
    return [v, 1000 * (1 - y * y) * v - y]


def ball(_t: float, state: Sequence[float]) -> list[float]:
    """That of batted_ball.ode."""
    _, vx, _, vz = state
    drag = 0.0062 * math.hypot(vx, vz)
    return [vx, -drag * vx, vz, -drag * vz - 9.81]


CLOSED_ORBIT = [0.994, 0, 0, -2.00158510637908252240537862224]
STIFF = ("Radau", "BDF", "LSODA")
PROBLEMS = [
    Problem("Arenstorf", "arenstorf.ode", arenstorf, CLOSED_ORBIT, 17.0652165601579625588917206249,
            CLOSED_ORBIT, fewest_digits=4),
    Problem("Kepler, e = 0.9", "kepler.ode", kepler, [0.1, 0, 0, math.sqrt(19)], 20,
            [-1.295266250987574, -0.6775390924707566, 0.4003938963792321, -0.1270838154278686],
            fewest_digits=4),
    Problem("Rigid body", "euler_body.ode", rigid_body, [0, 1, 1], 20,
            [-0.9396570798729192, -0.3421177754000779, 0.7414126596199957]),
    Problem("HIRES", "hires.ode", hires, [1, 0, 0, 0, 0, 0, 0, 0.0057], 321.8122,
            [0.7371312573325668e-3, 0.1442485726316185e-3, 0.5888729740967575e-4,
             0.1175651343283149e-2, 0.2386356198831331e-2, 0.6238968252742796e-2,
             0.2849998395185769e-2, 0.2850001604814231e-2], STIFF),
    Problem("Van der Pol", "vdpol.ode", van_der_pol, [2, 0], 2000,
            [1.706167732170469, -0.8928097010248125e-3], STIFF),
]
