"""SciPy's rules for events, where they are not the engine's."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ._arguments import Reals
from ._errors import ArgumentError
from ._ivp_states import Callback, Layout


class Event(NamedTuple):
    function: Callable[..., Any]
    direction: int  # the sign of the slope along the run, or 0 for both
    last_firing: int  # the one that ends the run, from 1, or 0 if none does
    fired_at_start: bool = False

    def after_firing_at_start(self) -> "Event":
        return self._replace(last_firing=max(self.last_firing - 1, 0), fired_at_start=True)

    def for_engine(self, layout: Layout, args: tuple[Any, ...],
                   backward: bool) -> tuple[Callback, int, bool, int]:
        """The engine means a direction as time increases. A terminal event of its own would fire
        at the start a second time."""
        return (Callback(layout.in_callers_order(self.function), args, one_value),
                -self.direction if backward else self.direction,
                self.last_firing == 1 and not self.fired_at_start, self.last_firing)


def one_value(result: Any) -> Reals:
    if result is None or np.size(result) != 1:
        raise ArgumentError(f"an event's function must return one number, not {result!r}")
    return np.array(result, float).ravel()


def read_events(given: Callable[..., Any] | Iterable[Callable[..., Any]]) -> list[Event]:
    events = []
    for function in [given] if callable(given) else given:
        terminal = getattr(function, "terminal", None)
        if terminal is None:
            terminal = 0
        if not isinstance(terminal, int | float | np.bool_ | np.integer | np.floating) or not (
                0 <= terminal < 2**62 and terminal == int(terminal)):
            raise ArgumentError("The `terminal` attribute of an event must be a boolean or a "
                                f"positive whole number, not {terminal!r}")
        direction = float(getattr(function, "direction", 0))
        events.append(Event(function, (direction > 0) - (direction < 0), int(terminal)))
    return events


def firing_that_ends(events: Sequence[Event], indices: Reals) -> int | None:
    """The place of the first firing that is the last for its event."""
    places = [place for i, event in enumerate(events) if event.last_firing
              for place in np.flatnonzero(indices == i)[event.last_firing - 1:][:1]]
    return int(min(places)) if places else None
