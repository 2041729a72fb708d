"""Times the package beside SciPy at equal true error, and prints the tables of docs/python.md."""

import os
import platform
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import scipy.integrate  # type: ignore[import]
from problems import PROBLEMS, Problem, ball

import math_engine

MODELS = Path(__file__).resolve().parents[2] / "examples" / "models"
TRUE_ERRORS = (1e-3, 1e-5, 1e-7)  # of the largest final state
CALLBACK_TARGET, MODEL_TARGET, FLIGHTS_TARGET = 0.35, 0.01, 0.005
FLIGHTS, LANDING_ERROR = 10_000, 1e-6  # in metres
Solver = Callable[[float], Any]  # from a tolerance to the numbers that are judged
Work = Callable[[], object]


def calibrate(solver: Solver, truth: Any, errors: Sequence[float], digits: int = 2) -> list[float]:
    """For each error, the loosest tolerance from which on it is met, so that luck gains nothing."""
    tolerances = [0.0] * len(errors)
    good_in_a_row = 0
    for tolerance in (10**(-k / 4) for k in range(4 * digits, 55)):
        error = np.abs(solver(tolerance) - truth).max()
        tolerances = [(old or tolerance) if error <= wanted else 0.0
                      for old, wanted in zip(tolerances, errors)]
        good_in_a_row = good_in_a_row + 1 if all(tolerances) else 0
        if good_in_a_row == 3:
            break
    if not all(tolerances):
        raise RuntimeError(f"{solver} cannot reach the error {min(errors)}")
    return tolerances


def at_equal_error(solver: Solver, problem: Problem) -> Work:
    size = np.abs(problem.end).max()
    tolerances = calibrate(solver, np.array(problem.end), [size * error for error in TRUE_ERRORS],
                           problem.fewest_digits)
    return lambda: [solver(tolerance) for tolerance in tolerances]


def seconds(work: Work, clock: Callable[[], float] = time.process_time) -> float:
    """By default processor time, summed over the threads."""
    started, calls = clock(), 0
    while calls == 0 or clock() - started < 0.05:
        work()
        calls += 1
    return (clock() - started) / calls


def race(works: dict[str, Work]) -> dict[str, float]:
    """In turns, so that a busy moment of the machine slows all alike."""
    rounds = [{name: seconds(work) for name, work in works.items()} for _ in range(3)]
    return {name: statistics.median(times[name] for times in rounds) for name in works}


def verdict(ours: float, theirs: float, target: float) -> str:
    return f"{ours / theirs:#.2g}" + (", missed" if ours > target * theirs else "")


def with_callback(solve_ivp: Any, problem: Problem, method: str, tolerance: float) -> Any:
    return solve_ivp(problem.rate, (0, problem.duration), problem.start, method, rtol=tolerance,
                     atol=tolerance).y[:, -1]


def problem_row(problem: Problem) -> str:
    model, span = math_engine.Model.from_file(MODELS / problem.file), (0, problem.duration)
    solvers: dict[str, Solver] = {
        "Model": lambda tolerance: model.solve(t_span=span, rtol=tolerance, atol=tolerance).y_end}
    for method in problem.methods:
        solvers[method] = partial(with_callback, math_engine.solve_ivp, problem, method)
        solvers[f"SciPy {method}"] = partial(with_callback, scipy.integrate.solve_ivp, problem,
                                             method)
    times = race({name: at_equal_error(solver, problem) for name, solver in solvers.items()})
    theirs = {method: times[f"SciPy {method}"] for method in problem.methods}
    rows = [f"| {problem.title} | {method} | {1e3 * theirs[method] / len(TRUE_ERRORS):.3g} ms | "
            f"{verdict(times[method], theirs[method], CALLBACK_TARGET)} | "
            f"{verdict(times['Model'], theirs[method], MODEL_TARGET)} |" for method in theirs]
    return "\n".join(rows)


def flights_table() -> str:
    random = np.random.default_rng(1)
    speeds, angles = random.uniform(20, 50, FLIGHTS), random.uniform(0.2, 1.2, FLIGHTS)
    vx, vz = speeds * np.cos(angles), speeds * np.sin(angles)
    model = math_engine.Model.from_file(MODELS / "batted_ball.ode")

    def ours(method: str, count: int, tolerance: float) -> Any:
        return model.ensemble({"x'": vx[:count], "z'": vz[:count]}, method=method,
                              rtol=tolerance, atol=tolerance).final["x"]

    def apex(_t: float, state: Sequence[float]) -> float:
        return state[3]

    def landing(_t: float, state: Sequence[float]) -> float:
        return state[2]

    vars(landing).update(terminal=True, direction=-1)

    def theirs(count: int, tolerance: float) -> Any:
        return np.array([scipy.integrate.solve_ivp(
            ball, model.t_span, [0, vx[i], 1, vz[i]], "DOP853", events=(apex, landing),
            rtol=tolerance, atol=tolerance).y[0, -1] for i in range(count)])

    sample = 100
    truth = theirs(sample, 3e-14)

    def all_flights(solver: Callable[[int, float], Any]) -> Work:
        return partial(solver, FLIGHTS, *calibrate(partial(solver, sample), truth, [LANDING_ERROR]))

    their_time = seconds(all_flights(theirs))
    rows = [f"| {FLIGHTS:,} flights | Time | Of SciPy's, target {FLIGHTS_TARGET} |\n|---|--:|---|",
            f"| A loop over SciPy's DOP853 | {their_time:.3g} s | |"]
    for method in ("auto", "taylor"):
        work = all_flights(partial(ours, method))
        times = {f"elapsed on {len(os.sched_getaffinity(0))} cores":
                 statistics.median(seconds(work, time.perf_counter) for _ in range(9)),
                 "summed over the cores": race({"": work})[""]}
        rows += [f"| `ensemble` with `{method}`, {clock} | {taken:.3g} s | "
                 f"{verdict(taken, their_time, FLIGHTS_TARGET)} |"
                 for clock, taken in times.items()]
    return "\n".join(rows)


def main() -> None:
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, "
          f"SciPy {scipy.__version__}\n")
    print(f"| Problem | SciPy's method | Its time | `solve_ivp`, target {CALLBACK_TARGET} | "
          f"`Model.solve`, target {MODEL_TARGET} |\n|---|---|--:|---|---|")
    for problem in PROBLEMS:
        print(problem_row(problem), flush=True)
    print(f"\n{flights_table()}")


if __name__ == "__main__":
    main()
