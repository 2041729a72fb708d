"""What a run prints, against closed forms."""

import math
import subprocess
import unittest

from solving import BALL, PROGRAM, SPRING, Solving

DECAY = "par k=0.5\nx' = -k*x\nx(0) = 3\naux twice = 2*x\n"
DROP = "par g=10\nz'' = -g\nz(0) = 5\nx' = 3\nstop floor: z falling\n"


class Results(Solving):
    def test_the_batted_ball_is_right_to_the_digits_of_its_specification(self) -> None:
        result = self.json(BALL, "--sensitivity k")
        for run in (result, self.json(BALL)):
            apex, landing = run["events"]
            self.assertEqual((apex["name"], landing["name"]), ("apex", "landing"))
            self.assertEqual((landing["t"], landing["state"]), (run["t"], run["state"]))
            self.assertEqual(f"{run['t']:.10f} {apex['t']:.10f} {apex['state']['x']:.10f}",
                             "4.3315646184 2.0018742733 63.8364591013")
            self.assertEqual("{x:.9f} {x':.10f}".format(**run["state"]),
                             "115.009573624 18.2335120867")
            self.assertGreater(run["evaluations"], 0)
            self.assertNotIn("error", run)
        self.near(result["sensitivity"]["k"]["x"], -7373.06, 0.005)

    def test_the_example_in_the_help_is_that_ball(self) -> None:
        for command in ([PROGRAM, "--help"], [PROGRAM, "solve", "--help"]):
            model = subprocess.check_output(command, text=True).split("ball.ode,")[1]
            self.near(self.json(model.split("and run")[0])["t"], 4.3315646184)

    def test_every_method_in_both_directions(self) -> None:
        for method in ("auto", "dp54", "dop853", "taylor", "radau", "RK4 --step 0.001",
                       "symplectic4 --step 0.007", "symplectic6 --step 0.07",
                       "symplectic8 --step 0.4"):
            for end in (3, -3):
                with self.subTest(method=method, end=end):
                    rows = self.rows(SPRING, f"--method {method} --to {end} --every 0.5")
                    self.assertEqual([row["t"] for row in rows], [end * i / 6 for i in range(7)])
                    for row in rows:
                        self.near(row["x"], math.cos(row["t"]))
                        self.near(row["x'"], -math.sin(row["t"]))

    def test_rk4_takes_the_step_that_it_is_given(self) -> None:
        result = self.json("x' = x\nx(0) = 1", "--method rk4 --step 1 --to 2")
        self.near(result["state"]["x"], (1 + 1 + 1 / 2 + 1 / 6 + 1 / 24) ** 2, 1e-14)
        self.assertEqual((result["method"], result["steps"]), ("rk4", 2))

    def test_a_symplectic_method_has_its_order(self) -> None:
        for order in (4, 6, 8):
            long, short = (
                self.json(SPRING, f"--method symplectic{order} --step {step} --to 30")["state"]["x"]
                - math.cos(30) for step in (1, 0.5))
            self.assertGreater(math.log2(abs(long / short)), order - 0.5)

    def test_a_long_table_does_not_change_the_steps_of_a_symplectic_method(self) -> None:
        options = "--method symplectic4 --step 1 --to 20000"
        last = self.solve(SPRING, options + " --every 0.1").stdout.splitlines()[-1]
        self.near(float(last.split(",")[1]), self.json(SPRING, options)["state"]["x"], 1e-11)

    def test_each_tolerance_sets_the_cost(self) -> None:
        costs = [self.json(SPRING, f"--method dp54 {option}")["evaluations"]
                 for option in ("", "--rtol 1e-6", "--atol 1e-6")]
        self.assertGreater(costs[0], 4 * max(costs[1:]))

    def test_times_are_decimals_and_the_last_is_the_end(self) -> None:
        for text, options, times in (
                ("", "--to 0.22", "0 0.05 0.1 0.15 0.2 0.22"),
                ("@ t0=0.1, total=0.2, dt=0.1", "", "0.1 0.2 0.3"),
                ("@ total=0.3, dt=-0.1", "", "0 -0.1 -0.2 -0.3"),
                ("@ total=0.7", "--from -.3 --every 0.3", "-0.3 0 0.3 0.4"),
                ("", "--from 2 --to 2", "2"),
                ("", "--to 0.30000000000000004 --every 0.1", "0 0.1 0.2 0.30000000000000004"),
                ("", "--to 1e-29 --every 5e-30", "0 5e-30 1e-29"),
                ("", "--to 1 --every 1e300", "0 1")):
            with self.subTest(text=text, options=options):
                self.assertEqual([row[0] for row in self.cells(SPRING + text, options)[1:]],
                                 times.split())

    def test_the_table_and_the_json_hold_the_same_doubles(self) -> None:
        result = self.json(DECAY)
        self.assertEqual(self.rows(DECAY)[-1], {"t": 20, **result["state"], **result["outputs"]})
        for value in (0.1 + 0.2, 5e-324, -1.7976931348623157e308, 1.0000000000000002):
            self.assertEqual(self.rows("x' = 0", f"--set x={value!r} --to 0")[0]["x"], value)

    def test_settings(self) -> None:
        for options in ("--set k=2 --set x=7", "--set k=1 --set K=+2 --set X(0)=7"):
            last = self.rows(DECAY, options + " --to 1")[-1]
            self.near(last["x"], 7 * math.exp(-2))
            self.assertEqual(last["twice"], 2 * last["x"])
        self.near(self.json(SPRING, "--set x'(0)=2 --set x=0")["state"]["x"], 2 * math.sin(20))
        self.near(self.json("par g=1, G=1\nx' = G - g", "--set G=3 --to 1")["state"]["x"], 2)

    def test_sensitivities_in_the_table(self) -> None:
        rows = self.rows(DECAY, "--sensitivity k --sensitivity x(0) --sensitivity K --to 2")
        self.assertEqual(list(rows[0]), ["t", "x", "twice", "dx/dk", "dx/dx(0)"])
        for row in rows:
            self.near(row["dx/dk"], -3 * row["t"] * math.exp(-row["t"] / 2))
            self.near(row["dx/dx(0)"], math.exp(-row["t"] / 2))

    def test_a_stop_shifts_with_the_parameter(self) -> None:
        # It lands at t = sqrt(2 z(0) / g) = 1, which is also a sample's time.
        by = self.json(DROP, "--sensitivity g --sensitivity z")["sensitivity"]
        self.near(by["g"]["x"], -3 / 20)
        self.near(by["z"]["x"], 3 / 10)
        *earlier, last = self.rows(DROP, "--sensitivity g --every 0.5 --to 1e300")
        self.assertEqual([row["t"] for row in earlier], [0, 0.5])
        self.near(last["t"], 1)
        self.near(last["dx/dg"], -3 / 20)

    def test_the_stop_is_the_last_event_of_a_tie(self) -> None:
        events = self.json(DROP + "event touch: z")["events"]
        self.assertEqual([event["name"] for event in events], ["touch", "floor"])

    def test_many_events_are_all_listed(self) -> None:
        events = self.json("x' = 1\nglobal 1 x - 1 {x=0}", "--to 1000.5")["events"]
        self.assertEqual(len(events), 1000)
        for count, event in enumerate(events, 1):
            self.assertEqual(event["name"], "global")
            self.near(event["t"], count, 1e-9)
            self.near(event["state"]["x"], 1)

    def test_an_output_outside_its_domain_hides_nothing(self) -> None:
        text = "x' = 1\nx(0) = -1\naux root = sqrt(x)"
        self.assertEqual(self.cells(text, "--to 0")[1], ["0", "-1", "nan"])
        self.assertEqual(self.json(text, "--to 0")["outputs"], {"root": None})

    def test_names_stay_text(self) -> None:
        text = "θ' = 0\naux a,b = 1\naux -2+3 = 2\naux <b>;c = 3"
        self.assertEqual(self.cells(text)[0], ["t", "θ", "a,b", "'-2+3", "<b>;c"])
        self.assertEqual(self.json(text)["outputs"], {"a,b": 1, "-2+3": 2, "<b>;c": 3})

    def test_files_from_windows(self) -> None:
        text = "# Période\r\npar é=2 ± 0.1\r\nx’ = –é*x\r\nx(0) = 1\r\n"
        clean = self.cells("par é=2\nx' = -é*x\nx(0) = 1")
        for data in (text.encode("cp1252"), *(("\ufeff" + text).encode(encoding) for encoding in
                                              ("utf-8", "utf-16-le", "utf-16-be"))):
            self.assertEqual(self.cells(data, "--set é=2"), clean)


if __name__ == "__main__":
    unittest.main()
