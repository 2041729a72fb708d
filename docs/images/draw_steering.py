"""Draws the pictures of docs/steering.md by flying bodies with the engine's own candidates.

usage: draw_steering.py LIBRARY OUTPUT_DIRECTORY
"""

import ctypes
import math
import struct
import sys
from pathlib import Path
from typing import NamedTuple

from draw_cyclic import FAINT, INK, INPUT, LIMIT, RESULT, Picture, Point

STEP, STEPS_A_POINT, SECONDS = 0.01, 5, 10
DESIRED, ACCELERATION_LIMIT, REACH = 3.0, 20.0, 8
CANDIDATE_INPUT, CANDIDATE_OUTPUT = struct.Struct("4IQ10d2Q"), struct.Struct("4IQ5d2Q")
CONTEXT_SIZE, PC_PRECISION = 128, 2


class Scene(NamedTuple):
    """The target rests at the origin. Positions and velocities in the plane are complex."""

    name: str
    kind: int
    gains: tuple[float, float]
    caption: str
    starts: list[tuple[complex, complex]]


SCENES = [
    Scene("spring", 1, (2, 1.5), "Pulled in or pushed out; nothing stops a drift round the ring.",
          [(-6 + 4j, 0), (0.5 - 0.5j, 0), (6 + 2j, 0.3j)]),
    Scene("avoidance", 2, (3, 3), "Free outside the ring, and pushed away inside it.",
          [(-7, 1.5), (1.2 + 7j, -3j), (6.5 - 2j, -2)]),
    Scene("encirclement", 3, (1, 1.5), "Each circles the way that it was going, if any.",
          [(-6 + 4j, 0), (0.5 - 0.5j, 0), (6 + 2j, 3j)]),
]


def fly(library: ctypes.CDLL, scene: Scene, position: complex, velocity: complex) -> list[complex]:
    context = ctypes.create_string_buffer(CONTEXT_SIZE)
    library.math_engine_context_init(PC_PRECISION, context)
    path = []
    for step in range(round(SECONDS / STEP) + 1):
        if step % STEPS_A_POINT == 0:
            path.append(position)
        given = CANDIDATE_INPUT.pack(
            CANDIDATE_INPUT.size, 1, scene.kind, 1, 1, -position.real, -position.imag, 0,
            -velocity.real, -velocity.imag, 0, *scene.gains, DESIRED, ACCELERATION_LIMIT, 0, 0)
        output = ctypes.create_string_buffer(
            struct.pack("2I", CANDIDATE_OUTPUT.size, 1), CANDIDATE_OUTPUT.size)
        if library.math_engine_motion_candidate_evaluate_f64(given, context, output) != 0:
            sys.exit(f"draw_steering.py: {scene.name} failed")
        velocity += STEP * complex(*CANDIDATE_OUTPUT.unpack(output.raw)[5:7])
        position += STEP * velocity
        if abs(position) > REACH:
            break
    return path


def on_map(position: complex) -> Point:
    return 200 + 20 * position.real, 205 - 20 * position.imag


def on_graph(seconds: float, distance: float) -> Point:
    return 460 + 290 * seconds / SECONDS, 335 - 265 * distance / REACH


def draw(library: ctypes.CDLL, scene: Scene) -> Picture:
    picture = Picture(f"{scene.name.capitalize()}: k1 = {scene.gains[0]}, k2 = {scene.gains[1]}, "
                      f"d0 = {DESIRED:g} m; each body starts at its open circle")
    turns = [math.tau * i / 72 for i in range(73)]
    picture.line([on_map(DESIRED * complex(math.cos(t), math.sin(t))) for t in turns], FAINT, 8)
    picture.dot(on_map(0), INK, 4)
    picture.text(on_map(-0.6 + 0.7j), "target")
    picture.text((200, 378), scene.caption)

    for seconds in range(0, SECONDS + 1, 2):
        picture.line([on_graph(seconds, 0), on_graph(seconds, REACH)], FAINT)
        picture.text((on_graph(seconds, 0)[0], 352), str(seconds))
    for distance, label, width in ((0, "0", 1), (DESIRED, "d0", 8), (REACH, str(REACH), 1)):
        picture.line([on_graph(0, distance), on_graph(SECONDS, distance)], FAINT, width)
        picture.text((440, on_graph(0, distance)[1]), label)
    picture.text((605, 378), "time (s)")
    picture.text((460, 52), "distance (m)")

    for colour, start in zip((INPUT, RESULT, LIMIT), scene.starts):
        path = fly(library, scene, *start)
        picture.line([on_map(position) for position in path], colour, 2)
        picture.dot(on_map(path[0]), colour, 4, filled=False)
        picture.dot(on_map(path[-1]), colour, 4)
        picture.line([on_graph(i * STEPS_A_POINT * STEP, abs(position))
                      for i, position in enumerate(path)], colour, 2)
    return picture


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    library = ctypes.CDLL(sys.argv[1])
    for scene in SCENES:
        path = Path(sys.argv[2]) / f"steering_{scene.name}.svg"
        path.write_text(draw(library, scene).svg(), encoding="utf-8")


if __name__ == "__main__":
    main()
