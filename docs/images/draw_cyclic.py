"""Draws the pictures of docs/cyclic.md from the engine's own results.

usage: draw_cyclic.py LIBRARY OUTPUT_DIRECTORY
"""

import ctypes
import math
import sys
from collections.abc import Callable
from pathlib import Path

Point = tuple[float, float]
INPUT, RESULT, LIMIT, FAINT, INK = "#0072b2", "#d55e00", "#007a5a", "#c8ccd0", "#24292f"
INNER, OUTER = 72.0, 118.0
NUDGE = 1e-6


def on_dial(degrees: float, radius: float) -> Point:
    angle = math.radians(degrees)
    return 190 + radius * math.sin(angle), 205 - radius * math.cos(angle)


class Picture:
    """A compass dial on the left, and a graph of the same function on the right."""

    def __init__(self, title: str) -> None:
        self.parts = [f"<title>{title}</title>", '<rect width="780" height="400" fill="#fff"/>']
        self.text((390, 22), title, size=16)

    def text(self, at: Point, words: str, colour: str = INK, size: int = 13) -> None:
        self.parts.append(f'<text x="{at[0]:.1f}" y="{at[1] + 4:.1f}" fill="{colour}" '
                          f'font-size="{size}">{words}</text>')

    def line(self, points: list[Point], colour: str, width: float = 1) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        self.parts.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>')

    def dot(self, at: Point, colour: str, radius: float = 5, filled: bool = True) -> None:
        self.parts.append(f'<circle cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="{radius}" '
                          f'fill="{colour if filled else "#fff"}" stroke="{colour}"/>')

    def arc(self, start: int, end: int, radius: float, colour: str, width: float = 6) -> None:
        self.line([on_dial(at, radius) for at in range(start, end + 1, 5)], colour, width)

    def mark(self, degrees: float, words: str, colour: str, inner: bool = False) -> None:
        self.dot(on_dial(degrees, INNER if inner else OUTER), colour)
        sideways = abs(math.sin(math.radians(degrees))) * len(words) * 3.2
        radius = INNER - 15 - sideways if inner else OUTER + 16 + sideways
        self.text(on_dial(degrees, radius), words, colour)

    def dial(self, caption: str) -> None:
        self.arc(0, 360, OUTER, FAINT, 2)
        self.line([on_dial(0, OUTER - 7), on_dial(0, OUTER + 7)], INK, 2)
        self.text((190, 378), caption)

    def spokes(self, function: Callable[[float], float]) -> None:
        """Joins evenly spaced values on an inner ring to their results on the dial."""
        self.arc(0, 360, INNER, FAINT, 2)
        for value in range(0, 360, 15):
            ends = [on_dial(value, INNER), on_dial(function(value), OUTER)]
            self.line(ends, "#8c959f")
            self.dot(ends[0], INPUT, 2)
            self.dot(ends[1], RESULT, 2)

    def graph(self, function: Callable[[float], float], argument: str, xs: list[int],
              ys: list[int]) -> None:
        """Ticks at xs and ys. The function must be straight between ticks, but for jumps."""
        def place(x: float, y: float) -> Point:
            return (460 + 290 * (x - xs[0]) / (xs[-1] - xs[0]),
                    335 - 265 * (y - ys[0]) / (ys[-1] - ys[0]))

        for x in xs:
            self.line([place(x, ys[0]), place(x, ys[-1])], FAINT)
            self.text((place(x, 0)[0], 352), str(x))
        for y in ys:
            self.line([place(xs[0], y), place(xs[-1], y)], FAINT)
            self.text((436, place(0, y)[1]), str(y))
        self.text((605, 378), argument, INPUT)
        self.text((436, 50), "result", RESULT)
        taken = []
        run = [place(xs[0], function(xs[0] + NUDGE))]
        for x in range(xs[0] + 1, xs[-1] + 1):
            before, after = function(x - NUDGE), function(min(x + NUDGE, xs[-1]))
            jumps = abs(after - before) > 1
            if jumps or x in xs:
                run.append(place(x, before))
            if jumps or x == xs[-1]:
                self.line(run, RESULT, 2.5)
                run = [place(x, after)]
            if jumps:
                self.dot(place(x, before), RESULT, 4, filled=False)
                self.dot(place(x, after), RESULT, 4, filled=False)
                taken.append(place(x, function(x)))
        for point in taken:
            self.dot(point, RESULT, 4)

    def svg(self) -> str:
        return ('<svg xmlns="http://www.w3.org/2000/svg" width="780" height="400" '
                'viewBox="0 0 780 400" font-family="sans-serif" text-anchor="middle">\n'
                + "\n".join(self.parts) + "\n</svg>\n")


