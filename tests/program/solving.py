"""Runs `math-engine solve` on a text, in a directory that lasts for one test."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

PROGRAM = os.environ["MATH_ENGINE_PROGRAM"]
BALL = (Path(__file__).parents[2] / "examples/models/batted_ball.ode").read_text(encoding="utf-8")
SPRING = "x'' = -x\nx(0) = 1\n"


class Solving(unittest.TestCase):
    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)

    def command(self, text: str | bytes, options: str = "") -> list[str]:
        model = self.directory / "model.ode"
        model.write_bytes(text.encode() if isinstance(text, str) else text)
        return [PROGRAM, "solve", str(model), *options.split()]

    def solve(self, text: str | bytes, options: str = "",
              status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(self.command(text, options), cwd=self.directory, encoding="utf-8",
                              capture_output=True, timeout=120, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertEqual(done.stderr == "", status == 0, done.stderr)
        return done

    def cells(self, text: str | bytes, options: str = "", status: int = 0) -> list[list[str]]:
        return list(csv.reader(self.solve(text, options, status).stdout.splitlines()))

    def rows(self, text: str, options: str = "", status: int = 0) -> list[dict[str, float]]:
        names, *rows = self.cells(text, options, status)
        return [dict(zip(names, map(float, row), strict=True)) for row in rows]

    def json(self, text: str, options: str = "", status: int = 0) -> Any:
        return json.loads(self.solve(text, options + " --json", status).stdout,
                          parse_constant=self.fail)

    def near(self, value: float, expected: float, within: float = 1e-10) -> None:
        self.assertAlmostEqual(value, expected, delta=within)
