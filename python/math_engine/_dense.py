"""The solution between the steps."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Reals, reals
from ._errors import ArgumentError


class OdeSolution:
    """The dense output of a run. Call it with a time or with a vector of times.

    It covers `t_min` to `t_max`, and `ts` has the ends of the steps. Past either end it
    extrapolates, with a RuntimeWarning, since nothing controls the error there.
    """

    def __init__(self, ts: Reals, dense: Reals, last_state: Reals,
                 unpack: Callable[[Reals], NDArray[Any]]) -> None:
        # The result has these arrays too, and its owner may change them in place.
        self.ts, self._last_state = ts.copy(), last_state.copy()
        self.n_segments, self.ascending = len(ts) - 1, bool(ts[-1] >= ts[0])
        self.ts_sorted = self.ts if self.ascending else self.ts[::-1]
        self.t_min, self.t_max = sorted((float(ts[0]), float(ts[-1])))
        self._dense, self._unpack = dense, unpack

    def __call__(self, t: ArrayLike) -> NDArray[Any]:
        """The states, with the shape (n,) for one time and (n, len(t)) for several."""
        times = reals("t", t)
        if times.ndim > 1:
            raise ArgumentError(f"t must be a time or a vector, and its shape is {times.shape}")
        missing = np.isnan(times.ravel())
        rows = self._rows(np.where(missing, self.t_min, times.ravel()))
        rows[missing] = np.nan
        states = self._unpack(rows).T
        return states if times.ndim else states[:, 0]

    def _rows(self, times: Reals) -> Reals:
        if self.t_min == self.t_max or self._last_state.size == 0:
            return np.tile(self._last_state, (times.size, 1))
        rows = self._interpolate(times)
        rounding = 4 * np.spacing(max(-self.t_min, self.t_max))
        for outside, nearest in ((times < self.t_min - rounding, self.ts_sorted[:3]),
                                 (times > self.t_max + rounding, self.ts_sorted[-3:])):
            if outside.any():
                warnings.warn(f"the solution covers {self.t_min} to {self.t_max}, and is "
                              f"extrapolated to {times[outside][0]}", RuntimeWarning, stacklevel=3)
                rows[outside] = self._extrapolate(times[outside], nearest[0], nearest[-1])
        return rows

    def _interpolate(self, times: Reals) -> Reals:
        return _native.evaluate_dense(self._dense, times.clip(self.t_min, self.t_max),
                                      self._last_state.size)

    def _extrapolate(self, times: Reals, lower: float, upper: float) -> Reals:
        """By the quartic through five points of two steps, as an event may leave one very short."""
        nodes = np.cos(np.linspace(0, np.pi, 5))
        middle, half = (lower + upper) / 2, (upper - lower) / 2
        coefficients = np.linalg.solve(np.vander(nodes), self._interpolate(middle + half * nodes))
        return np.asarray(np.vander((times - middle) / half, len(nodes)) @ coefficients)
