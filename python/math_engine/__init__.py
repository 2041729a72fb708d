"""Solvers for ordinary differential equations, and the engine's queries over NumPy arrays."""

from . import _native, batch, cyclic, motion
from ._certificate import Certificate, Enclosure
from ._dense import OdeSolution
from ._errors import ArgumentError, EngineError, ModelError, SolveError
from ._ivp import OdeResult, solve_ivp
from ._model import Model
from ._native import build_info
from ._solution import Ensemble, Solution

__version__ = _native.version()
__all__ = ["ArgumentError", "Certificate", "Enclosure", "EngineError", "Ensemble", "Model",
           "ModelError", "OdeResult", "OdeSolution", "Solution", "SolveError", "batch",
           "build_info", "cyclic", "motion", "solve_ivp"]
