"""Checks and conversions of arguments that several functions share."""

import operator
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import ArgumentError

Reals = NDArray[np.float64]
Choice = TypeVar("Choice")


def reals(name: str, given: ArrayLike) -> Reals:
    """NumPy's own conversion would drop an imaginary part or a mask, and take None for NaN."""
    if given is None or np.iscomplexobj(given) or np.ma.is_masked(given):  # type: ignore
        raise TypeError(f"{name} must be real numbers, with none missing")
    try:
        array = np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must be real numbers: {error}") from None
    return array if array.flags.aligned else array.copy()


def vectors(name: str, given: ArrayLike, length: int = 3) -> Reals:
    array = reals(name, given)
    if array.shape[-1:] != (length,):
        raise ArgumentError(f"the last axis of {name} must have the length {length}, "
                            f"and its shape is {array.shape}")
    return array


def common_shape(shapes: Mapping[str, tuple[int, ...]]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*shapes.values())
    except ValueError:
        listed = ", ".join(f"{shape} of {name}" for name, shape in shapes.items() if shape)
        raise ArgumentError(f"these shapes do not broadcast together: {listed}") from None


def index_in(shape: tuple[int, ...], flat: int) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(flat, shape)))


def one_of(name: str, given: str, choices: Mapping[str, Choice]) -> Choice:
    try:
        return choices[given.lower()]
    except (KeyError, AttributeError):
        raise ArgumentError(f"{name} must be one of {', '.join(choices)}, not {given!r}") from None


def count(name: str, given: Any, least: int = 1) -> int:
    """A whole number. 1e9 is one too."""
    whole = int(given) if isinstance(given, float) and given.is_integer() else given
    if not hasattr(whole, "__index__") or not least <= whole < 2**63:
        raise ArgumentError(f"{name} must be a whole number from {least} to 9e18, not {given!r}")
    return operator.index(whole)
