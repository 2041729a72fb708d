"""Broadcasts the arguments of a query, and cuts its results into arrays."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Reals, common_shape, index_in, reals, vectors
from ._errors import refusal


def for_each(function: Callable[..., tuple[Reals, int, str, int]], settings: Sequence[int],
             given_vectors: Mapping[str, ArrayLike], given_numbers: Mapping[str, ArrayLike],
             vector_results: int = 0) -> list[Any]:
    """The function reads its vectors and then its numbers, and writes them in that order too."""
    arrays = ({name: vectors(name, given) for name, given in given_vectors.items()}
              | {name: reals(name, given)[..., None] for name, given in given_numbers.items()})
    shape = common_shape({name: array.shape[:-1] for name, array in arrays.items()})
    rows, status, message, row = function(
        [np.broadcast_to(array, shape + array.shape[-1:]).reshape(math.prod(shape), array.shape[-1])
         for array in arrays.values()], *settings)
    if status:
        raise refusal(message, _native.status_name(status), index_in(shape, row))
    rows = rows.reshape(shape + rows.shape[-1:])
    return [*(rows[..., 3 * i:3 * i + 3] for i in range(vector_results)),
            *np.moveaxis(rows[..., 3 * vector_results:], -1, 0)]
