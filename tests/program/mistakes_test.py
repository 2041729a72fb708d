"""Bad files and options, and runs that cannot reach their end."""

import math
import subprocess
import unittest

from solving import BALL, PROGRAM, SPRING, Solving


class Refusals(Solving):
    def test_a_mistake_is_shown_in_its_line(self) -> None:
        text = "\ufeffpar speed=1\r\n\r\nθ' =\tsped\r\n"
        for encoding in ("utf-8", "utf-16-le"):
            done = self.solve(text.encode(encoding), status=2)
            place, line, mark = done.stderr.splitlines()
            self.assertRegex(place, r"model\.ode:3:6: .*sped.*speed")
            self.assertEqual((line, mark, done.stdout), ("    θ' = sped", "         ^", ""))

    def test_a_long_line_is_shown_around_the_mistake(self) -> None:
        done = self.solve("x' = " + "x + " * 10_000 + "\x1b[2J" + " + x" * 10_000, status=2)
        _, line, mark = done.stderr.splitlines()
        self.assertEqual(line[mark.index("^"):][:4], "\ufffd[2J")
        self.assertLess(len(line), 120)
        self.assertNotIn("\x1b", done.stderr)

    def test_a_symplectic_method_names_the_state_that_it_cannot_take(self) -> None:
        for text, words in (
                ("x''=-x\ny''=-y-x'/8", ':2:1: the acceleration of "y" reads the velocity "x\'"'),
                ("x''=-x\nheat'=x^2", ':2:1: "heat" is not of second order')):
            done = self.solve(text, "--method symplectic8 --step 0.1", status=2)
            self.assertIn(words, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_bad_options(self) -> None:
        for options, words in (
                ("--method symplectic6", "--method symplectic6 needs --step"),
                ("--method euler", "there is no method 'euler'"),
                ("--method rk4", "needs --step"),
                ("--step 0.1", "--step is for --method rk4"),
                ("--method rk4 --step 0", "--step takes a positive number"),
                ("--to 1,5", "--to takes a number"),
                ("--to inf", "--to takes a number"),
                ("--from nan", "--from takes a number"),
                ("--from -1e308 --to 1e308", "longer than the largest double"),
                ("--every -1", "--every takes a positive number"),
                ("--every 1e-300", "limit of 1000000000 samples"),
                ("--from 1e17 --to 1.00000000000001e17", "cannot tell samples 0.05 apart"),
                ("--rtol 1", "--rtol takes a number from 0"),
                ("--atol 0", "--atol takes a positive number"),
                ("--max-steps 1.5", "--max-steps takes a whole number"),
                ("--set k", "NAME=VALUE"),
                ("--set k=fast", "--set k takes a number"),
                ("--set kk=1", "--set kk: "),
                ("--set k(0)=1", "k is a parameter"),
                ("--sensitivity speed", "--sensitivity speed: "),
                ("--frobnicate", "--frobnicate")):
            with self.subTest(options=options):
                done = self.solve(BALL, options, status=2)
                self.assertIn(words, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_files_that_cannot_be_read(self) -> None:
        with open(self.directory / "long.ode", "wb") as file:
            file.truncate(17 << 20)
        for name, words in (("absent.ode", "No such file"), (".", "Is a directory"),
                            ("long.ode", "limit of 16 MiB")):
            done = subprocess.run([PROGRAM, "solve", name], cwd=self.directory, text=True,
                                  capture_output=True, check=False)
            self.assertEqual(done.returncode, 2)
            self.assertIn(words, done.stderr)

    def test_a_start_outside_the_domain(self) -> None:
        done = self.solve("par a=1\nx' = 1\nx(0) = sqrt(a)", "--set a=-1", status=2)
        self.assertIn("initial value", done.stderr)


class EarlyEnds(Solving):
    def test_a_pole(self) -> None:
        text = "x' = x^2\nx(0) = 1"
        result = self.json(text, status=1)
        self.near(result["t"], 1, 1e-9)
        self.assertIn("pole", result["error"])
        *earlier, last = self.rows(text, "--every 0.3", status=1)
        self.assertEqual(last, {"t": result["t"], **result["state"]})
        self.assertEqual([row["t"] for row in earlier], [0, 0.3, 0.6, 0.9])
        self.near(earlier[-1]["x"], 10, 1e-9)

    def test_a_rate_that_is_never_finite(self) -> None:
        self.assertEqual(self.rows("x' = ln(x)\nx(0) = -2", status=1), [{"t": 0, "x": -2}])

    def test_names_what_is_not_finite(self) -> None:
        for text, cause in (("x' = -1\nx(0) = 1\nevent low: sqrt(x) + 1", "formula of an event"),
                            ("x' = 1\nglobal 1 x - 1 {x = 1/(t - t)}", "a global must assign"),
                            ("x' = sqrt(1 - t)", "left its formula's domain")):
            self.assertIn(cause, self.json(text, status=1)["error"])

    def test_a_ball_that_bounces_to_rest(self) -> None:
        result = self.json("z'' = -10\nz(0) = 5\nglobal -1 z {z'=-z'/2}", status=1)
        self.near(result["t"], 3, 1e-6)
        self.near(result["events"][1]["t"], 2)
        self.assertIn("closer together", result["error"])

    def test_a_stiff_model_meets_the_limit_on_steps(self) -> None:
        result = self.json("x' = -1e9*(x - cos(t)) - sin(t)\nx(0) = 1",
                           "--method taylor --max-steps 1e4", status=1)
        self.assertRegex(result["error"], "10000 steps.*--max-steps.*stiff.*--method auto or radau")
        self.assertEqual(result["steps"], 10_000)
        self.near(result["state"]["x"], math.cos(result["t"]))

    def test_the_last_step_that_is_allowed_may_finish(self) -> None:
        options = "--method rk4 --step 0.25 --max-steps 4 --to "
        self.assertEqual(self.json(SPRING, options + "1")["t"], 1)
        self.assertEqual(self.json(SPRING + "stop end: t - 0.875", options + "2")["t"], 0.875)
        self.assertEqual(self.json(SPRING, options + "2", status=1)["t"], 1)


if __name__ == "__main__":
    unittest.main()
