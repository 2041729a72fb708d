"""A model's text, compiled."""

import codecs
import math
import os
from collections.abc import Iterable, Mapping
from decimal import Context, Decimal
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import common_shape, count, index_in, one_of, reals
from ._certificate import Certificate
from ._errors import ArgumentError, early_end, refusal
from ._exact import Exact, ball
from ._options import interval, model_options, tolerance
from ._solution import Ensemble, Names, Solution

Value = TypeVar("Value")
# UTF-32's first mark begins with UTF-16's.
MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32", codecs.BOM_UTF8: "utf-8-sig",
         codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def _decode(content: bytes) -> str:
    """By the rule of `math-engine solve`."""
    for mark, encoding in MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("windows-1252", "replace")


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Model:
    """A model in the text of a model file. It never changes, so threads may share it.

    Its methods take `values`, which replace parameters and initial values by name, as in
    `{"k": 0.005, "x'(0)": 38}`. Values that the text derives from them follow.
    """

    def __init__(self, text: str, *, name: str = "<model>") -> None:
        """Raises ModelError for a mistake, which it says is in `name`."""
        if not isinstance(text, str):
            raise TypeError(f"Model takes a str, not {type(text).__name__}; "
                            "Model.from_file reads a file")
        self._text, self._name = text, name
        self._compiled = _native.Compiled(text.encode(errors="replace"), name)
        info, names = self._compiled.info(), tuple(self._compiled.names())
        settable = info.state_count + info.parameter_count
        self._parameters = names[info.state_count:settable]
        self._names = Names(names[:info.state_count], names[settable:][:info.output_count],
                            names[settable + info.output_count:])
        # In decimal, as `math-engine solve` adds them: 0.1 and 0.2 end at 0.3.
        end = Context(prec=40).add(Decimal(repr(info.start_time)), Decimal(repr(info.duration)))
        self._span = info.start_time, float(end)

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> "Model":
        """Reads a file in the encoding of its byte-order mark, else UTF-8, else Windows-1252."""
        with open(path, "rb") as file:
            content = file.read(_native.MAX_TEXT_LENGTH + 1)
        if len(content) > _native.MAX_TEXT_LENGTH:
            raise refusal(f"{os.fspath(path)} is longer than the limit of "
                          f"{_native.MAX_TEXT_LENGTH >> 20} MiB", "INVALID_SIZE")
        return cls(_decode(content), name=os.fspath(path))

    @property
    def text(self) -> str:
        return self._text

    @property
    def states(self) -> tuple[str, ...]:
        """The names of the rows of `y`. A line `x''=...` gives `x` and `x'`."""
        return self._names.states

    @property
    def parameters(self) -> tuple[str, ...]:
        return self._parameters

    @property
    def outputs(self) -> tuple[str, ...]:
        """The names from `aux` lines."""
        return self._names.outputs

    @property
    def events(self) -> tuple[str, ...]:
        """The names from `event` and `stop` lines, and "global" for each line of that kind."""
        return self._names.events

    @property
    def defaults(self) -> dict[str, float]:
        """The text's own initial values and parameters."""
        return dict(zip(self.states + self.parameters, self._compiled.defaults().tolist()))

    @property
    def t_span(self) -> tuple[float, float]:
        """The text's own interval."""
        return self._span

    def solve(self, values: Mapping[str, float] | None = None, *, t_span: ArrayLike | None = None,
              t_eval: ArrayLike | None = None, method: str = "auto", rtol: ArrayLike = 1e-12,
              atol: ArrayLike = 1e-12, step: float | None = None, first_step: float | None = None,
              max_step: float | None = None, max_steps: int = 10_000_000,
              sensitivities: str | Iterable[str] = (), dense_output: bool = False) -> Solution:
        """Solves to the end or to a stop. Raises SolveError if the run ends before that.

        The solution has the start and the end of each step, or else the times `t_eval`. `method`
        is auto, taylor, dop853, dp54 or radau; or, with a fixed `step`, rk4, symplectic4,
        symplectic6 or symplectic8. `sensitivities` names the parameters and initial values to
        differentiate by.
        """
        values = _by_name(values)
        by, items = self._sensitivities(sensitivities)
        options = model_options(
            self._span if t_span is None else interval(t_span), t_eval, method,
            *self._tolerances(rtol, atol, len(by)), step, first_step, max_step, max_steps,
            t_eval is None, bool(dense_output))
        self._check_form(method)
        record = _native.solve_model(self._compiled, options, self._items(values),
                                     [_one_value(*setting) for setting in values.items()], items)
        solution = Solution(self._names, by, options, record)
        if record["status"]:
            raise early_end(f"at t = {record['time']}, {record['message']}", record["status"],
                            solution)
        return solution

    def ensemble(self, values: Mapping[str, ArrayLike], *, t_span: ArrayLike | None = None,
                 t_eval: ArrayLike | None = None, method: str = "auto", rtol: ArrayLike = 1e-12,
                 atol: ArrayLike = 1e-12, step: float | None = None,
                 first_step: float | None = None, max_step: float | None = None,
                 max_steps: int = 10_000_000, sensitivities: str | Iterable[str] = (),
                 workers: int | None = None, check: bool = True) -> Ensemble:
        """Does `solve` for each element of `values`, whose arrays broadcast together.

        Each member has the bits of its single call. It keeps its final state, its events and the
        times `t_eval`, and not its steps. `workers` threads share the work, by default one for
        each core. If a member fails, the others finish, and then SolveError is raised unless
        `check` is false.
        """
        by, items = self._sensitivities(sensitivities)
        options = model_options(
            self._span if t_span is None else interval(t_span), t_eval, method,
            *self._tolerances(rtol, atol, len(by)), step, first_step, max_step, max_steps)
        self._check_form(method)
        arrays = {name: reals(name, given) for name, given in _by_name(values).items()}
        shape = common_shape({name: array.shape for name, array in arrays.items()})
        table = np.empty((*shape, len(arrays)))
        for i, array in enumerate(arrays.values()):
            table[..., i] = array
        summaries, rows, events, messages = _native.solve_ensemble(
            self._compiled, options, self._items(arrays),
            table.reshape(int(np.prod(shape)), len(arrays)), items,
            _usable_cores() if workers is None else count("workers", workers))
        ensemble = Ensemble(self._names, by, options.sample_times,
                            summaries.reshape(shape + summaries.shape[1:]),
                            rows.reshape(shape + rows.shape[1:]), events, messages)
        if messages and check:
            index = index_in(shape, min(messages))
            raise early_end(f"{len(messages)} of {len(summaries)} members failed, the first at "
                            f"index {list(index)}: {ensemble.messages[index]}",
                            int(summaries[min(messages), 0]), ensemble, index)
        return ensemble

    def certify(self, values: Mapping[str, Exact] | None = None, *,
                t_span: tuple[Exact, Exact] | None = None, t_eval: Iterable[Exact] | None = None,
                precision: str = "double-double", max_steps: int = 10_000_000) -> Certificate:
        """Encloses the exact solution. Raises SolveError if it cannot do so up to the end.

        Each number means its exact value: the float 0.1 is a double, and "0.1" is a tenth. A value
        such as "40 +- 1e-9" covers a range. `precision` may also be "double", which is faster and
        gives larger radii.
        """
        values = _by_name(values)
        if t_span is not None and np.shape(np.array(t_span, object)) != (2,):
            raise ArgumentError(f"t_span must be a start and an end, not {t_span!r}")
        if isinstance(t_eval, str):
            raise TypeError(f"t_eval must be several times, such as [{t_eval!r}]")
        try:
            record = _native.certify(
                self._compiled,
                None if t_span is None else (ball("t_span", t_span[0]), ball("t_span", t_span[1])),
                list(zip(self._items(values), (ball(*setting) for setting in values.items()))),
                [] if t_eval is None else [ball("t_eval", time) for time in t_eval],
                one_of("precision", precision, {"double": False, "double-double": True}),
                count("max_steps", max_steps))
        except ArgumentError as error:
            if "sample_times" in str(error):
                error.add_note("Each time in t_eval means its exact value, so the float 0.1 lies "
                               "past an end of 0.1 in the text. Write '0.1' for a tenth.")
            raise
        certificate = Certificate(self._names, record)
        if record["status"]:
            raise early_end(f"after t = {certificate.t_end.value}, {record['message']}",
                            record["status"], certificate)
        return certificate

    def __getstate__(self) -> dict[str, Any]:
        """The compiled words are no file format, so the text travels."""
        return {"text": self._text, "name": self._name}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Model.__init__(self, **state)

    def __repr__(self) -> str:
        return f"<Model {self._name} with the states {', '.join(self.states)}>"

    def _item(self, name: str) -> int:
        if not isinstance(name, str):
            raise TypeError(f"a parameter or a state is named by a str, not by {name!r}")
        item = self._compiled.find(name.removesuffix("(0)"))
        if name.endswith("(0)") and item >= len(self.states):
            raise ArgumentError(f"{name} names a parameter, which has no initial value")
        return item

    def _items(self, values: Mapping[str, object]) -> list[int]:
        names: dict[int, str] = {}
        for name in values.keys():
            if (other := names.setdefault(self._item(name), name)) != name:
                raise ArgumentError(f"{other} and {name} name the same value")
        return list(names)

    def _sensitivities(self, given: str | Iterable[str]) -> tuple[tuple[str, ...], list[int]]:
        names = (given,) if isinstance(given, str) else tuple(dict.fromkeys(given))
        return names, [self._item(name) for name in names]

    def _tolerances(self, rtol: ArrayLike, atol: ArrayLike, sensitivities: int) -> tuple[Any, Any]:
        size, copies = len(self._names.states), 1 + sensitivities
        both = tolerance("rtol", rtol, size, copies), tolerance("atol", atol, size, copies)
        # The engine's status for these is that of a run that fails, which they are not.
        for name, value in zip(("rtol", "atol"), both):
            if not (math.isfinite(value) if isinstance(value, float) else np.isfinite(value).all()):
                raise refusal(f"{name} must be finite", "NON_FINITE")
        return both

    def _check_form(self, method: str) -> None:
        """The solver refuses the same models, but does not name the line."""
        if method.lower().startswith("symplectic"):
            self._compiled.check_second_order()


def _by_name(values: Mapping[str, Value] | None) -> dict[str, Value]:
    if values is not None and not hasattr(values, "items"):
        raise TypeError(f"values must map names to values, as {{'k': 1}} does, and not be a "
                        f"{type(values).__name__}")
    return {} if values is None else dict(values.items())


def _one_value(name: str, given: float) -> float:
    value = given if isinstance(given, float) else reals(name, given)
    if not isinstance(value, float) and value.ndim > 0:
        raise ArgumentError(f"{name} must be one number; Model.ensemble takes arrays")
    if not np.isfinite(value):
        raise refusal(f"{name} must be finite, not {given}", "NON_FINITE")
    return float(value)
