"""solve_ivp against closed forms, and against SciPy where SciPy's behaviour is the rule."""

import pickle

import numpy as np
import pytest
import scipy.integrate
from models import METHODS
from numpy.testing import assert_allclose, assert_array_equal

from math_engine import solve_ivp

TIGHT = dict(rtol=1e-10, atol=1e-12)


def decay(t, y):
    return -y


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("end", [30, -30])
def test_steps_samples_and_dense_output_follow_a_rotation(method, end):
    times = np.linspace(0, end, 41)
    for t_eval in (None, times):
        result = solve_ivp(lambda t, y, w: (-w * y[1], w * y[0]), (0, end), [1, 0], method, t_eval,
                           dense_output=True, args=(2,), **TIGHT)
        assert result.t[-1] == end
        assert_allclose(result.y, [np.cos(2 * result.t), np.sin(2 * result.t)], atol=1e-7, rtol=0)
        assert_allclose(result.sol(times)[1], np.sin(2 * times), atol=1e-7, rtol=0)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("vectorized", [False, True])
def test_complex_states(method, vectorized):
    rates, start = np.array([-1 + 3j, 2j]), np.array([1, 2 - 1j])

    def fun(t, y):
        assert y.shape == ((2, 1) if vectorized else (2,))
        return (rates * y.T).T

    result = solve_ivp(fun, (0, 2), start, method, vectorized=vectorized, **TIGHT)
    assert_allclose(result.y, start[:, None] * np.exp(np.outer(rates, result.t)), rtol=1e-8)


def test_each_state_has_its_own_tolerance():
    def error(atol):
        result = solve_ivp(lambda t, y: [0, -y[1]], (0, 5), [1, 1e-9], rtol=1e-9, atol=atol)
        return abs(result.y[1, -1] / (1e-9 * np.exp(-5)) - 1)

    assert error([1e-3, 1e-20]) < 1e-7 < error([1e-20, 1e-3])


@pytest.mark.parametrize("form", [list, tuple, np.array, lambda y: np.array(y, np.longdouble),
                                  lambda y: np.array(y[::-1])[::-1], lambda y: np.array(y, ">f8"),
                                  lambda y: [int(value) for value in y]])
def test_rates_in_any_form(form):
    assert_allclose(solve_ivp(lambda t, y: form([1.0, 3.0]), (0, 2), [0, 0]).y[:, -1], [2, 6])


def test_a_function_may_keep_and_change_its_state():
    seen = []

    def fun(t, y):
        rate = -y.copy()
        y[:] = t
        seen.append((t, y))
        return rate

    result = solve_ivp(fun, (0, 1), [1], **TIGHT)
    assert_allclose(result.y[0, -1], np.exp(-1), rtol=1e-9)
    assert all(y[0] == t for t, y in seen) and result.nfev == len(seen)


def test_a_function_may_solve_another_problem():
    def inner(t, y):
        return solve_ivp(decay, (0, t), [1], **TIGHT).y[:, -1]

    assert_allclose(solve_ivp(inner, (0, 1), [0], **TIGHT).y[0, -1], 1 - np.exp(-1), rtol=1e-8)


@pytest.mark.parametrize("method", METHODS)
def test_a_pole_gives_a_status_and_the_part_before_it(method):
    result = solve_ivp(lambda t, y: y**2, (0, 2), [1], method, [0.5, 1.5], **TIGHT)
    assert (result.status, result.success) == (-1, False)
    assert "step" in result.message
    assert_array_equal(result.t, [0.5])
    assert_allclose(result.y, [[2]], rtol=1e-7)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("since", [-1, 0.5])
def test_a_rate_that_is_nan_is_no_success(method, since):
    result = solve_ivp(lambda t, y: [np.nan if t > since else 1.0], (0, 1), [0], method)
    assert result.status == -1 and result.t[-1] <= max(since, 0)


