"""The batch steps, against closed forms."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from math_engine import ArgumentError, SolveError
from math_engine.batch import Bodies, Projectile, inertial_step, step

COUNT = 300  # More than one block.
ZERO = (0, 0, 0)
RATES = np.linspace(1, 2, COUNT)
VACUUM = Projectile(mass_kg=1, gravity_mps2=(0, 0, -10))


def along_x(values):
    return np.outer(values, (1, 0, 0))


@pytest.mark.parametrize("method, fall", [("explicit_euler", 4.5), ("semi_implicit_euler", 5.5),
                                          ("velocity_verlet", 5), ("rk4", 5)])
def test_each_method_falls_by_its_own_sum(method, fall):
    before = Bodies(ZERO, along_x(RATES))
    after = pickle.loads(pickle.dumps(step(before, VACUUM, 0.1, method=method, steps=10)))
    assert_allclose(after.position_m, along_x(RATES) - (0, 0, fall), atol=1e-13)
    assert not before.position_m.any()


def test_each_projectile_has_its_own_numbers():
    air = Projectile(mass_kg=RATES, fluid_density_kg_per_m3=2, reference_area_m2=3,
                     drag_coefficient=0.5, wind_mps=along_x(RATES), spin_decay_per_second=0.25)
    before = Bodies(ZERO, along_x(RATES + 1), angular_velocity_radps=(0, 0, 2))
    for after, limit in ((step(before, air, 1e-3, steps=1000), 1e-10),
                         (inertial_step(before, air, 1e-3, steps=1000, inertia_kg_m2=np.eye(3)),
                          1e-5)):
        assert_allclose(after.linear_velocity_mps, along_x(RATES + 1 / (1 + 1.5 / RATES)), limit)
        assert_allclose(after.angular_velocity_radps[:, 2], 2 * np.exp(-0.25), limit)


def test_a_function_gets_the_time_and_its_bodies():
    def springs(time, bodies, place):
        return -RATES[place, None]**2 * bodies.position_m, (0, 0, time)

    after = step(Bodies(along_x(np.ones(COUNT))), springs, 0.01, steps=100, start_seconds=1)
    assert_allclose(after.position_m, along_x(np.cos(RATES)), atol=1e-8)
    # The angle is the integral of (t^2 - 1)/2 from 1 to 2.
    assert_allclose(after.orientation, [[np.cos(1 / 3), 0, 0, np.sin(1 / 3)]] * COUNT, atol=1e-8)


def test_forces_and_torques_meet_each_bodys_mass_and_inertia():
    after = inertial_step(Bodies(np.zeros((COUNT, 3))), lambda *_: ((6, 0, 0), (0, 8, 0)), 0.1,
                          steps=10, mass_kg=RATES,
                          inertia_kg_m2=np.multiply.outer(RATES, np.diag([5, 4, 3])))
    assert_allclose(after.position_m, along_x(3 / RATES), atol=1e-13)
    assert_allclose(after.angular_velocity_radps, np.outer(2 / RATES, (0, 1, 0)), atol=1e-13)


def test_a_free_body_keeps_its_angular_momentum():
    tensor, spin = np.array([[3, 0.1, 0.2], [0.1, 4, 0.4], [0.2, 0.4, 5]]), np.array([1, 7, 2])
    after = inertial_step(Bodies(ZERO, angular_velocity_radps=spin), VACUUM, 0.05, steps=200,
                          inertia_kg_m2=tensor)
    (w, *axis), = after.orientation
    cross = np.cross(np.eye(3), axis)
    turn = np.eye(3) + 2 * w * cross + 2 * cross @ cross
    assert abs(after.angular_velocity_radps - spin).max() > 0.1
    assert_allclose(turn @ tensor @ turn.T @ after.angular_velocity_radps[0], tensor @ spin, 1e-11)


def test_a_body_that_fails_is_named():
    bodies = Bodies(along_x(RATES))
    bodies.position_m[[200, 250], 1] = np.nan
    with pytest.raises(SolveError, match="body 200 failed") as caught:
        step(bodies, VACUUM, 0.1)
    assert (caught.value.index, caught.value.status) == ((200,), "NON_FINITE")


def test_no_bodies_and_no_steps():
    assert len(step(Bodies(np.empty((0, 3))), VACUUM, 0.1)) == 0
    assert_array_equal(step(Bodies((1, 2, 3)), VACUUM, 0.1, steps=0).position_m, [[1, 2, 3]])


@pytest.mark.parametrize("function, force, options, cause", [
    (step, Projectile(mass_kg=[1, 2]), {}, "mass_kg"), (step, Projectile(mass_kg=0), {}, "mass_kg"),
    (step, VACUUM, dict(method="dop853"), "method"), (step, lambda *_: (ZERO, 0), {}, "angular"),
    (step, lambda *_: ([ZERO, ZERO], ZERO), {}, "block's 1 bodies"),
    (inertial_step, VACUUM, dict(inertia_kg_m2=np.tri(3)), "symmetric"),
    (inertial_step, VACUUM, dict(inertia_kg_m2=-np.eye(3)), "inertia"),
    (inertial_step, VACUUM, dict(inertia_kg_m2=(1, 2, 3)), "3 by 3"),
    (inertial_step, VACUUM, dict(inertia_kg_m2=np.eye(3), mass_kg=2), "its own mass"),
    (inertial_step, lambda *_: (ZERO, ZERO), dict(inertia_kg_m2=np.eye(3)), "needs mass_kg")])
def test_refusals_name_their_cause(function, force, options, cause):
    with pytest.raises(ArgumentError, match=cause):
        function(Bodies(ZERO), force, 0.1, **options)
