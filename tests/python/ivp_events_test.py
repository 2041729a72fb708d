"""The events of solve_ivp, on y = (sin t, cos t)."""

import numpy as np
import pytest
import scipy.integrate
from models import METHODS
from numpy.testing import assert_allclose

from math_engine import solve_ivp

TIGHT = dict(rtol=1e-10, atol=1e-12)


def rotation(t, y):
    return [y[1], -y[0]]


def event(function, **attributes):
    def copy(t, y):
        return function(t, y)

    vars(copy).update(attributes)
    return copy


@pytest.mark.parametrize("end", [10, -10])
@pytest.mark.parametrize("direction", [-1, 0, 1])
@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize("state", [0, 1], ids=["from zero", "from one"])
def test_directions_and_the_start_are_as_in_scipy(end, direction, terminal, state):
    ours, theirs = (
        solver(rotation, (0, end), [0, 1], **TIGHT,
               events=event(lambda t, y: y[state], direction=direction, terminal=terminal))
        for solver in (solve_ivp, scipy.integrate.solve_ivp))
    assert ours.status == theirs.status
    assert_allclose(ours.t[-1], theirs.t[-1], atol=1e-8)
    assert_allclose(ours.t_events[0], theirs.t_events[0], atol=1e-8)
    assert_allclose(ours.y_events[0], theirs.y_events[0], atol=1e-8)


@pytest.mark.parametrize("count", [1, 2, 3, 9])
@pytest.mark.parametrize("state, direction, first, gap", [(0, 0, 0, 1), (0, 1, 0, 2), (0, -1, 1, 2),
                                                          (1, 0, 0.5, 1)])
def test_terminal_counts_firings(count, state, direction, first, gap):
    result = solve_ivp(rotation, (0, 100), [0, 1], "DOP853", **TIGHT,
                       events=event(lambda t, y: y[state], direction=direction, terminal=count))
    times = np.pi * (first + gap * np.arange(count))
    assert result.status == 1
    assert_allclose(result.t_events[0], times, atol=1e-8)
    assert_allclose(result.t[-1], times[-1], atol=1e-8)
    assert_allclose(result.y, [np.sin(result.t), np.cos(result.t)], atol=1e-8)


def test_nothing_after_a_counted_firing_is_kept():
    events = [event(lambda t, y: y[1], terminal=2), lambda t, y: t - 1.5 * np.pi - 1e-4]
    result = solve_ivp(rotation, (0, 9), [0, 1], t_eval=[4, 1.5 * np.pi + 1e-4], events=events,
                       **TIGHT)
    assert list(result.t) == [4] and result.t_events[1].size == 0


@pytest.mark.parametrize("method", METHODS)
def test_many_events_with_dense_output(method):
    result = solve_ivp(rotation, (0, 100), [0, 1], method, dense_output=True,
                       events=lambda t, y: y[1], rtol=1e-9, atol=1e-9)
    assert_allclose(result.t_events[0], np.pi * (np.arange(32) + 0.5), atol=1e-6)
    assert_allclose(result.sol(result.t_events[0]), result.y_events[0].T, atol=1e-12)


def test_two_crossings_in_one_step_are_found():
    result = solve_ivp(lambda t, y: [1], (0, 10), [0], first_step=10,
                       events=lambda t, y: (y[0] - 5)**2 - 0.01)
    assert len(result.t) == 2
    assert_allclose(result.t_events[0], [4.9, 5.1])


@pytest.mark.parametrize("function", [lambda t, y: 1 if y[1] > 0 else -1, lambda t, y: y[1] > 0,
                                      lambda t, y: max(y[1], 0), lambda t, y: y[1:]])
def test_a_switch_or_an_array_is_an_event(function):
    result = solve_ivp(rotation, (0, 3), [0, 1], events=event(function, terminal=True), **TIGHT)
    assert result.status == 1
    assert_allclose(result.t_events[0], [np.pi / 2], atol=1e-8)


@pytest.mark.parametrize("method", METHODS)
def test_an_infinite_interval_ends_at_an_event(method):
    result = solve_ivp(rotation, (0, np.inf), [0, 1], method,
                       events=event(lambda t, y: y[1], terminal=True), **TIGHT)
    assert result.status == 1
    assert_allclose(result.t[-1], np.pi / 2, atol=1e-8)


def test_an_infinite_interval_with_no_event_is_no_success():
    assert solve_ivp(lambda t, y: [0], (0, np.inf), [1]).status == -1


def test_an_event_that_is_nan_is_no_success():
    result = solve_ivp(rotation, (0, 3), [0, 1], events=lambda t, y: np.nan if t > 1 else 1.0)
    assert result.status == -1 and "event" in result.message


def test_all_events_at_the_time_of_a_stop_are_listed():
    events = [event(lambda t, y: t - 0.5, terminal=terminal) for terminal in (True, True, False)]
    assert_allclose(solve_ivp(rotation, (0, 1), [0, 1], events=events).t_events, [[0.5]] * 3)


@pytest.mark.parametrize("direction, times", [(0, [0]), (1, []), (-1, [])])
def test_an_event_that_is_always_zero_has_no_direction(direction, times):
    result = solve_ivp(rotation, (0, 1), [0, 1], events=event(lambda t, y: 0, direction=direction))
    assert list(result.t_events[0]) == times
