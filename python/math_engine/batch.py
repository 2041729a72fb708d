"""Fixed steps of many rigid bodies, several at a time in the processor's vector registers.

Vectors have their components on the last axis. The names are those of `math_engine_batch.h`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Reals, common_shape, count, one_of, reals, vectors
from ._errors import ArgumentError, early_end
from ._rows import for_each

__all__ = ["Bodies", "Force", "Projectile", "inertial_step", "step"]
_ZERO = (0.0, 0.0, 0.0)


class Bodies:
    """The states of n bodies. Each attribute is a view with a row for each, and may be written.

    An orientation is a unit quaternion (w, x, y, z). The angular velocity is in the world's frame.
    """

    def __init__(self, position_m: ArrayLike, linear_velocity_mps: ArrayLike = _ZERO,
                 orientation: ArrayLike = (1.0, 0.0, 0.0, 0.0),
                 angular_velocity_radps: ArrayLike = _ZERO) -> None:
        """Each argument has one row for each body, or is one vector for all. They are copied."""
        given = dict(position_m=position_m, linear_velocity_mps=linear_velocity_mps,
                     orientation=orientation, angular_velocity_radps=angular_velocity_radps)
        arrays = {name: vectors(name, value, 4 if name == "orientation" else 3)
                  for name, value in given.items()}
        shape = common_shape({name: array.shape[:-1] for name, array in arrays.items()})
        if len(shape) > 1:
            raise ArgumentError(f"bodies lie along one axis, and these have the shape {shape}")
        self._rows = np.empty((13, shape[0] if shape else 1))
        for name, array in arrays.items():
            getattr(self, name)[:] = array

    @classmethod
    def _of(cls, rows: Reals) -> "Bodies":
        bodies = cls.__new__(cls)
        bodies._rows = rows
        return bodies

    @property
    def position_m(self) -> Reals:
        return self._rows[0:3].T

    @property
    def linear_velocity_mps(self) -> Reals:
        return self._rows[3:6].T

    @property
    def orientation(self) -> Reals:
        return self._rows[6:10].T

    @property
    def angular_velocity_radps(self) -> Reals:
        return self._rows[10:13].T

    def __len__(self) -> int:
        return self._rows.shape[1]

    def __repr__(self) -> str:
        return f"<Bodies: {len(self)}>"


@dataclass(frozen=True, eq=False, kw_only=True)
class Projectile:
    """Gravity, drag, lift and the Magnus force. Each field is for all bodies, or one for each."""

    mass_kg: ArrayLike
    gravity_mps2: ArrayLike = _ZERO
    wind_mps: ArrayLike = _ZERO
    lift_reference_direction: ArrayLike = _ZERO
    fluid_density_kg_per_m3: ArrayLike = 0.0
    reference_area_m2: ArrayLike = 0.0
    characteristic_length_m: ArrayLike = 0.0
    spin_decay_per_second: ArrayLike = 0.0
    drag_coefficient: ArrayLike = 0.0
    lift_coefficient: ArrayLike = 0.0
    magnus_coefficient: ArrayLike = 0.0


Force = Callable[[float, Bodies, slice], tuple[ArrayLike, ArrayLike]]
"""From the time, a block of bodies and their place in the batch, to the linear and the angular
accelerations; in `inertial_step`, to the forces and the torques. Each has a row for each body of
the block, or is one vector for all."""


def step(bodies: Bodies, force: Projectile | Force, step_seconds: float, *, method: str = "rk4",
         steps: int = 1, start_seconds: float = 0.0) -> Bodies:
    """The bodies after so many steps. Those that were given stay as they are.

    `method` is explicit_euler, semi_implicit_euler, velocity_verlet or rk4. If a body fails,
    SolveError is raised with its index.
    """
    _check_types(bodies, force)
    return _advance(bodies, force, None, one_of("method", method, _native.RIGID_METHODS),
                    start_seconds, step_seconds, steps)


def inertial_step(bodies: Bodies, load: Projectile | Force, step_seconds: float, *,
                  inertia_kg_m2: ArrayLike, mass_kg: ArrayLike | None = None, steps: int = 1,
                  start_seconds: float = 0.0) -> Bodies:
    """As `step`, under forces and torques. A free body keeps its energy and angular momentum.

    `inertia_kg_m2` is a symmetric 3 by 3 tensor in the body's frame, for all bodies or for each. A
    function gives the whole force and the torque, in the world's frame, and needs `mass_kg`. A
    Projectile has its own mass.
    """
    _check_types(bodies, load)
    if isinstance(load, Projectile):
        if mass_kg is not None:
            raise ArgumentError("a Projectile has its own mass, so mass_kg must be left out")
        mass_kg = load.mass_kg
    elif mass_kg is None:
        raise ArgumentError("a load that is a function needs mass_kg")
    return _advance(bodies, load, _masses(mass_kg, inertia_kg_m2, len(bodies)),
                    _native.INERTIAL_SPLITTING, start_seconds, step_seconds, steps)


def _check_types(bodies: object, force: object) -> None:
    if not isinstance(bodies, Bodies) or not (isinstance(force, Projectile) or callable(force)):
        raise TypeError("a step takes Bodies, and a Projectile or a function")


def _masses(mass_kg: ArrayLike, inertia_kg_m2: ArrayLike, size: int) -> Reals:
    mass, tensor = reals("mass_kg", mass_kg), reals("inertia_kg_m2", inertia_kg_m2)
    if mass.shape not in ((), (1,), (size,)) or tensor.shape not in ((3, 3), (size, 3, 3)):
        raise ArgumentError(f"mass_kg and the 3 by 3 inertia_kg_m2 must be one for all {size} "
                            f"bodies or one for each; their shapes are {mass.shape} and "
                            f"{tensor.shape}")
    # A tensor that was turned by matrix products is symmetric only to rounding.
    asymmetry = abs(tensor - tensor.swapaxes(-1, -2)).max((-1, -2))
    if (asymmetry > 1e-12 * abs(tensor).max((-1, -2))).any():
        raise ArgumentError("inertia_kg_m2 must be symmetric")
    entries = {name: tensor[..., "xyz".index(name[0]), "xyz".index(name[1])]
               for name in ("xx", "yy", "zz", "xy", "xz", "yz")}
    rows = for_each(_native.mass_properties, (), {}, {"mass_kg": mass, **entries})
    return np.array([np.broadcast_to(row, size) for row in rows])


def _advance(bodies: Bodies, force: Projectile | Force, masses: Reals | None, method: int,
             start_seconds: float, step_seconds: float, steps: int) -> Bodies:
    rows = bodies._rows.copy()
    if len(bodies) > 0:
        status, message, body, time = _native.step_bodies(
            rows, _numbers(force, len(bodies)) if isinstance(force, Projectile) else _blocks(force),
            masses, method, float(start_seconds), float(step_seconds), count("steps", steps, 0))
        if status:
            raise early_end(f"body {body} failed in the step from t = {time}: {message}", status,
                            index=(body,))
    return Bodies._of(rows)


def _numbers(projectile: Projectile, size: int) -> dict[str, Reals]:
    numbers = {}
    for name, given in vars(projectile).items():
        is_vector = name in ("gravity_mps2", "wind_mps", "lift_reference_direction")
        array = vectors(name, given) if is_vector else reals(name, given)[..., None]
        if array.shape[:-1] not in ((), (1,), (size,)):
            raise ArgumentError(f"{name} must be one for all {size} bodies or one for each, and "
                                f"its shape is {np.shape(given)}")
        numbers[name] = np.ascontiguousarray(array.T)
    return numbers


def _blocks(force: Force) -> Callable[[float, Reals, int], Reals]:
    def accelerations(time: float, rows: Reals, first: int) -> Reals:
        size = rows.shape[1]
        result = force(time, Bodies._of(rows), slice(first, first + size))
        if not isinstance(result, tuple | list) or len(result) != 2:
            raise TypeError("a force must return a pair: its linear and its angular part")
        out = np.empty((6, size))
        for name, given, place in zip(("linear", "angular"), result, (out[:3], out[3:])):
            part = vectors(f"the force's {name} part", given)
            if part.shape[:-1] not in ((), (1,), (size,)):
                raise ArgumentError(f"the force's {name} part must be one vector or one for each "
                                    f"of the block's {size} bodies, and its shape is {part.shape}")
            place.T[:] = part
        return out

    return accelerations