def test_the_result_has_scipys_fields_and_pickles():
    call = dict(fun=decay, t_span=(0, 1), y0=[1], dense_output=True, events=lambda t, y: t - 0.5)
    result, theirs = solve_ivp(**call), scipy.integrate.solve_ivp(**call)
    assert result.keys() == theirs.keys() and result.message == theirs.message
    copy = pickle.loads(pickle.dumps(result))
    assert_array_equal(copy.y, result["y"])
    assert_array_equal(copy.sol(0.3), result.sol(0.3))


@pytest.mark.parametrize("end", [1, -1])
def test_dense_output_has_scipys_attributes_and_passes_nan_on(end):
    for solver in (scipy.integrate.solve_ivp, solve_ivp):
        result = solver(decay, (0, end), [1], dense_output=True, **TIGHT)
        assert (result.sol.n_segments, result.sol.ascending) == (len(result.t) - 1, end > 0)
        assert_array_equal(result.sol.ts_sorted, np.sort(result.t))
        assert_allclose(result.sol([np.nan, end]), [[np.nan, np.exp(-end)]], rtol=1e-9)


def test_dense_output_outlasts_changes_to_the_result():
    result = solve_ivp(decay, (0, 1), [1], dense_output=True, **TIGHT)
    result.t -= 5
    with pytest.warns(RuntimeWarning):
        assert_allclose(result.sol(1.01), np.exp(-1.01), rtol=1e-6)


def test_dense_output_warns_past_its_end():
    result = solve_ivp(decay, (0, 1), [1], dense_output=True, **TIGHT)
    with pytest.warns(RuntimeWarning, match="extrapolated to 1.01"):
        assert_allclose(result.sol(1.01), np.exp(-1.01), rtol=1e-6)


@pytest.mark.parametrize("change, cause", [
    (dict(method="Euler"), "method"), (dict(y0=[[1, 2]]), "y0"), (dict(t_span=(0, 1, 2)), "unpack"),
    (dict(t_eval=[0.5, 0.2]), "sorted"), (dict(t_eval=[0.5, 0.5]), "sorted"),
    (dict(t_eval=[2]), "within"), (dict(t_eval=[[0.5]]), "dimension"), (dict(atol=-1), "atol"),
    (dict(atol=[1, 1, 1]), "atol"), (dict(max_step=0), "max_step"),
    (dict(first_step=2), "first_step"), (dict(fun=lambda t, y: [1, 2, 3]), "shape"),
    (dict(method="Radau", jac=np.eye(3)), "jac"),
    (dict(method="Radau", jac=lambda t, y: np.eye(3)), "jac"),
    (dict(method="BDF", jac_sparsity=np.eye(3)), "jac_sparsity")])
def test_what_scipy_refuses_is_refused_with_its_cause(change, cause):
    call = dict(fun=decay, t_span=(0, 1), y0=[1, 2]) | change
    with pytest.raises(ValueError):
        scipy.integrate.solve_ivp(**call)
    with pytest.raises(ValueError, match=cause):
        solve_ivp(**call)


@pytest.mark.parametrize("change, kind, cause", [
    (dict(y0=[np.nan]), ValueError, "finite"), (dict(t_span=(0, np.nan)), ValueError, "t_span"),
    (dict(rtol=np.nan), ValueError, "NaN"), (dict(fun=lambda t, y: None), TypeError, "None"),
    (dict(events=lambda t, y: [1, 2]), ValueError, "one number"),
    (dict(method=scipy.integrate.OdeSolver), ValueError, "method")])
def test_further_refusals(change, kind, cause):
    with pytest.raises(kind, match=cause):
        solve_ivp(**dict(fun=decay, t_span=(0, 1), y0=[1]) | change)


def test_complex_rates_of_a_real_state_warn():
    with pytest.warns(RuntimeWarning, match="imaginary"):
        solve_ivp(lambda t, y: 1j * y, (0, 1), [1])


def test_an_unused_option_warns():
    with pytest.warns(UserWarning, match="`min_step`"):
        solve_ivp(decay, (0, 1), [1], "LSODA", min_step=0.1)
