"""The inputs of a certified run, as balls that contain their exact values."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

import numpy as np

from . import _native
from ._errors import ArgumentError

Exact = float | int | str | Decimal | Fraction


def ball(name: str, given: Exact) -> Sequence[float]:
    """The high part, the low part and the radius."""
    try:
        if isinstance(given, str | Decimal):
            return _from_text(str(given))
        if isinstance(given, int | np.integer | Fraction):
            return _from_fraction(Fraction(given if isinstance(given, Fraction) else int(given)))
        if isinstance(given, float | np.floating):
            return _from_fraction(Fraction(*given.as_integer_ratio()))
    except (ValueError, OverflowError):
        raise ArgumentError(f"{name} must be a finite number or a text such as '0.1' or "
                            f"'40 +- 1e-9', not {given!r}") from None
    raise TypeError(f"{name} must be a float, an int, a str, a Decimal or a Fraction, "
                    f"not {given!r}")


def _from_text(text: str) -> Sequence[float]:
    (high, low, radius), *spreads = (_native.ball_from_decimal(part.strip())
                                     for part in re.split(r"\+-|±", text, maxsplit=1))
    for spread in spreads:
        if spread[0] < 0:
            raise ValueError("a negative radius")
        radius = _rounded_up(Fraction(radius) + sum(map(Fraction, spread)))
    return high, low, radius


def _from_fraction(value: Fraction) -> Sequence[float]:
    high = float(value)
    low = float(value - Fraction(high))
    return high, low, _rounded_up(abs(value - Fraction(high) - Fraction(low)))


def _rounded_up(value: Fraction) -> float:
    nearest = float(value)
    return nearest if nearest >= value else math.nextafter(nearest, math.inf)
