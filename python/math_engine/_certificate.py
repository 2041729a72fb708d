"""The result of a certified run."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar, cast

import numpy as np

from ._arguments import Reals
from ._solution import Names

if TYPE_CHECKING:
    from ._native import CertifiedRecord

Number = TypeVar("Number", float, Reals)


@dataclass(frozen=True)
class Enclosure(Generic[Number]):
    """The exact result is within `radius` of `value`. Both are floats, or arrays of one shape."""

    value: Number
    radius: Number

    @property
    def lower(self) -> Number:
        """`value - radius`, rounded down."""
        return cast(Number, np.nextafter(self.value - self.radius, -np.inf))

    @property
    def upper(self) -> Number:
        """`value + radius`, rounded up."""
        return cast(Number, np.nextafter(self.value + self.radius, np.inf))


def _enclosures(pairs: Reals) -> Enclosure[Reals]:
    return Enclosure(pairs[..., 0], pairs[..., 1])


class Certificate:
    """What `Model.certify` returns: those of a `Solution`'s fields, with enclosures for numbers.

    An extra output that cannot be enclosed has an infinite radius.
    """

    t: Enclosure[Reals]
    y: Enclosure[Reals]
    t_end: Enclosure[float]
    y_end: Enclosure[Reals]
    final: dict[str, Enclosure[float]]
    stop: str | None
    t_events: dict[str, Enclosure[Reals]]
    y_events: dict[str, Enclosure[Reals]]

    def __init__(self, names: Names, record: "CertifiedRecord") -> None:
        self._names, self._samples = names, record["rows"][:-1]
        end, events, states = record["rows"][-1], record["events"], slice(1, 1 + len(names.states))
        self.t = _enclosures(self._samples[:, 0])
        self.y = _enclosures(self._samples[:, states].swapaxes(0, 1))
        self.t_end, *finals = (Enclosure(value, radius) for value, radius in end.tolist())
        self.y_end = _enclosures(end[states])
        self.final = dict(zip(names.states + names.outputs, finals))
        self.stop = names.events[record["stop"]] if record["stop"] >= 0 else None
        firings = names.firings(record["event_indices"])
        self.t_events = {name: _enclosures(events[at, 0]) for name, at in firings.items()}
        self.y_events = {name: _enclosures(events[at, states]) for name, at in firings.items()}

    def __getitem__(self, name: str) -> Enclosure[Reals]:
        """A state or an extra output at the times `t`."""
        return _enclosures(self._samples[:, 1 + self._names.column(name)])

    __iter__ = None  # Python would else try the indices 0, 1, ...

    def __repr__(self) -> str:
        return f"<Certificate to t = {self.t_end}: {self.final}>"
