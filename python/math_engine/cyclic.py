"""Values on a circle, which is the interval from `lower` to `upper` with its ends joined.

All arguments broadcast together, and numbers alone give a number. `math_engine_cyclic.h` has the
exact rules. An element that the engine refuses raises ArgumentError, with its index.
"""

from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike

from . import _native
from ._arguments import Reals
from ._rows import for_each

__all__ = ["bound", "difference", "map", "midpoint", "nearest_limit", "remap", "wrap"]


def _call(function: Callable[..., Any], **arguments: ArrayLike) -> Reals:
    result: Reals = for_each(function, (), {}, arguments)[0]
    return result


def bound(value: ArrayLike, lower: ArrayLike, upper: ArrayLike) -> Reals:
    """The same point in [lower, upper]."""
    return _call(_native.cyclic_bound, value=value, lower=lower, upper=upper)


def wrap(value: ArrayLike, lower: ArrayLike, upper: ArrayLike) -> Reals:
    """The same point in [lower, upper)."""
    return _call(_native.cyclic_wrap, value=value, lower=lower, upper=upper)


def difference(start: ArrayLike, end: ArrayLike, lower: ArrayLike, upper: ArrayLike) -> Reals:
    """The shortest signed way from `start` to `end`. Half a turn counts as forward."""
    return _call(_native.cyclic_difference, start=start, end=end, lower=lower, upper=upper)


def midpoint(start: ArrayLike, end: ArrayLike, lower: ArrayLike, upper: ArrayLike) -> Reals:
    """The point halfway along the forward arc from `start` to `end`."""
    return _call(_native.cyclic_midpoint, start=start, end=end, lower=lower, upper=upper)


def map(value: ArrayLike, to_in: ArrayLike, to_out: ArrayLike, lower: ArrayLike,
        upper: ArrayLike) -> Reals:
    """Opens a gap between two limits, and squeezes the whole circle into what is left."""
    return _call(_native.cyclic_map, value=value, to_in=to_in, to_out=to_out, lower=lower,
                 upper=upper)


def nearest_limit(value: ArrayLike, to_in: ArrayLike, to_out: ArrayLike, lower: ArrayLike,
                  upper: ArrayLike) -> Reals:
    """Whichever limit is nearer round the circle. A tie goes to `to_in`."""
    return _call(_native.cyclic_nearest_limit, value=value, to_in=to_in, to_out=to_out, lower=lower,
                 upper=upper)


def remap(value: ArrayLike, from_start: ArrayLike, from_end: ArrayLike, to_start: ArrayLike,
          to_end: ArrayLike, lower: ArrayLike, upper: ArrayLike) -> Reals:
    """Stretches one forward arc onto another, and the rest of the circle onto the rest."""
    return _call(_native.cyclic_remap, value=value, from_start=from_start, from_end=from_end,
                 to_start=to_start, to_end=to_end, lower=lower, upper=upper)
