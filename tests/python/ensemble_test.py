"""Model.ensemble, on threads and on a Dask cluster."""

import os

import numpy as np
import pytest
from distributed import Client, LocalCluster
from models import GRAVITY, OSCILLATOR, POLE, THROW, flight_time, reach
from numpy.testing import assert_allclose, assert_array_equal

from math_engine import ArgumentError, Model, SolveError

ANGLES, SPEEDS = np.linspace(0.1, 1.4, 50)[:, None], np.linspace(5, 40, 7)
MANY = 520  # So many that a thread hands the engine several at a time, whatever the method.
SPRING = Model("""
par w=2, wall=2
x'' = -w^2*x
x(0) = 1
aux energy = x'^2 + (w*x)^2
event zero: x
stop hit: x + wall
@ total=10
""")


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


def assert_members_are_single_runs(model, values, **options):
    runs = model.ensemble(values, workers=1, check=False, **options)
    for i in range(MANY):
        try:
            single, message = model.solve({k: v[i] for k, v in values.items()}, **options), None
        except SolveError as error:
            single, message = error.partial, str(error)
        assert (runs.success[i], runs.messages.get((i,))) == (message is None, message)
        assert (runs.t_end[i], runs.stop[i] or None) == (single.t_end, single.stop)
        assert (runs.steps[i], runs.evaluations[i]) == (single.steps, single.evaluations)
        for name in model.states + model.outputs:
            assert runs.final[name][i] == single.final[name]
            assert runs[name][i, :len(single.t)].tolist() == single[name].tolist()
            assert np.isnan(runs[name][i, len(single.t):]).all()
        for name in model.events:
            own = runs.event_members[name] == i
            assert runs.t_events[name][own].tolist() == single.t_events[name].tolist()
            assert runs.y_events[name][own].tolist() == single.y_events[name].tolist()
        for name, derivatives in single.y_sensitivity.items():
            assert runs.y_sensitivity[name][i, :, :len(single.t)].tolist() == derivatives.tolist()
            assert runs.sensitivity[name]["x"][i] == single.sensitivity[name]["x"]
    return runs


@pytest.mark.parametrize("options", [
    dict(method="taylor"), dict(method="taylor", sensitivities="w"), dict(method="auto"),
    dict(method="dp54"), dict(method="dop853"), dict(method="radau"),
    dict(method="rk4", step=0.05), dict(method="symplectic6", step=0.1)], ids=str)
def test_members_that_are_solved_together_have_the_bits_of_single_runs(options):
    values = {"w": np.linspace(0.1, 7, MANY), "wall": np.resize([2, 0.5, 2], MANY)}
    runs = assert_members_are_single_runs(SPRING, values, t_eval=[0, 1, 9], rtol=1e-7,
                                          atol=[1e-8, 1e-6], **options)
    assert set(runs.stop) == {"", "hit"}
    assert set(np.bincount(runs.event_members["zero"])) == set(range(23))


def test_max_steps_holds_for_each_of_many_members():
    runs = assert_members_are_single_runs(SPRING, {"w": np.linspace(0.1, 4, MANY)}, t_eval=[1, 9],
                                          method="taylor", max_steps=12)
    assert runs.steps[runs.success].max() == 12 and not runs.success.all()


@pytest.mark.parametrize("method", ["taylor", "auto"])
def test_members_fail_among_many_as_they_do_alone(method):
    runs = assert_members_are_single_runs(POLE, {"y": np.linspace(-1, 0.9, MANY)},
                                          t_eval=[1, 1.9], method=method, atol=1e-9)
    assert runs.success[0] and not runs.success[-1]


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
    ({"angle": [1, 2]}, dict(atol=0), "tolerance"),
    ({"angle": ANGLES}, dict(atol=0, method="taylor", workers=1), "tolerance")])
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
