"""Model.certify, against exact fractions."""

import pickle
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from models import POLE

from math_engine import ArgumentError, Model, SolveError

TOSS = Model("par g=9.81\nz'' = -g\nz'(0) = 20\naux twice = 2*z\n"
             "event apex: z' falling\nstop landing: z falling")
G = Fraction("9.81")


def contains(enclosure, exact, index=None):
    value, radius, lower, upper = (
        Fraction(float(part if index is None else part[index]))
        for part in (enclosure.value, enclosure.radius, enclosure.lower, enclosure.upper))
    return lower <= value - radius <= exact <= value + radius <= upper


@pytest.mark.parametrize("precision, limit", [("double-double", 1e-15), ("double", 1e-12)])
def test_samples_events_and_the_stop(precision, limit):
    toss = pickle.loads(pickle.dumps(TOSS.certify(t_eval=["0.1", 3], precision=precision)))
    assert toss.stop == "landing" and toss.t_end.radius < limit
    assert contains(toss.t_end, 40 / G) and contains(toss.final["z'"], -20)
    assert contains(toss.t_events["apex"], 20 / G, 0)
    assert contains(toss.y_events["apex"], 200 / G, (0, 0))
    assert contains(toss.y, 20 - 3 * G, (1, 1)) and contains(toss["twice"], 4 - G / 100, 0)


def test_a_decay_to_forty_digits():
    with localcontext(prec=40):
        exact = Fraction(Decimal("-0.3").exp())
    end = Model("y' = -y\ny(0) = 1").certify(t_span=("0.1", "0.4")).final["y"]
    assert contains(end, exact) and end.radius < 2e-16


@pytest.mark.parametrize("given", [0.1, "0.1", Decimal("0.1"), Fraction(1, 10)])
def test_each_number_means_its_exact_value(given):
    end = Model("par a=0\ny' = 1e17*(a - 0.1)").certify({"a": given}, t_span=(0, 1)).final["y"]
    assert contains(end, 10**17 * (Fraction(given) - Fraction(1, 10))) and end.radius < 1e-9


def test_a_range_is_covered():
    landing = TOSS.certify({"z'(0)": "20 +- 1e-6"}).t_end
    for sign in (-1, 1):
        assert contains(landing, 2 * (20 + sign * Fraction("1e-6")) / G)
    assert landing.radius < 3e-7


def test_a_pole_raises_with_the_part_that_was_certified():
    with pytest.raises(SolveError, match="after t = 0.99") as caught:
        POLE.certify(t_eval=["0.5", "1.5"])
    assert caught.value.partial.t.value.tolist() == [0.5]
    assert contains(caught.value.partial["y"], 2, 0)


def test_a_function_that_cannot_be_certified_is_named():
    with pytest.raises(SolveError, match="abs"):
        Model("y' = abs(y)\ny(0) = 1").certify()


def test_a_float_just_past_the_exact_end_is_explained():
    with pytest.raises(ArgumentError) as caught:
        TOSS.certify(t_span=(0, "0.1"), t_eval=[0.1])
    assert "exact value" in caught.value.__notes__[0]


@pytest.mark.parametrize("call, cause", [
    (dict(values={"g": "ten"}), "g must be"), (dict(values={"g": "9 +- -1"}), "g must be"),
    (dict(values={"g": float("inf")}), "g must be"), (dict(t_span=(0, 1, 2)), "t_span"),
    (dict(t_eval=[2, 1]), "sample"), (dict(precision="quad"), "precision")])
def test_refusals_name_their_cause(call, cause):
    with pytest.raises(ArgumentError, match=cause):
        TOSS.certify(**call)
