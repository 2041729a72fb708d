"""The motion queries and the cyclic functions on arrays, against the manual's formulas."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from math_engine import ArgumentError, cyclic, motion

exact = np.vectorize(Fraction, otypes=[object])


@pytest.mark.parametrize("mode, limit", [("game_fast", 1e-8), ("pc_precision", 1e-13),
                                         ("full", 4e-15)])
def test_bounds_cover_the_exact_motion(mode, limit):
    random = np.random.default_rng(1)
    own, other, times = *random.uniform(-1, 1, (2, 3, 20, 3)), random.uniform(0, 2, (4, 1))
    t = exact(times)[..., None]
    for result, (p, v, a) in ((motion.linear(*own, times, mode=mode), exact(own)),
                              (motion.relative(*own, *other, times, mode=mode),
                               exact(own) - exact(other))):
        bound = exact(result.error_bound)[..., None]
        assert result.position_m.shape == (4, 20, 3) and result.error_bound.max() < limit
        assert (abs(exact(result.position_m) - (p + v * t + a * t * t / 2)) <= bound).all()
        assert (abs(exact(result.linear_velocity_mps) - (v + a * t)) <= bound).all()
        assert (abs(exact(result.linear_acceleration_mps2) - a) <= bound).all()
        assert ((result.flags & motion.Flag.APPROXIMATE != 0) == (mode == "game_fast")).all()


def test_aerodynamic_load():
    load = motion.aerodynamic_load(
        [[2, 0, 0], [0, 0, 0]], fluid_density_kg_per_m3=3, reference_area_m2=5,
        characteristic_length_m=7, mass_kg=4, drag_coefficient=0.5, lift_coefficient=0.25,
        magnus_coefficient=0.125, spin_radps=(0, 0, 8), lift_reference_direction=(1, 0, 1))
    assert_allclose(load.force_n, [[-15, 210, 7.5], [0, 0, 0]])
    assert_allclose(load.acceleration_mps2[0], [-3.75, 52.5, 1.875])
    assert_allclose(load.magnus_force_n[0], [0, 210, 0])
    assert_allclose([load.drag_n[0], load.lift_n[0], load.residual_n[0]], [15, 7.5, 0])
    assert 0 < load.error_bound[0] < 1e-11
    assert list(load.flags & motion.Flag.DEGENERATE != 0) == [False, True]


def test_spin_decay():
    spin = motion.spin_decay((1, 2, 3), [0.25, 0.5], 3)
    assert_allclose(spin.fraction_left, np.exp([-0.75, -1.5]), rtol=1e-15)
    assert_allclose(spin.angular_velocity_radps, np.outer(np.exp([-0.75, -1.5]), (1, 2, 3)))


def test_legacy_spin_drag_scale():
    drag = motion.legacy_spin_drag_scale(
        [[5, 0, 0], [-5, 0, 0], [20, 0, 0], [-20, 0, 0]], (30, 0, 0), max_effective_spin_radps=10,
        max_reduction=0.2, max_penalty=0.6, minimum_scale=0.85, maximum_scale=1.5)
    assert_allclose(drag.scale, [0.9, 1.3, 0.85, 1.5])
    assert_allclose(drag.residual, [0, 0, 0.05, -0.1])


@pytest.mark.parametrize("kind, acceleration", [
    ("spring", (4 * (2 - 5) - 3, 0, 0)), ("avoidance", (-(5 - 2) * (4 + 3 / 5), 0, 0)),
    ("encirclement", (4 * 2 - 3, 3 * (2 - 2 * 5), 0))])
def test_steering(kind, acceleration):
    steering = motion.steer(kind, (2, 0, 0), (-1, 2, 0) if kind == "encirclement" else (-1, 0, 0),
                            primary_gain=4, secondary_gain=3, desired_distance_m=5,
                            acceleration_limit_mps2=[100, 1])
    assert_allclose(steering.acceleration_mps2,
                    [acceleration, acceleration / np.linalg.norm(acceleration)])
    assert_allclose(steering.score, 3)


def test_cyclic_functions():
    assert_array_equal(cyclic.bound([720, -10], 0, 360), [360, 350])
    assert_array_equal(cyclic.wrap([[720], [1e36]], 0, [360, 2]), [[0, 0], [int(1e36) % 360, 0]])
    assert_array_equal(cyclic.difference(350, [10, 340], 0, 360), [20, -10])
    assert_array_equal(cyclic.midpoint([350, 10], [10, 350], 0, 360), [0, 180])
    assert_allclose(cyclic.map([45, 90, 270], 60, 120, 0, 360), [22.5, 120, 270])
    assert_array_equal(cyclic.nearest_limit([350, 90, 200], 60, 120, 0, 360), [60, 60, 120])
    assert_allclose(cyclic.remap([24, 37], 11, 37, 16, 32, 0, 42), [24, 32])


def test_any_layout_of_an_array():
    values = np.arange(24).reshape(4, 6) * 50
    for view in (values.T, values[::-1, ::2], values.astype(">f8"), values[:0], values[1, 3]):
        assert_array_equal(cyclic.wrap(view, 0, 360), view % 360)
        assert np.shape(cyclic.wrap(view, 0, 360)) == np.shape(view)


def test_a_refused_element_has_its_index_and_the_engines_message():
    with pytest.raises(ArgumentError, match=r"at index \[1, 0\]: .*value") as caught:
        cyclic.wrap([[1, 2], [np.nan, 4]], 0, 360)
    assert (caught.value.index, caught.value.status) == ((1, 0), "NON_FINITE")


@pytest.mark.parametrize("value", [None, 1j, "north", np.ma.array([1.0], mask=True)])
def test_what_is_no_real_number_is_refused(value):
    with pytest.raises(TypeError, match="value must be real"):
        cyclic.wrap(value, 0, 360)


def test_a_vector_has_three_components():
    with pytest.raises(ArgumentError, match="angular_velocity_radps"):
        motion.spin_decay((1, 2), 1, 1)
