"""SciPy's own tests of solve_ivp, from its installed package, with ours in its place."""

import inspect

import pytest
from scipy.integrate._ivp.tests import test_ivp as theirs

import math_engine

# This one limits a count of work. docs/python.md explains it.
KNOWN_FAILURES = {
    "test_integration": "LSODA evaluates a Jacobian to learn that the problem is not stiff"}

for name, test in vars(theirs).items():
    if name.startswith("test_") and "solve_ivp" in inspect.getsource(test):
        globals()[name] = pytest.mark.xfail(
            name in KNOWN_FAILURES, reason=KNOWN_FAILURES.get(name, ""), raises=AssertionError,
            strict=True)(test)


@pytest.fixture(autouse=True)
def with_our_solver(monkeypatch):
    monkeypatch.setattr(theirs, "solve_ivp", math_engine.solve_ivp)


def test_integration_without_the_jacobians_of_lsoda(monkeypatch):
    """So that one count does not hide the rest of that test."""
    def solve_ivp(*args, **options):
        result = math_engine.solve_ivp(*args, **options)
        if options["method"] == "LSODA":
            assert result.njev <= 1
            result.njev = 0
        return result

    monkeypatch.setattr(theirs, "solve_ivp", solve_ivp)
    theirs.test_integration()
