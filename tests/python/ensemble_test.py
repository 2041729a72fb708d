"""Model.ensemble, on threads and on a Dask cluster."""

import os

import numpy as np
import pytest
from distributed import Client, LocalCluster
from models import GRAVITY, OSCILLATOR, POLE, THROW, flight_time, reach
from numpy.testing import assert_allclose, assert_array_equal

from math_engine import ArgumentError, SolveError

ANGLES, SPEEDS = np.linspace(0.1, 1.4, 50)[:, None], np.linspace(5, 40, 7)


@pytest.mark.parametrize("workers", [None, 1, 5])
def test_a_grid_of_flights(workers):
    flights = THROW.ensemble({"angle": ANGLES, "speed": SPEEDS}, t_eval=[0.05, 2],
                             sensitivities="angle", workers=workers)
    assert flights.shape == (50, 7) and flights.success.all() and (flights.stop == "landing").all()
    times = flight_time(ANGLES, SPEEDS)
    assert_allclose(flights.final["x"], reach(ANGLES, SPEEDS), rtol=1e-12)
    assert_allclose(flights.final["energy"], np.tile(SPEEDS**2 / 2, (50, 1)), rtol=1e-12)
    assert_allclose(flights.sensitivity["angle"]["x"], 2 * SPEEDS**2 * np.cos(2 * ANGLES) / GRAVITY,
                    atol=1e-10)
    assert_allclose(flights.t_events["apex"], times.ravel() / 2, rtol=1e-12)
    assert_array_equal(flights.event_members["apex"], np.arange(350))
    assert_allclose(flights["x"][..., 1], np.where(times > 2, 2 * SPEEDS * np.cos(ANGLES), np.nan))


@pytest.mark.parametrize("method", ["auto", "dop853", "radau"])
def test_each_member_has_the_bits_of_its_single_run(method):
    rates, starts = np.linspace(12, 0.1, 20), np.linspace(1, 2, 20)
    runs = OSCILLATOR.ensemble({"w": rates, "x(0)": starts}, method=method, t_eval=[3], workers=3)
    for i, (rate, start) in enumerate(zip(rates, starts)):
        single = OSCILLATOR.solve({"w": rate, "x": start}, method=method, t_eval=[3])
        assert_array_equal(runs.y[i], single.y)
        assert_array_equal(runs.y_end[i], single.y_end)
        assert_array_equal(runs.t_events["zero"][runs.event_members["zero"] == i],
                           single.t_events["zero"])
        assert (runs.steps[i], runs.evaluations[i]) == (single.steps, single.evaluations)


def test_a_member_that_fails_leaves_the_others():
    starts = {"y": [0.25, 1, np.nan, -1]}
    with pytest.raises(SolveError, match=r"2 of 4 members failed, the first at index \[1\]"):
        POLE.ensemble(starts)
    runs = POLE.ensemble(starts, check=False, workers=1)
    assert list(runs.success) == [True, False, False, True] and set(runs.messages) == {(1,), (2,)}
    assert_allclose(runs.final["y"][runs.success], [0.5, -1 / 3], rtol=1e-11)
    assert_allclose(runs.t_end, [2, 1, 0, 2], rtol=1e-9)


def test_no_members_and_no_values():
    assert THROW.ensemble({"angle": []}).final["x"].shape == (0,)
    assert_allclose(THROW.ensemble({}).final["x"], reach(0.5), rtol=1e-12)


@pytest.mark.parametrize("values, options, cause", [
    ({"angle": [1, 2], "speed": [1, 2, 3]}, {}, r"\(3,\) of speed"),
    ({"angle": [1, 2]}, dict(workers=0), "workers"),
    ({"angle": [1, 2]}, dict(atol=0), "tolerance")])
def test_refusals_name_their_cause(values, options, cause):
    with pytest.raises(ArgumentError, match=cause):
        THROW.ensemble(values, **options)


def test_dask_spreads_an_ensemble_over_processes():
    parts = [{"angle": part} for part in np.array_split(ANGLES.ravel(), 2)]
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", scheduler_port=0,
                      dashboard_address="127.0.0.1:0") as cluster, Client(cluster) as client:
        processes = client.run(os.getpid)
        assert len({os.getpid(), *processes.values()}) == 3
        flights = client.gather([client.submit(THROW.ensemble, part, workers=[worker])
                                 for part, worker in zip(parts, processes)])
        with pytest.raises(SolveError) as caught:
            client.submit(POLE.ensemble, {"y": [0.25, 1]}).result(60)
    assert_allclose(np.concatenate([part.final["x"] for part in flights]), reach(ANGLES.ravel()),
                    rtol=1e-12)
    assert caught.value.index == (1,) and caught.value.partial.success[0]
