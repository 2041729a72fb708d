"""The results of a model's runs: one solution, or an ensemble of them."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Reals, index_in
from ._dense import OdeSolution
from ._options import Options

if TYPE_CHECKING:
    from ._native import ModelRecord

Number = TypeVar("Number", float, Reals)
METHOD_NAMES = {number: name for name, number in _native.METHODS.items()}


class Names(NamedTuple):
    states: tuple[str, ...]
    outputs: tuple[str, ...]
    events: tuple[str, ...]

    def column(self, name: str) -> int:
        """Among the states and then the outputs."""
        try:
            return (self.states + self.outputs).index(name)
        except ValueError:
            raise KeyError(f"{name!r} is neither a state nor an output; there are "
                           + ", ".join(self.states + self.outputs)) from None

    def firings(self, indices: Reals) -> dict[str, NDArray[np.intp]]:
        """For each name, the places of its firings. All `global` lines share a name."""
        numbers = {name: i for i, name in enumerate(dict.fromkeys(self.events))}
        fired = np.array([numbers[name] for name in self.events], int)[indices.astype(int)]
        order = np.argsort(fired, kind="stable")
        return dict(zip(numbers, np.split(order, np.searchsorted(fired[order],
                                                                 range(1, len(numbers))))))


def _first_columns(count: int, rows: Reals) -> Reals:
    return rows[:, :count]


class _Runs(Generic[Number]):
    """What a solution and an ensemble share. An ensemble's arrays begin with its own axes."""

    t: Reals
    """The times of `y`."""
    t_end: Number
    """The time of the final state: the end, that of a stop, or where a run failed."""

    def __init__(self, names: Names, sensitivities: tuple[str, ...], rows: Reals,
                 output_rows: Reals, end: Reals, output_end: Reals, events: Reals,
                 event_states: Reals) -> None:
        self._names, self._sensitivities, self._size = names, sensitivities, len(names.states)
        self._rows, self._output_rows = rows, output_rows
        self._end, self._output_end = end, output_end
        self._events, self._event_states = events, event_states

    def __getitem__(self, name: str) -> Reals:
        """A state or an extra output at the times `t`."""
        column = self._names.column(name)
        return (self._rows[..., column] if column < self._size
                else self._output_rows[..., column - self._size])

    __iter__ = None  # Python would else try the indices 0, 1, ...

    @property
    def y(self) -> Reals:
        """The states at the times `t`: a row for each state, in the order of `Model.states`."""
        return self._rows[..., :self._size].swapaxes(-1, -2)

    @property
    def y_end(self) -> Reals:
        """The final state."""
        return self._end[..., :self._size]

    @cached_property
    def final(self) -> dict[str, Number]:
        """The final states and extra outputs, by name."""
        return (self._by_name(self._names.outputs, self._output_end)
                | self._by_name(self._names.states, self.y_end))

    @cached_property
    def sensitivity(self) -> dict[str, dict[str, Number]]:
        """`sensitivity["k"]["x"]` is dx/dk at the end, with the shift of a stop's time."""
        return {name: self._by_name(self._names.states, self._end[..., columns])
                for name, columns in self._derivatives().items()}

    @cached_property
    def y_sensitivity(self) -> dict[str, Reals]:
        """The derivatives of `y`, each at its fixed time."""
        return {name: self._rows[..., columns].swapaxes(-1, -2)
                for name, columns in self._derivatives().items()}

    @cached_property
    def t_events(self) -> dict[str, Reals]:
        """The times at which each event fired."""
        return {name: self._events[places, 0] for name, places in self._firings.items()}

    @cached_property
    def y_events(self) -> dict[str, Reals]:
        """The states at those times, before any assignment: a row for each firing."""
        return {name: self._event_states[places, :self._size]
                for name, places in self._firings.items()}

    @cached_property
    def _firings(self) -> dict[str, NDArray[np.intp]]:
        return self._names.firings(self._events[:, 1])

    def _derivatives(self) -> dict[str, slice]:
        return {name: slice(i * self._size, (i + 1) * self._size)
                for i, name in enumerate(self._sensitivities, 1)}

    def _by_name(self, names: tuple[str, ...], values: Reals) -> dict[str, Number]:
        columns = values.tolist() if values.ndim == 1 else np.moveaxis(values, -1, 0)
        return dict(zip(names, cast(list[Number], columns)))


