"""Between the caller's states, real or complex, and the engine's doubles in the engine's order."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arguments import Reals
from ._errors import ArgumentError

Indices = NDArray[np.intp]


class Callback(NamedTuple):
    """`convert` gets each result that is neither floats nor a vector of the right type and size."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    convert: Callable[[Any], NDArray[Any]]
    is_complex: bool = False


def _with_a_column(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda t, y, *args: function(t, y[:, None], *args)


@dataclass(frozen=True)
class Layout:
    """The engine's state i is the caller's `order[i]`. A complex one is two doubles."""

    size: int
    is_complex: bool
    order: Indices | None = None
    inverse: Indices | None = None

    @property
    def dtype(self) -> type[complex]:
        return complex if self.is_complex else float

    @property
    def doubles(self) -> int:
        return 2 * self.size if self.is_complex else self.size

    def reordered(self, values: NDArray[Any]) -> NDArray[Any]:
        return values if self.order is None else values[self.order]

    def tolerance(self, given: float | Reals) -> float | Reals:
        if isinstance(given, float):
            return given
        return np.repeat(self.reordered(given), 2 if self.is_complex else 1)

    def unpack(self, rows: Reals) -> NDArray[Any]:
        states: NDArray[Any] = rows.view(self.dtype)
        return states if self.inverse is None else states[:, self.inverse]

    def in_callers_order(self, function: Callable[..., Any]) -> Callable[..., Any]:
        if self.inverse is None:
            return function
        return lambda t, y, *args: function(t, y[self.inverse], *args)

    def rate(self, fun: Callable[..., Any], args: tuple[Any, ...], vectorized: bool) -> Callback:
        def convert(result: Any) -> NDArray[Any]:
            if result is None:
                raise TypeError("fun returned None in place of the rates")
            rates = np.asarray(result, self.dtype)
            if rates.size == 1 or rates.shape == (self.size,) or (
                    rates.size == self.size and (vectorized or rates.shape == (1, self.size))):
                return np.full(self.size, rates.ravel())
            raise ArgumentError(f"fun must return the shape ({self.size},), not {rates.shape}")

        seen = self.in_callers_order(fun)
        function = _with_a_column(seen) if vectorized else seen
        if self.order is None:
            return Callback(function, args, convert, self.is_complex)
        return Callback(lambda *arguments: self.reordered(convert(function(*arguments))), args,
                        convert, self.is_complex)