def draw(library: ctypes.CDLL) -> dict[str, Picture]:
    def call(name: str, *arguments: float) -> float:
        result = ctypes.c_double()
        doubles = [ctypes.c_double(x) for x in (*arguments, 0, 360)]
        if library[f"math_engine_cyclic_{name}_f64"](*doubles, ctypes.byref(result)) != 0:
            sys.exit(f"draw_cyclic.py: {name}{arguments} failed")
        return result.value

    pictures: dict[str, Picture] = {}
    quarters = [0, 90, 180, 270, 360]

    def start(name: str, arguments: str, caption: str) -> Picture:
        pictures[name] = Picture(f"{name}({arguments}) in the world [0, 360]")
        pictures[name].dial(caption)
        return pictures[name]

    for name, caption in (("bound", "The seam keeps both of its names."),
                          ("wrap", "The seam has one name.")):
        picture = start(name, "value", caption)
        for value in (720, 400, -130):
            picture.mark(value, f"{value} → {call(name, value):g}", RESULT)
        picture.graph(lambda x: call(name, x), "value", [-360, 0, 360, 720], quarters)

    picture = start("difference", "from = 300, to", "The shorter way, across the seam if need be.")
    picture.arc(300, 400, OUTER, RESULT)
    picture.mark(300, "from 300", INPUT)
    picture.mark(40, "to 40", INPUT)
    picture.text(on_dial(350, OUTER - 24), f"{call('difference', 300, 40):+g}", RESULT)
    picture.graph(lambda x: call("difference", 300, x), "to", [0, 120, 300, 360],
                  [-180, -90, 0, 90, 180])

    picture = start("midpoint", "from = 300, to", "Halfway along the forward (clockwise) arc.")
    picture.arc(300, 520, OUTER, INPUT)
    picture.mark(300, "from 300", INPUT)
    picture.mark(160, "to 160", INPUT)
    picture.mark(call("midpoint", 300, 160), f"{call('midpoint', 300, 160):g}", RESULT)
    picture.graph(lambda x: call("midpoint", 300, x), "to", [0, 60, 160, 300, 360],
                  [0, 50, 120, 300, 360])

    picture = start("map", "value, to_in = 60, to_out = 120",
                    "Values (inner ring) are pushed out of the green gap.")
    picture.arc(60, 120, OUTER, LIMIT)
    picture.spokes(lambda x: call("map", x, 60, 120))
    picture.mark(60, "to_in", LIMIT)
    picture.mark(120, "to_out", LIMIT)
    picture.text(on_dial(90, OUTER + 24), "gap", LIMIT)
    picture.mark(90, "90", INPUT, inner=True)
    picture.mark(270, "270", INPUT, inner=True)
    picture.graph(lambda x: call("map", x, 60, 120), "value", quarters, [0, 60, 120, 270, 360])

    picture = start("nearest_limit", "value, to_in = 60, to_out = 180",
                    "Each limit takes the half circle on its side.")
    for colour, half, limit, words in ((LIMIT, -60, 60, "to_in"), (RESULT, 120, 180, "to_out")):
        picture.arc(half, half + 180, OUTER, colour)
        picture.mark(limit, f"{words} {limit}", colour)
    picture.line([on_dial(120, OUTER), on_dial(300, OUTER)], FAINT)
    for tie in (120, 300):
        picture.mark(tie, f"tie {tie}", INK)
    picture.graph(lambda x: call("nearest_limit", x, 60, 180), "value", [0, 120, 300, 360],
                  [0, 60, 180, 360])

    picture = start("remap", "value, 90, 270, 150, 210",
                    "The blue arc goes onto the green one; the rest follows.")
    picture.spokes(lambda x: call("remap", x, 90, 270, 150, 210))
    picture.arc(90, 270, INNER, INPUT)
    picture.arc(150, 210, OUTER, LIMIT)
    for source, target in ((90, 150), (270, 210)):
        picture.mark(source, str(source), INPUT, inner=True)
        picture.mark(target, str(target), LIMIT)
    picture.graph(lambda x: call("remap", x, 90, 270, 150, 210), "value", quarters,
                  [0, 150, 210, 360])
    return pictures


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    for name, picture in draw(ctypes.CDLL(sys.argv[1])).items():
        (Path(sys.argv[2]) / f"cyclic_{name}.svg").write_text(picture.svg(), encoding="utf-8")


if __name__ == "__main__":
    main()
