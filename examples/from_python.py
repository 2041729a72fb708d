"""The engine from Python through ctypes: a spin's decay, with a bound on its rounding error.

usage: from_python.py [LIBRARY]
"""

import ctypes
import sys
from ctypes import POINTER, c_char_p, c_double, c_int32, c_uint32, c_uint64, c_void_p
from decimal import Decimal, getcontext

MODE_FULL = 3
FRAME = 1
Vec3 = c_double * 3


class Context(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32), ("struct_version", c_uint32),
        ("mode", c_uint32), ("reserved0", c_uint32),
        ("absolute_tolerance", c_double), ("relative_tolerance", c_double),
        ("unit_tolerance", c_double), ("zero_tolerance", c_double),
        ("maximum_step_seconds", c_double), ("max_evaluations", c_uint64),
        ("cancel", c_void_p), ("cancel_user_data", c_void_p), ("reserved", c_uint64 * 6),
    ]


class ModelResult(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32), ("struct_version", c_uint32), ("flags", c_uint32),
        ("model_id", c_uint32), ("model_version", c_uint32), ("quality", c_uint32),
        ("reserved0", c_uint32), ("reserved1", c_uint32), ("frame_id", c_uint64),
        ("vector_value", Vec3), ("secondary_vector", Vec3), ("tertiary_vector", Vec3),
        ("scalar_value", c_double), ("secondary_value", c_double),
        ("residual", c_double), ("error_bound", c_double), ("reserved", c_uint64 * 2),
    ]


class EngineError(Exception):
    """A call returned a status other than OK."""


def load(path: str) -> ctypes.CDLL:
    engine = ctypes.CDLL(path)
    engine.math_engine_last_error_message.restype = c_char_p

    def check(status: int, *_: object) -> int:
        if status != 0:
            raise EngineError(engine.math_engine_last_error_message().decode())
        return status

    for name, arguments in (
        ("math_engine_context_init", [c_uint32, POINTER(Context)]),
        ("math_engine_motion_model_result_f64_init", [POINTER(ModelResult)]),
        ("math_engine_motion_spin_decay_f64",
         [POINTER(Vec3), c_double, c_double, c_uint64, POINTER(Context), POINTER(ModelResult)]),
    ):
        function = getattr(engine, name)
        function.argtypes, function.restype, function.errcheck = arguments, c_int32, check
    return engine


def main() -> int:
    engine = load(sys.argv[1] if len(sys.argv) > 1 else "libmath_engine.so.1")
    context, result = Context(), ModelResult()
    engine.math_engine_context_init(MODE_FULL, context)
    engine.math_engine_motion_model_result_f64_init(result)

    engine.math_engine_motion_spin_decay_f64(Vec3(0, 0, 100), 0.25, 3, FRAME, context, result)
    spin = result.vector_value[2]
    getcontext().prec = 60  # The bound is so tight that 28 digits cannot tell it from the error.
    error = abs(Decimal(spin) - 100 * Decimal("-0.75").exp())
    print(f"spin after 3 s: {spin} rad/s; error {error:.1e}, bound {result.error_bound:.1e}")

    try:
        engine.math_engine_motion_spin_decay_f64(Vec3(0, 0, 100), -1, 3, FRAME, context, result)
    except EngineError as refusal:
        print(f"a negative rate is refused: {refusal}")
    return 0 if error <= result.error_bound else 1


if __name__ == "__main__":
    sys.exit(main())
