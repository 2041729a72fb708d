"""The motion queries. Each result has an `error_bound` that covers its rounding errors.

A vector has its three components on the last axis, and all arguments broadcast together. The names
are those of `math_engine_motion.h`, which has the formulas. `mode` is "game_fast", "pc_precision"
or "full". An element that the engine refuses raises ArgumentError, with its index.
"""

import enum
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Reals, one_of
from ._rows import for_each

__all__ = ["AerodynamicLoad", "DragScale", "Flag", "Motion", "SpinDecay", "Steering",
           "aerodynamic_load", "legacy_spin_drag_scale", "linear", "relative", "spin_decay",
           "steer"]
_ZERO = (0.0, 0.0, 0.0)


class Flag(enum.IntFlag):
    """The bits of a result's `flags`."""

    VALID = _native.FLAGS["VALID"]
    APPROXIMATE = _native.FLAGS["APPROXIMATE"]
    UNCERTAIN = _native.FLAGS["UNCERTAIN"]
    CLAMPED = _native.FLAGS["CLAMPED"]
    DEGENERATE = _native.FLAGS["DEGENERATE"]


@dataclass(frozen=True, eq=False)
class Motion:
    position_m: Reals
    linear_velocity_mps: Reals
    linear_acceleration_mps2: Reals
    error_bound: Reals
    flags: NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class AerodynamicLoad:
    """The bound covers all but the residual, which is the lift and Magnus force along the flow."""

    force_n: Reals
    acceleration_mps2: Reals
    magnus_force_n: Reals
    drag_n: Reals
    lift_n: Reals
    residual_n: Reals
    error_bound: Reals
    flags: NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class SpinDecay:
    angular_velocity_radps: Reals
    fraction_left: Reals
    error_bound: Reals
    flags: NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class DragScale:
    """The residual is what the clamp added."""

    scale: Reals
    residual: Reals
    error_bound: Reals
    flags: NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Steering:
    """The score is how far the distance is from what the law wants. The bound leaves it out."""

    acceleration_mps2: Reals
    score: Reals
    error_bound: Reals
    flags: NDArray[np.uint32]


def _query(function: Callable[..., Any], mode: str, vectors: Mapping[str, ArrayLike],
           numbers: Mapping[str, ArrayLike], vector_results: int, *settings: int) -> list[Any]:
    *results, flags = for_each(function, (one_of("mode", mode, _native.MODES), *settings), vectors,
                               numbers, vector_results)
    return [*results, flags.astype(np.uint32)]


def linear(position_m: ArrayLike, linear_velocity_mps: ArrayLike,
           linear_acceleration_mps2: ArrayLike, local_interval_seconds: ArrayLike, *,
           mode: str = "pc_precision") -> Motion:
    """Moves bodies under their constant accelerations."""
    return Motion(*_query(
        _native.linear, mode,
        dict(position_m=position_m, linear_velocity_mps=linear_velocity_mps,
             linear_acceleration_mps2=linear_acceleration_mps2),
        dict(local_interval_seconds=local_interval_seconds), 3))


def relative(position_m: ArrayLike, linear_velocity_mps: ArrayLike,
             linear_acceleration_mps2: ArrayLike, reference_position_m: ArrayLike,
             reference_velocity_mps: ArrayLike, reference_acceleration_mps2: ArrayLike,
             local_interval_seconds: ArrayLike, *, mode: str = "pc_precision") -> Motion:
    """The motion of bodies less that of their references, after an interval."""
    return Motion(*_query(
        _native.relative, mode,
        dict(position_m=position_m, linear_velocity_mps=linear_velocity_mps,
             linear_acceleration_mps2=linear_acceleration_mps2,
             reference_position_m=reference_position_m,
             reference_velocity_mps=reference_velocity_mps,
             reference_acceleration_mps2=reference_acceleration_mps2),
        dict(local_interval_seconds=local_interval_seconds), 3))


def aerodynamic_load(relative_flow_velocity_mps: ArrayLike, *, fluid_density_kg_per_m3: ArrayLike,
                     reference_area_m2: ArrayLike, characteristic_length_m: ArrayLike,
                     mass_kg: ArrayLike, drag_coefficient: ArrayLike = 0.0,
                     lift_coefficient: ArrayLike = 0.0, magnus_coefficient: ArrayLike = 0.0,
                     spin_radps: ArrayLike = _ZERO, lift_reference_direction: ArrayLike = _ZERO,
                     mode: str = "pc_precision") -> AerodynamicLoad:
    """Drag, lift and the Magnus force. The velocity is the body's less the wind's."""
    return AerodynamicLoad(*_query(
        _native.aerodynamic_load, mode,
        dict(relative_flow_velocity_mps=relative_flow_velocity_mps, spin_radps=spin_radps,
             lift_reference_direction=lift_reference_direction),
        dict(fluid_density_kg_per_m3=fluid_density_kg_per_m3, reference_area_m2=reference_area_m2,
             characteristic_length_m=characteristic_length_m, mass_kg=mass_kg,
             drag_coefficient=drag_coefficient, lift_coefficient=lift_coefficient,
             magnus_coefficient=magnus_coefficient), 3))


def spin_decay(angular_velocity_radps: ArrayLike, decay_rate_per_second: ArrayLike,
               local_interval_seconds: ArrayLike, *, mode: str = "pc_precision") -> SpinDecay:
    """Slows spins by the factor exp(-rate * interval)."""
    return SpinDecay(*_query(
        _native.spin_decay, mode, dict(angular_velocity_radps=angular_velocity_radps),
        dict(decay_rate_per_second=decay_rate_per_second,
             local_interval_seconds=local_interval_seconds), 1))


def legacy_spin_drag_scale(spin_radps: ArrayLike, velocity_mps: ArrayLike, *,
                           max_effective_spin_radps: ArrayLike, max_reduction: ArrayLike,
                           max_penalty: ArrayLike, minimum_scale: ArrayLike,
                           maximum_scale: ArrayLike, mode: str = "pc_precision") -> DragScale:
    """A tuning curve that scales drag by how spin lines up with velocity."""
    return DragScale(*_query(
        _native.legacy_spin_drag_scale, mode,
        dict(spin_radps=spin_radps, velocity_mps=velocity_mps),
        dict(max_effective_spin_radps=max_effective_spin_radps, max_reduction=max_reduction,
             max_penalty=max_penalty, minimum_scale=minimum_scale, maximum_scale=maximum_scale), 0))


def steer(kind: str, relative_position_m: ArrayLike, relative_velocity_mps: ArrayLike, *,
          primary_gain: ArrayLike, secondary_gain: ArrayLike, desired_distance_m: ArrayLike,
          acceleration_limit_mps2: ArrayLike, mode: str = "pc_precision") -> Steering:
    """The acceleration by the law "spring", "avoidance" or "encirclement".

    The position and the velocity are the target's less the steered body's.
    """
    return Steering(*_query(
        _native.steer, mode,
        dict(relative_position_m=relative_position_m, relative_velocity_mps=relative_velocity_mps),
        dict(primary_gain=primary_gain, secondary_gain=secondary_gain,
             desired_distance_m=desired_distance_m,
             acceleration_limit_mps2=acceleration_limit_mps2), 1,
        one_of("kind", kind, _native.LAWS)))
