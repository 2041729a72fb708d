"""What the extension is told about a run, and the options of a model's runs."""

import math
import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Reals, count, one_of, reals
from ._errors import ArgumentError

NO_TIMES = np.empty(0)


class Options(NamedTuple):
    """A step's length is 0 where none is given."""

    start_time: float
    end_time: float
    method: int
    rtol: float | Reals
    atol: float | Reals
    first_step: float
    longest_step: float
    fixed_step: float
    most_steps: int
    sample_times: Reals
    keep_steps: bool
    keep_dense: bool


def interval(t_span: ArrayLike) -> tuple[float, float]:
    # NumPy would take a tenth of a short run's time to read two plain numbers.
    is_plain = isinstance(t_span, tuple) and {float, int}.issuperset(map(type, t_span))
    ends: Any = t_span if is_plain else reals("t_span", t_span)
    shape = (len(ends),) if is_plain else ends.shape
    if shape != (2,) or not math.isfinite(float(ends[1]) - float(ends[0])):
        raise ArgumentError(f"t_span must be a finite start and end, not {t_span!r}")
    return float(ends[0]), float(ends[1])


def sample_times(t_eval: ArrayLike | None, start: float, end: float) -> Reals:
    """A copy, since the engine reads it while other threads run, and the result keeps it."""
    if t_eval is None:
        return NO_TIMES
    times = reals("t_eval", t_eval).copy()
    if times.ndim != 1:
        raise ArgumentError(f"t_eval must have one dimension, and its shape is {times.shape}")
    if times.size > 0:
        if not min(start, end) <= times.min() <= times.max() <= max(start, end):
            raise ArgumentError(f"t_eval must lie within t_span, from {start} to {end}")
        if (times[1:] > times[:-1] if end < start else times[1:] < times[:-1]).any():
            raise ArgumentError("t_eval must be sorted in the direction of the run")
    return times


def step_length(name: str, given: float | None) -> float:
    if given is None:
        return 0.0
    if not (isinstance(given, float) or reals(name, given).ndim == 0) or not float(given) > 0:
        raise ArgumentError(f"{name} must be one positive number, not {given!r}")
    return min(float(given), sys.float_info.max)


def tolerance(name: str, given: ArrayLike, states: int, copies: int) -> float | Reals:
    """One for all states or one for each, which then serves its sensitivities too."""
    if isinstance(given, float):
        return given
    values = reals(name, given)
    if values.shape not in ((), (states,)):
        raise ArgumentError(f"{name} must be one number or one for each of the {states} states, "
                            f"and its shape is {values.shape}")
    return np.tile(values, copies) if values.ndim else float(values)


def model_options(span: tuple[float, float], t_eval: ArrayLike | None, method: str,
                  rtol: float | Reals, atol: float | Reals, step: float | None,
                  first_step: float | None, max_step: float | None, max_steps: int,
                  keep_steps: bool = False, keep_dense: bool = False) -> Options:
    number = one_of("method", method, _native.METHODS)
    if method.lower().startswith(("rk4", "symplectic")) != (step is not None):
        raise ArgumentError(f"the method {method} needs a step" if step is None else
                            f"step is for rk4 and the symplectic methods; {method} chooses its own")
    return Options(*span, number, rtol, atol, step_length("first_step", first_step),
                   step_length("max_step", max_step), step_length("step", step),
                   count("max_steps", max_steps), sample_times(t_eval, *span), keep_steps,
                   keep_dense)
