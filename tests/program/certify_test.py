"""--certify, against exact values. Every comparison is in rational numbers."""

import json
import math
import subprocess
import unittest
from decimal import Decimal, getcontext
from fractions import Fraction
from typing import Any

from solving import BALL, SPRING, Solving

getcontext().prec = 60
DECAY = "par k=0.1\nx' = -k*x\nx(0) = 0.3\naux third = x/3\n"
DROP = "z'' = -9.81\nz(0) = 5\nx' = 1\nevent half: z - 2.5\nstop floor: z falling\n"


class Certify(Solving):
    def holds(self, value: str, radius: str, exact: Decimal | Fraction, most: float) -> None:
        """Each number is taken both as the decimal that is printed and as its double.

        `most` is for the double. The printed digits may be half an ulp further off.
        """
        error = max(abs(read - Fraction(exact))
                    for read in (Fraction(value), Fraction(float(value))))
        self.assertLessEqual(error, min(Fraction(radius), Fraction(float(radius))))
        self.assertLessEqual(float(radius), most + 0.51 * math.ulp(float(value)))

    def certified(self, text: str, options: str = "", status: int = 0) -> Any:
        """With each number as it is printed."""
        return json.loads(self.solve(text, options + " --certify --json", status).stdout,
                          parse_float=str)

    def test_every_cell_of_a_table_in_both_directions(self) -> None:
        for sign in (1, -1):
            names, *rows = self.cells(DECAY, f"--certify --to {sign * 30.05} --every 0.1")
            self.assertEqual(names, ["t", "x", "third", "radius(t)", "radius(x)", "radius(third)"])
            times = [sign * Decimal(i) / 10 for i in (*range(301), Decimal("300.5"))]
            for time, row in zip(times, rows, strict=True):
                x = Decimal("0.3") * (-time / 10).exp()
                for column, exact in enumerate((time, x, x / 3)):
                    self.holds(row[column], row[3 + column], exact, 2e-16 * float(abs(exact)))

    def test_options_are_exact_decimals(self) -> None:
        # The nearest doubles of these would give results that are many radii away.
        result = self.certified(DECAY, "--set k=-0.7 --set x=1.1 --from 1000.1 --to 1700.3")
        exact = Decimal("1.1") * Decimal("490.14").exp()
        self.holds(result["state"]["x"], result["radius"]["x"], exact, 2e-16 * float(exact))
        self.holds(result["outputs"]["third"], result["output_radius"]["third"], exact / 3, 1e198)
        self.holds(result["t"], result["t_radius"], Decimal("1700.3"), 2e-13)
        result = self.certified("x' = 1\n@ total=0.2", "--from 1000.1")
        self.holds(result["state"]["x"], result["radius"]["x"], Decimal("0.2"), 2e-17)

    def test_an_uncertain_setting_is_covered_to_its_ends(self) -> None:
        for mark in ("+-", "±"):
            result = self.certified(DECAY, f"--set x=1{mark}1e-9 --to 10")
            for start in ("0.999999999", "1.000000001"):
                self.holds(result["state"]["x"], result["radius"]["x"],
                           Decimal(start) * Decimal(-1).exp(), 4e-10)
        self.assertEqual(self.json(DECAY, "--set x=1+-1e-9"), self.json(DECAY, "--set x=1"))

    def test_events_have_radii(self) -> None:
        result = self.certified(DROP)
        half, floor = result["events"]
        self.assertEqual((half["name"], floor["name"]), ("half", "floor"))
        for row, fall in ((half, 5), (floor, 10), (result, 10)):
            time = (fall / Decimal("9.81")).sqrt()
            self.holds(row["t"], row["t_radius"], time, 2e-16)
            self.holds(row["state"]["z'"], row["radius"]["z'"], -Decimal("9.81") * time, 2e-15)
        self.assertEqual([row[0] for row in self.cells(DROP, "--certify --every 0.5")[1:]],
                         ["0", "0.5", "1", result["t"]])

    def test_the_batted_ball(self) -> None:
        result = self.json(BALL, "--certify --plot chart.svg")
        self.near(result["t"], 4.3315646184, 5e-11)
        self.assertTrue(1e-9 < result["radius"]["x"] < 3e-9, result)
        self.assertIn("x'", (self.directory / "chart.svg").read_text())

    def test_an_output_that_cannot_be_enclosed_has_no_value(self) -> None:
        self.assertEqual(self.cells("x' = 0\naux bad = 1/x", "--certify --to 0")[1:],
                         [["0", "0", "nan", "0", "0", "inf"]])

    def test_an_early_end_gives_the_last_row_that_was_certified(self) -> None:
        for text, options, cause, before in (
                ("x' = x^2\nx(0) = 1", "", "singularity|blown up", 1),
                ("x' = 1\nevent touch: (x - 1)^2", "", "undecided", 1),
                ("x' = 1\nglobal 1 x - 1.5 {x=0}", "", "global", 1.5),
                (SPRING, "--max-steps 3", "--max-steps", 20)):
            with self.subTest(text=text):
                result = self.json(text, options + " --certify", status=1)
                self.assertRegex(result["error"], cause)
                self.assertTrue(0 < result["t"] <= before, result)
                self.assertIn("x", result["radius"])
                times = [row["t"] for row in self.rows(text, options + " --certify", status=1)]
                self.assertEqual(times, sorted(set(times)))
                self.assertEqual(times[-1], result["t"])

    def test_refusals(self) -> None:
        for text, options, words in (("x' = asin(x)", "", "asin"),
                                     (SPRING, "--method dop853", "--method dop853"),
                                     (SPRING, "--rtol 1e-6", "--rtol"),
                                     (SPRING, "--step 1", "--step"),
                                     (SPRING, "--sensitivity x", "--sensitivity"),
                                     (SPRING, "--every 1e-30", "limit"),
                                     (SPRING, "--set x=1+--1", "radius")):
            done = self.solve(text, options + " --certify", status=2)
            self.assertIn(words, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_a_full_disk_is_no_success(self) -> None:
        with open("/dev/full", "wb") as full:
            done = subprocess.run(self.command(SPRING, "--certify --to 1e5"), stdout=full,
                                  text=True, stderr=subprocess.PIPE, timeout=60, check=False)
        self.assertEqual(done.returncode, 2)
        self.assertIn("No space left", done.stderr)


if __name__ == "__main__":
    unittest.main()