class Solution(_Runs[float]):
    """What `Model.solve` returns."""

    stop: str | None
    """The name of the stop that ended the run."""
    sol: OdeSolution | None
    """The states at any time, if `dense_output` was asked for."""
    method: str | None
    """The method that took the last step; None if the run failed."""
    steps: int
    evaluations: int
    """Of the rates; a Taylor step counts as 2. It is 0 if the run failed."""

    def __init__(self, names: Names, sensitivities: tuple[str, ...], options: Options,
                 record: "ModelRecord") -> None:
        rows = record["step_states"] if options.keep_steps else record["samples"]
        outputs = record["outputs"]
        super().__init__(names, sensitivities, rows, outputs[:-1], record["state"], outputs[-1],
                         record["events"], record["event_states"])
        self.t = record["step_times"] if options.keep_steps else options.sample_times[:len(rows)]
        self.t_end = record["time"]
        self.stop = names.events[record["stop"]] if record["stop"] >= 0 else None
        self.method = METHOD_NAMES.get(record["method"])
        self.steps, self.evaluations = record["steps"], record["evaluations"]
        self.sol = None
        if options.keep_dense:
            ends = self.t if options.keep_steps else np.append(options.start_time,
                                                               record["step_times"])
            self.sol = OdeSolution(ends, record["dense"], record["state"],
                                   partial(_first_columns, self._size))

    def __repr__(self) -> str:
        return f"<Solution to t = {self.t_end}, in {self.steps} steps: {self.final}>"


class Ensemble(_Runs[Reals]):
    """What `Model.ensemble` returns. A member's `y` is NaN at the times after its `t_end`."""

    shape: tuple[int, ...]
    success: NDArray[np.bool_]
    """Whether each member reached the end or a stop."""
    messages: dict[tuple[int, ...], str]
    """The cause for each member that did not."""
    stop: NDArray[np.str_]
    """The name of the stop that ended each member, or ""."""
    steps: NDArray[np.int64]
    evaluations: NDArray[np.int64]

    def __init__(self, names: Names, sensitivities: tuple[str, ...], times: Reals, summaries: Reals,
                 rows: Reals, events: Reals, messages: dict[int, str]) -> None:
        width = len(names.states) * (1 + len(sensitivities))
        events = events[np.argsort(events[:, 0], kind="stable")]  # Threads take turns at random.
        super().__init__(names, sensitivities, rows[..., :-1, :width], rows[..., :-1, width:],
                         rows[..., -1, :width], rows[..., -1, width:], events[:, 1:3],
                         events[:, 3:])
        self._members = events[:, 0].astype(np.intp)
        self.t, self.shape = times, summaries.shape[:-1]
        self.success, self.t_end = summaries[..., 0] == 0, summaries[..., 1]
        self.stop = np.array([*names.events, ""])[summaries[..., 2].astype(int)]
        self.steps, self.evaluations = (summaries[..., i].astype(np.int64) for i in (3, 4))
        self.messages = {index_in(self.shape, member):
                         f"at t = {self.t_end.flat[member]}, {message}"
                         for member, message in messages.items()}

    @cached_property
    def event_members(self) -> dict[str, NDArray[np.intp]]:
        """For each row of `t_events` and `y_events`, its member's index in the flattened shape."""
        return {name: self._members[places] for name, places in self._firings.items()}

    def __repr__(self) -> str:
        return f"<Ensemble of the shape {self.shape}, of which {len(self.messages)} failed>"
