"""SciPy's ways to describe a Jacobian, as the dense or banded matrix that the engine takes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arguments import count
from ._errors import ArgumentError
from ._ivp_states import Callback, Indices, Layout

Band = tuple[int, int]  # the diagonals below the main one, and those above
SMALL = 32  # Up to so many states, a band saves less than it takes to find one.


class Entries(NamedTuple):
    rows: Indices
    columns: Indices
    values: NDArray[Any]


class OutsideBand(Exception):
    """A sparse matrix leaves out its zeros, so the first does not show where the others reach."""

    def __init__(self, entries: Entries) -> None:
        self.entries = entries


def is_sparse(matrix: Any) -> bool:
    return hasattr(matrix, "tocoo")


def square(name: str, matrix: Any, size: int) -> Any:
    matrix = matrix if is_sparse(matrix) else np.atleast_2d(np.asarray(matrix))
    if matrix.shape != (size, size):
        raise ArgumentError(f"{name} must have the shape {(size, size)}, not {matrix.shape}")
    return matrix


def entries_of(matrix: Any) -> Entries:
    if is_sparse(matrix):
        listed = matrix.tocoo()
        return Entries(listed.row.astype(np.intp), listed.col.astype(np.intp), listed.data)
    rows, columns = np.nonzero(matrix)
    return Entries(rows, columns, matrix[rows, columns])


def band_of(rows: Indices, columns: Indices) -> Band:
    return int((rows - columns).max(initial=0)), int((columns - rows).max(initial=0))


def summed(places: Indices, values: NDArray[Any], length: int) -> NDArray[Any]:
    """Entries for one place add up, as they do in a sparse matrix."""
    return np.asarray(np.bincount(places, values, length), float)


def narrowing_order(rows: Indices, columns: Indices, size: int) -> Indices:
    """An order of the states that gathers the entries near the diagonal, as a ring needs."""
    try:
        from scipy.sparse import csgraph, csr_matrix  # type: ignore[import]
    except ImportError:  # The pattern was then a dense matrix, so a dense Jacobian fits too.
        return np.arange(size)
    graph = csr_matrix((np.ones(len(rows)), (rows, columns)), shape=(size, size))
    return np.asarray(csgraph.reverse_cuthill_mckee(graph), np.intp)


class Jacobian:
    """Holds the `layout` of the states and their `band`, which is None for a dense matrix."""

    def __init__(self, options: Mapping[str, Any], args: tuple[Any, ...], start_time: float,
                 start: NDArray[Any]) -> None:
        size = start.size
        self.layout = Layout(size, np.iscomplexobj(start))
        self.band: Band | None = None
        self._calls = 0
        self._given, self._args = options.get("jac"), args
        self._packed: Band | None = None
        self._pattern = (np.empty(0, np.intp), np.empty(0, np.intp))
        if options.get("lband") is not None or options.get("uband") is not None:
            lower, upper = (count(name, options.get(name) or 0, 0) for name in ("lband", "uband"))
            self._packed = lower, upper
            self.band = min(lower, size - 1), min(upper, size - 1)
        elif self._given is None:
            if options.get("jac_sparsity") is not None:
                self.cover(entries_of(square("jac_sparsity", options["jac_sparsity"], size)))
        elif size > SMALL or not callable(self._given):
            first = square("jac", self._evaluate(start_time, start.copy()), size)
            if is_sparse(first) or not callable(self._given):
                self.cover(entries_of(first))

    def cover(self, entries: Entries) -> None:
        """Chooses a band with these entries too. Each is twice the last, so there are few."""
        size = self.layout.size
        rows, columns = self._pattern = (np.concatenate([self._pattern[0], entries.rows]),
                                         np.concatenate([self._pattern[1], entries.columns]))
        self.layout, band = Layout(size, self.layout.is_complex), band_of(rows, columns)
        if sum(band) > SMALL:
            order = narrowing_order(rows, columns, size)
            inverse = np.argsort(order)
            if sum(narrower := band_of(inverse[rows], inverse[columns])) < sum(band):
                self.layout, band = Layout(size, self.layout.is_complex, order, inverse), narrower
        if self.band is not None:
            band = max(band[0], 2 * self.band[0] + 1), max(band[1], 2 * self.band[1] + 1)
        self.band = band if 2 * (sum(band) + 1) <= size else None

    def band_of_doubles(self) -> Band | None:
        if self.band is None or not self.layout.is_complex:
            return self.band
        return 2 * self.band[0] + 1, 2 * self.band[1] + 1

    def evaluations(self, engines_count: int) -> int:
        """A constant matrix is never evaluated."""
        return engines_count if self._given is None else self._calls

    def spent_on_differences(self, engines_count: int) -> int:
        """Evaluations of the rate: for each Jacobian, one more than a row has elements."""
        if self._given is not None:
            return 0
        band = self.band_of_doubles()
        return engines_count * (1 + (self.layout.doubles if band is None else sum(band) + 1))

    def callback(self) -> Callback | None:
        if self._given is None:
            return None
        if not callable(self._given):
            constant = self._for_engine(self._given)
            return Callback(lambda t, y: constant, (), np.asarray)
        return Callback(self.layout.in_callers_order(
            lambda t, y: self._for_engine(self._evaluate(t, y))), (), np.asarray)

    def _evaluate(self, t: float, y: NDArray[Any]) -> Any:
        if not callable(self._given):
            return self._given
        self._calls += 1
        return self._given(t, y, *self._args)

    def _for_engine(self, matrix: Any) -> NDArray[Any]:
        size, band = self.layout.size, self.band_of_doubles()
        if self._packed is not None:
            entries = self._unpacked(np.asarray(matrix), *self._packed)
        else:
            matrix = square("jac", matrix, size)
            if band is None and self.layout.order is None and not (
                    self.layout.is_complex or is_sparse(matrix)):
                return np.asarray(matrix, float).ravel()
            entries = entries_of(matrix)
        rows, columns, values = self._in_doubles(entries)
        height = self.layout.doubles
        if band is None:
            return summed(rows * height + columns, values, height * height)
        if any(np.greater(band_of(rows, columns), band)):
            raise OutsideBand(entries)
        length = sum(band) + 1
        return summed(rows * length + band[0] + columns - rows, values, height * length)

    def _unpacked(self, matrix: NDArray[Any], lower: int, upper: int) -> Entries:
        """LSODA has entry (i, j) in row `upper + i - j`, and may have spare rows below the band."""
        size, length = self.layout.size, lower + 1 + upper
        if matrix.shape not in ((length, size), (length + lower, size)):
            raise ArgumentError(f"with lband and uband, jac must have the shape {(length, size)}, "
                                f"not {matrix.shape}")
        diagonals, columns, values = entries_of(matrix[:length])
        rows = diagonals - upper + columns
        inside = (rows >= 0) & (rows < size)
        return Entries(rows[inside], columns[inside], values[inside])

    def _in_doubles(self, entries: Entries) -> Entries:
        rows, columns, values = entries
        values = np.asarray(values, self.layout.dtype)
        if self.layout.inverse is not None:
            rows, columns = self.layout.inverse[rows], self.layout.inverse[columns]
        if not self.layout.is_complex:
            return Entries(rows, columns, values)
        # Multiplying by a + ib is the matrix [[a, -b], [b, a]].
        return Entries(np.add.outer([0, 0, 1, 1], 2 * rows).ravel(),
                       np.add.outer([0, 1, 0, 1], 2 * columns).ravel(),
                       np.concatenate([values.real, -values.imag, values.imag, values.real]))
