"""`solve_ivp`, with the arguments and the result of SciPy's."""

import math
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Reals
from ._dense import OdeSolution
from ._errors import ArgumentError
from ._ivp_events import Event, firing_that_ends, one_value, read_events
from ._ivp_jacobian import Jacobian, OutsideBand
from ._options import NO_TIMES, Options, sample_times, step_length, tolerance

if TYPE_CHECKING:
    from ._native import Record

COMMON_OPTIONS = ("rtol", "atol", "first_step", "max_step")
# Our nearest method to each of SciPy's, and the further options that it takes.
METHODS = {"RK23": ("dp54", ()), "RK45": ("dp54", ()), "DOP853": ("dop853", ()),
           "Radau": ("radau", ("jac", "jac_sparsity")), "BDF": ("radau", ("jac", "jac_sparsity")),
           "LSODA": ("auto", ("jac", "lband", "uband"))}
LEAST_RTOL = 100 * sys.float_info.epsilon
FAR = 1e300  # Stands for an infinite end or tolerance, and leaves room to compute with it.


class OdeResult(dict[str, Any]):
    """What `solve_ivp` returns. Each field is an attribute and a key."""

    t: Reals
    y: NDArray[Any]
    sol: OdeSolution | None
    t_events: list[Reals] | None
    y_events: list[NDArray[Any]] | None
    nfev: int
    njev: int
    nlu: int
    status: int
    message: str
    success: bool

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __dir__(self) -> list[str]:
        return list(self)

    def __repr__(self) -> str:
        return "\n".join(f"{name:>8}: " + repr(value).replace("\n", "\n" + 10 * " ")
                         for name, value in self.items())


def solve_ivp(fun: Callable[..., Any], t_span: Iterable[float], y0: ArrayLike,
              method: str | type = "RK45", t_eval: ArrayLike | None = None,
              dense_output: bool = False,
              events: Callable[..., Any] | Iterable[Callable[..., Any]] | None = None,
              vectorized: bool = False, args: Iterable[Any] | None = None,
              **options: Any) -> OdeResult:
    """Solves y' = fun(t, y, *args) from y0 over t_span, in place of `scipy.integrate.solve_ivp`.

    `method` is RK23 or RK45 (both Dormand-Prince 5(4)), DOP853, Radau or BDF (both Radau IIA), or
    LSODA (DOP853, and Radau IIA where the problem is stiff). The options are `rtol`, `atol`,
    `first_step` and `max_step`; the stiff methods also take `jac`, and `jac_sparsity` or, for
    LSODA, `lband` and `uband`. An event's function may have the attributes `terminal` and
    `direction`.

    The result has the ends of the steps, or the times `t_eval`. A run that cannot go on raises
    nothing: its `status` is -1, and `message` has the cause.
    """
    our_method, options = _read_method(method, options)
    start_time, end_time = map(float, t_span)
    if not math.isfinite(start_time) or math.isnan(end_time):
        raise ArgumentError(f"t_span cannot go from {start_time} to {end_time}")
    times = sample_times(t_eval, start_time, end_time)
    if start_time != end_time and (times[1:] == times[:-1]).any():
        raise ArgumentError("t_eval must be sorted, with no time twice")
    start = _read_state(y0)
    settings = Options(
        start_time, math.copysign(FAR, end_time) if math.isinf(end_time) else end_time,
        _native.METHODS[our_method], *_read_tolerances(options, start.size),
        *_read_steps(options, abs(end_time - start_time)), fixed_step=0, most_steps=2**63,
        sample_times=times, keep_steps=t_eval is None, keep_dense=bool(dense_output))
    problem = _Problem(fun, _read_args(args), bool(vectorized), start, settings, options)
    result = problem.solve([] if events is None else read_events(events))
    if events is None:
        result.update(t_events=None, y_events=None)
    if math.isinf(end_time) and result.status == 0 and start.size > 0:
        result.update(status=-1, success=False, message=f"no event ended the run by t = {FAR}")
    return result


