"""Model and its solutions, against closed forms."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from models import GRAVITY, OSCILLATOR, POLE, THROW, flight_time, reach
from numpy.testing import assert_allclose, assert_array_equal

from math_engine import ArgumentError, Model, ModelError, SolveError

EXAMPLES = Path(__file__).parents[2] / "examples" / "models"


def test_a_model_describes_itself():
    assert THROW.states == ("x", "x'", "z", "z'") and THROW.parameters == ("angle", "speed", "g")
    assert THROW.outputs == ("energy",) and THROW.events == ("apex", "landing")
    assert OSCILLATOR.defaults == {"x": 1, "x'": 0, "w": 2} and OSCILLATOR.t_span == (0, 10)


def test_a_flight_with_its_events_outputs_and_sensitivities():
    flight = THROW.solve({"angle": 0.7}, sensitivities=["angle", "x(0)"])
    assert flight.stop == "landing"
    assert_allclose([flight.t_end, flight.final["x"]], [flight_time(0.7), reach(0.7)], rtol=1e-12)
    assert_allclose(flight.t_events["apex"], [flight_time(0.7) / 2], rtol=1e-12)
    assert_allclose(flight.y_events["apex"][0, 0], reach(0.7) / 2, rtol=1e-12)
    assert_allclose(flight["energy"], 200, rtol=1e-12)
    assert_allclose(flight.sensitivity["angle"]["x"], 800 * np.cos(1.4) / GRAVITY, rtol=1e-10)
    assert_allclose(flight.sensitivity["x(0)"]["x"], 1, rtol=1e-12)


@pytest.mark.parametrize("method, step", [
    ("auto", None), ("taylor", None), ("dop853", None), ("dp54", None), ("radau", None),
    ("rk4", 1e-3), ("symplectic4", 2e-3), ("symplectic6", 0.02), ("symplectic8", 0.05)])
@pytest.mark.parametrize("end", [10, -10])
def test_each_method_with_steps_samples_and_dense_output(method, step, end):
    times = np.linspace(0, end, 23)
    for t_eval in (None, times):
        run = OSCILLATOR.solve({"w": 3}, t_span=(0, end), t_eval=t_eval, method=method, step=step,
                               dense_output=True)
        assert run.method == ("taylor" if method == "auto" else method)
        assert_allclose(run.y, [np.cos(3 * run.t), -3 * np.sin(3 * run.t)], atol=1e-8, rtol=0)
        assert_allclose(run.sol(times)[0], np.cos(3 * times), atol=1e-8, rtol=0)
        assert_allclose(abs(run.t_events["zero"]), np.pi * (np.arange(10) + 0.5) / 3, rtol=1e-8)


def test_sensitivities_along_the_way():
    run = OSCILLATOR.solve(t_eval=[1, 2, 7], sensitivities="w", atol=[1e-12, 1e-11])
    assert_allclose(run.y_sensitivity["w"][0], -run.t * np.sin(2 * run.t), atol=1e-10)


def test_bounces_and_switches_with_dense_output():
    bounces = Model.from_file(EXAMPLES / "bouncing_ball.ode").solve(dense_output=True)
    fall = np.sqrt(10 / GRAVITY)
    assert_allclose(bounces.t_events["global"], fall * (9 - 8 * 0.8**np.arange(5)), rtol=1e-12)
    area = Model("y' = abs(sin(t))").solve(t_span=(0, 50 * np.pi), dense_output=True)
    assert_allclose(area.sol(np.pi * np.arange(50))[0], 2 * np.arange(50), atol=1e-9)


def test_a_stiff_model_changes_method():
    run = Model("y' = -1e7*(y - cos(t)) - sin(t)\ny(0) = 1").solve(dense_output=True)
    assert run.method == "radau"
    assert_allclose(run.y_end, [np.cos(20)], atol=1e-10)


def test_models_and_solutions_pickle():
    flight = pickle.loads(pickle.dumps(THROW)).solve(dense_output=True, sensitivities="g")
    copy = pickle.loads(pickle.dumps(flight))
    assert_allclose(copy.final["x"], reach(0.5), rtol=1e-12)
    assert copy.sensitivity == flight.sensitivity
    assert_array_equal(copy.sol(0.3), flight.sol(0.3))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "windows-1252"])
def test_a_file_in_any_encoding(tmp_path, encoding):
    (tmp_path / "a.ode").write_text("# Nørsett\ny' = 1\n", encoding)
    assert Model.from_file(tmp_path / "a.ode").text == "# Nørsett\ny' = 1\n"


def test_a_mistake_has_its_place():
    with pytest.raises(ModelError, match=r"^a\.ode:2:7: .*rate") as caught:
        Model("par rate=1\ny' = -rtae*y", name="a.ode")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.line, copy.column, str(copy)) == (2, 7, str(caught.value))


def test_a_pole_raises_with_the_part_before_it():
    with pytest.raises(SolveError, match="at t = ") as caught:
        POLE.solve(t_eval=[0.5, 1.5])
    partial = pickle.loads(pickle.dumps(caught.value)).partial
    assert_allclose(partial.y, [[2]], rtol=1e-11)
    assert_allclose(partial.t_end, 1, rtol=1e-9)


def test_max_steps_ends_a_run():
    with pytest.raises(SolveError, match="limit of 3 steps") as caught:
        OSCILLATOR.solve(max_steps=3)
    assert caught.value.status == "BUDGET_EXHAUSTED" and caught.value.partial.steps == 3


def test_an_initial_value_outside_its_domain_raises():
    with pytest.raises(SolveError) as caught:
        Model("par a=1\ny' = 1\ny(0) = sqrt(a)").solve({"a": -1})
    assert caught.value.status == "NON_FINITE"


@pytest.mark.parametrize("call, cause", [
    (dict(values={"ww": 1}), "ww"), (dict(values={"w": np.nan}), "w must be finite"),
    (dict(values={"w": [1, 2]}), "ensemble"), (dict(values={"x": 1, "x(0)": 2}), "same value"),
    (dict(values={"w(0)": 1}), "no initial value"), (dict(sensitivities="q"), "q"),
    (dict(method="euler"), "one of"), (dict(method="rk4"), "needs a step"),
    (dict(step=0.1), "chooses its own"), (dict(t_span=(0, np.inf)), "t_span"),
    (dict(t_eval=[11]), "within"), (dict(t_eval=[np.nan]), "within"), (dict(rtol=-1), "tolerance"),
    (dict(atol=[1, 2, 3]), "2 states"), (dict(max_steps=0), "max_steps"),
    (dict(rtol=np.nan), "rtol must be finite"), (dict(atol=[1, np.inf]), "atol must be finite"),
    (dict(max_step=[1, 2]), "max_step must be one")])
def test_refusals_name_their_cause(call, cause):
    with pytest.raises(ArgumentError, match=cause):
        OSCILLATOR.solve(**call)


@pytest.mark.parametrize("method", [OSCILLATOR.solve, OSCILLATOR.ensemble, OSCILLATOR.certify])
def test_values_need_names(method):
    with pytest.raises(TypeError, match="must map names"):
        method([1])


def test_a_symplectic_method_names_the_line_that_it_cannot_take():
    with pytest.raises(ModelError, match=":1:1:"):
        POLE.solve(method="symplectic4", step=0.1)
