"""Stiff models, by `radau` and by `auto`."""

import math
import unittest
from pathlib import Path

from solving import SPRING, Solving

ROBER = (Path(__file__).parents[2] / "examples/models/rober.ode").read_text(encoding="utf-8")
FADING = "x' = -1e9*exp(-t^2)*(x - cos(t)) - sin(t)\nx(0) = 1\n"


def ring(count: int, speed: float) -> str:
    return "".join(f"u{i}' = {speed}*(u{(i + 1) % count} - u{i})\n" for i in range(count))


class Stiff(Solving):
    def test_rober_ends_at_its_published_state(self) -> None:
        for method in ("auto", "radau"):
            result = self.json(ROBER, f"--method {method} --atol 1e-18")
            self.near(result["state"]["y1"] / 0.2083340149701255e-7, 1)
            self.assertEqual(result["method"], "radau")
            self.assertLess(result["steps"], 1000)
            self.assertEqual(result["implicit_steps"] == result["steps"], method == "radau")

    def test_auto_says_what_it_did(self) -> None:
        plain = self.json(SPRING)
        self.assertEqual((plain["method"], plain["implicit_steps"]), ("taylor", 0))
        returned = self.json(FADING)
        self.assertEqual(returned["method"], "taylor")
        self.assertGreater(returned["implicit_steps"], 0)
        broken_off = self.json(FADING, "--max-steps 30", status=1)
        self.assertEqual(broken_off["method"], "radau")
        self.assertNotIn("stiff", broken_off["error"])

    def test_samples_hold_through_both_changes(self) -> None:
        for row in self.rows(FADING):
            self.near(row["x"], math.cos(row["t"]), 1e-11)

    def test_matrices_past_the_limit(self) -> None:
        self.assertIn("2 GiB", self.solve(ring(6000, 1), "--method radau", status=2).stderr)
        self.near(self.json(ring(6000, 1) + "u0(0) = 1", "--to 1")["state"]["u0"], math.exp(-1))
        stiff = self.json(ring(6000, 1e9) + "u0(0) = 1", "--max-steps 20", status=1)
        self.assertRegex(stiff["error"], "stiff.*2 GiB")


if __name__ == "__main__":
    unittest.main()
