"""The package as pip has installed it."""

import importlib.metadata
import subprocess
import sys
from pathlib import Path

import math_engine


def test_it_is_installed_outside_the_checkout_with_its_types():
    package = Path(math_engine.__file__).parent
    assert package.is_relative_to(sys.prefix)
    assert not package.is_relative_to(Path(__file__).parents[2])
    assert (package / "py.typed").exists() and (package / "_native.pyi").exists()


def test_it_has_the_engines_version_and_arithmetic():
    assert importlib.metadata.version("math-engine") == math_engine.__version__
    assert "-ffp-contract=off" in math_engine.build_info()


def test_it_works_without_scipy(tmp_path):
    program = ("import sys; sys.modules['scipy'] = None; import math_engine;"
               "print(round(math_engine.solve_ivp(lambda t, y: [2], (0, 3), [1]).y[0, -1]))")
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path) == b"7\n"
