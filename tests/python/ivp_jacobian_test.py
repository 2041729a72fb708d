"""Each way to give a Jacobian, on stiff linear problems whose solution is a matrix exponential.

A wrong Jacobian still gives the right answer, only in more steps. So the work is compared too.
"""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import expm
from scipy.sparse import csr_matrix

from math_engine import solve_ivp

SIZE = 60
CHAIN = 1e4 * (np.eye(SIZE, k=-2) + 0.3 * np.eye(SIZE, k=1) - 1.3 * np.eye(SIZE))
RING = CHAIN + 1e4 * (np.eye(SIZE, k=SIZE - 2) + 0.3 * np.eye(SIZE, k=1 - SIZE))
START = 1 + np.sin(np.arange(SIZE))
ATOL = np.geomspace(1e-10, 1e-9, SIZE)


def check(matrix, method="Radau", **options):
    start = START.astype(matrix.dtype)

    def solve(**given):
        calls = itertools.count()

        def fun(t, y):
            assert next(calls) < 50_000, "a wrong Jacobian would take minutes"
            return matrix @ y

        return solve_ivp(fun, (0, 1), start, method, rtol=1e-8, atol=ATOL, dense_output=True,
                         **given)

    result = solve(**options)
    for time in (1e-3, 1):
        assert_allclose(result.sol(time), expm(time * matrix) @ start, atol=1e-6, rtol=0)
    assert len(result.t) < 1.5 * len(solve().t)  # with a dense Jacobian from differences
    return result


@pytest.mark.parametrize("matrix", [CHAIN, RING, CHAIN * (1 + 0.2j)],
                         ids=["chain", "ring", "complex"])
@pytest.mark.parametrize("form", [np.asarray, csr_matrix])
def test_constants_functions_and_patterns(matrix, form):
    assert check(matrix, jac=form(matrix)).njev == 0
    assert check(matrix, jac=lambda t, y: form(matrix)).njev > 0
    assert check(matrix, jac_sparsity=form(matrix != 0)).njev > 0


def test_a_pattern_saves_evaluations_also_in_a_ring():
    calls = []

    def fun(t, y):
        calls.append(t)
        return RING @ y

    result = solve_ivp(fun, (0, 1), START, "Radau", jac_sparsity=RING != 0)
    assert 0 < len(calls) - result.nfev < result.njev * SIZE / 3


def test_a_sparse_jacobian_may_outgrow_its_first_pattern():
    check(CHAIN, jac=lambda t, y: csr_matrix(CHAIN if t > 0 else np.diag(np.diag(CHAIN))))


def test_the_band_of_lsoda():
    packed = np.zeros((4, SIZE))
    for i, j in zip(*np.nonzero(CHAIN)):
        packed[1 + i - j, j] = CHAIN[i, j]
    assert check(CHAIN, "LSODA", lband=2, uband=1).njev > 0
    assert check(CHAIN, "LSODA", lband=2, uband=1, jac=lambda t, y: packed).njev > 0
