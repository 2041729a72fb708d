"""The package's exceptions. Their details are attributes, so that they survive pickling."""

from typing import Any

from . import _native


class EngineError(Exception):
    """The base of the exceptions that carry the engine's message."""

    status: str = "INVALID_ARGUMENT"
    """The name of the engine's status, such as "NON_FINITE"."""
    index: tuple[int, ...] | None = None
    """For a call on arrays, the first element, member or body that failed."""


class ArgumentError(EngineError, ValueError):
    """An argument was refused."""


class ModelError(ArgumentError):
    """A model's text was refused. Lines and columns count from 1."""

    line: int
    column: int


class SolveError(EngineError, RuntimeError):
    """A run ended early."""

    partial: Any = None
    """The `Solution`, `Certificate` or `Ensemble`, as far as it got. None for a batch step."""


def refusal(message: str, status: str, index: tuple[int, ...] | None = None) -> ArgumentError:
    error = ArgumentError(f"at index {list(index)}: {message}" if index else message)
    error.status, error.index = status, index
    return error


def mistake(cause: str, status: str, name: str, line: int, column: int) -> ModelError:
    error = ModelError(f"{name}:{line}:{column}: {cause}")
    error.status, error.line, error.column = status, line, column
    return error


def early_end(message: str, status: int, partial: object = None,
              index: tuple[int, ...] | None = None) -> SolveError:
    error = SolveError(message)
    error.status, error.partial, error.index = _native.status_name(status), partial, index
    return error