def _read_method(method: str | type, options: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    from_scipy = isinstance(method, type) and method.__module__.startswith("scipy.integrate")
    name = getattr(method, "__name__") if from_scipy else method
    if name not in METHODS:
        raise ArgumentError(f"`method` must be one of {', '.join(METHODS)}, or SciPy's class of "
                            f"that name, not {method!r}")
    ours, further = METHODS[name]
    unused = [option for option in options if option not in (*COMMON_OPTIONS, *further)]
    if unused:
        # Programs filter this warning by its words, so they are SciPy's.
        warnings.warn("The following arguments have no effect for a chosen solver: "
                      + ", ".join(f"`{option}`" for option in unused) + ".", stacklevel=3)
    return ours, {option: value for option, value in options.items() if option not in unused}


def _read_args(args: Iterable[Any] | None) -> tuple[Any, ...]:
    try:
        return () if args is None else tuple(args)
    except TypeError as error:
        raise TypeError(f"Supplied 'args' cannot be unpacked. Write args=({args!r},)") from error


def _read_state(y0: ArrayLike) -> NDArray[Any]:
    start = np.array(y0, complex if np.iscomplexobj(y0) else float)
    if start.ndim != 1:
        raise ArgumentError(f"`y0` must be 1-dimensional, and its shape is {start.shape}")
    if not np.isfinite(start).all():
        raise ArgumentError("All components of the initial state `y0` must be finite.")
    return start


def _read_tolerances(options: Mapping[str, Any], size: int) -> tuple[float | Reals, float | Reals]:
    """SciPy takes an atol of 0 and an rtol of 1 or more. The engine gets the nearest it takes."""
    given = options.get("rtol", 1e-3)
    if not isinstance(given, float) and np.size(given) == 1:
        given = np.ravel(given)[0]
    rtol = tolerance("rtol", given, size, 1)
    atol = tolerance("atol", options.get("atol", 1e-6), size, 1)
    if not _least(atol) >= 0 or math.isnan(_least(rtol)):
        raise ArgumentError("atol must not be negative, and no tolerance may be NaN")
    if _least(rtol) < LEAST_RTOL:
        warnings.warn(f"At least one element of `rtol` is below {LEAST_RTOL:.3g}, and is raised "
                      "to that", stacklevel=3)
    return _clip(rtol, LEAST_RTOL, 0.999), _clip(atol, 1 / FAR, FAR)


def _least(value: float | Reals) -> float:
    return value if isinstance(value, float) else float(value.min(initial=math.inf))


def _clip(value: float | Reals, lower: float, upper: float) -> float | Reals:
    return min(max(value, lower), upper) if isinstance(value, float) else value.clip(lower, upper)


def _read_steps(options: Mapping[str, Any], length: float) -> tuple[float, float]:
    first = step_length("first_step", options.get("first_step"))
    if first > length:
        raise ArgumentError(f"first_step is {first}, which is longer than t_span")
    return first, step_length("max_step", options.get("max_step", math.inf))


class _Problem:
    def __init__(self, fun: Callable[..., Any], args: tuple[Any, ...], vectorized: bool,
                 start: NDArray[Any], settings: Options, options: Mapping[str, Any]) -> None:
        self.fun, self.args, self.vectorized = fun, args, vectorized
        self.start, self.settings = start, settings
        self.jacobian = Jacobian(options, args, settings.start_time, start)
        self.evaluations = 0

    def solve(self, events: list[Event]) -> OdeResult:
        settings = self.settings
        at_start = self.firing_at_start(events)
        stops_at_start = any(events[i].last_firing == 1 for i in at_start)
        if stops_at_start or settings.start_time == settings.end_time or self.start.size == 0:
            return self.without_steps(len(events), at_start, stops_at_start)
        events = [event.after_firing_at_start() if i in at_start else event
                  for i, event in enumerate(events)]
        record = self.run(settings, events)
        unpack, start = self.jacobian.layout.unpack, self.start[None]
        ends = np.concatenate([[settings.start_time], record["step_times"]])
        if settings.keep_steps:
            t, y = ends, np.concatenate([start, unpack(record["step_states"])])
        else:
            t, y = settings.sample_times[:len(record["samples"])], unpack(record["samples"])
        (event_times, indices), event_states = record["events"].T, unpack(record["event_states"])

        status = -1 if record["status"] else 0
        if (last := firing_that_ends(events, indices)) is not None:
            # A run that counts firings goes on to the end of the step.
            status, end = 1, event_times[last]
            sign = math.copysign(1, settings.end_time - settings.start_time)
            ends = np.append(ends[sign * ends < sign * end], end)
            if settings.keep_steps:
                t, y = ends, np.concatenate([y[:len(ends) - 1], event_states[last:last + 1]])
            else:
                t, y = t[sign * t <= sign * end], y[sign * t <= sign * end]
            indices = np.where(sign * event_times <= sign * end, indices, -1)

        t_events, y_events = self.events_at_start(len(events), at_start)
        for i in range(len(events)):
            if (own := indices == i).any():
                t_events[i] = np.concatenate([t_events[i], event_times[own]])
                y_events[i] = np.concatenate([y_events[i].reshape(-1, start.size),
                                              event_states[own]])
        sol = (OdeSolution(ends, record["dense"], record["state"], unpack)
               if settings.keep_dense else None)
        return self.result(t, y, sol, t_events, y_events, status, record)

    def run(self, settings: Options, events: Sequence[Event]) -> "Record":
        backward = settings.end_time < settings.start_time
        while True:
            layout = self.jacobian.layout
            try:
                record = _native.solve_ivp(
                    layout.rate(self.fun, self.args, self.vectorized), layout.reordered(self.start),
                    settings._replace(rtol=layout.tolerance(settings.rtol),
                                      atol=layout.tolerance(settings.atol)),
                    [event.for_engine(layout, self.args, backward) for event in events],
                    self.jacobian.callback(), self.jacobian.band_of_doubles())
            except OutsideBand as outside:
                self.jacobian.cover(outside.entries)
            else:
                self.evaluations += record["evaluations"]
                if settings.method == _native.METHODS["radau"]:  # SciPy counts them only in LSODA.
                    self.evaluations -= self.jacobian.spent_on_differences(record["jacobians"])
                return record

    def firing_at_start(self, events: Sequence[Event]) -> list[int]:
        """In SciPy a function that starts at zero fires there, if it leaves in its direction.

        The engine has that rule only for terminal events with a direction, so one step with the
        others made terminal tells which way they leave.
        """
        start_time = self.settings.start_time
        zero = [i for i, event in enumerate(events)
                if one_value(event.function(start_time, self.start.copy(), *self.args))[0] == 0]
        directed = [i for i in zero if events[i].direction]
        fired = [i for i in zero if not events[i].direction]
        if directed and self.start.size > 0:
            one_step = self.settings._replace(most_steps=1, sample_times=NO_TIMES, keep_dense=False)
            record = self.run(one_step, [events[i]._replace(last_firing=1) for i in directed])
            fired += [directed[int(i)] for time, i in record["events"] if time == start_time]
        return fired

    def events_at_start(self, count: int,
                        fired: Sequence[int]) -> tuple[list[Reals], list[NDArray[Any]]]:
        return ([np.full(int(i in fired), self.settings.start_time) for i in range(count)],
                [np.array([self.start] if i in fired else []) for i in range(count)])

    def without_steps(self, event_count: int, fired: Sequence[int], stopped: bool) -> OdeResult:
        settings = self.settings
        end = settings.start_time if stopped else settings.end_time
        ends = np.array([settings.start_time, end])
        t = settings.sample_times
        t = ends if settings.keep_steps else t[t == ends[0]] if stopped else t
        layout = self.jacobian.layout
        sol = (OdeSolution(ends, NO_TIMES, layout.reordered(self.start).view(float), layout.unpack)
               if settings.keep_dense else None)
        return self.result(t, np.tile(self.start, (len(t), 1)), sol,
                           *self.events_at_start(event_count, fired), int(stopped), None)

    def result(self, t: Reals, y: NDArray[Any], sol: OdeSolution | None, t_events: list[Reals],
               y_events: list[NDArray[Any]], status: int, record: "Record | None") -> OdeResult:
        # Programs compare these two messages, so they are SciPy's. So are the empty lists.
        message = (f"at t = {record['time']}, {record['message']}" if record and status < 0
                   else "A termination event occurred." if status
                   else "The solver successfully reached the end of the integration interval.")
        return OdeResult(
            message=message, success=status >= 0, status=status, t=t if len(t) else [],
            y=y.T if len(t) else [], sol=sol, t_events=t_events, y_events=y_events,
            nfev=self.evaluations,
            njev=self.jacobian.evaluations(record["jacobians"] if record else 0),
            nlu=record["factorisations"] if record else 0)
