"""`study` on models whose solutions are known, with the real engine and with faulty ones."""

import json
import math
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from harness import BUILD, REPORT_FILES, TOYS, VerifierTest

MODELS = Path(__file__).resolve().parents[2] / "examples" / "models"
FAULTY = str(TOYS / "libfaulty_models.so")
WAVE = "x'' = -x\ninit x=1\nevent node: x\n@ total=10\n"


class StudyTest(VerifierTest):
    program = BUILD / "math-engine-verify"

    def survey(self, text: str, *arguments: str, status: int = 0, fault: str = "") -> str:
        self.write("model.ode", text)
        engine = ("--engine", FAULTY) if fault else ()
        return self.call(status, "study", "model.ode", "--out", "out", *engine, *arguments,
                         MODEL_FAULT=fault)

    def rows(self, section: str, study: str = "model") -> dict[str, dict[str, str]]:
        """By their first cells."""
        return {row["cells"][0]: dict(zip(row["table"]["columns"], row["cells"]))
                for row in self.study("out", "study." + study).get("rows", [])
                if row["table"]["section"] == section}

    def order(self, method: str) -> float:
        return float(self.study("out", "study." + method)["figures"]["observed order"]["value"])

    def true_value(self, state: str) -> float:
        return float(self.rows("The true solution")[state]["True value"])

    def least_error(self) -> float:
        return float(self.rows("What to pick")["the least"]["True error"])

    def solve(self, command: str) -> Any:
        program, *arguments = shlex.split(command)
        return json.loads(subprocess.run([BUILD / program, *arguments, "--json"], check=True,
                                         cwd=self.directory, capture_output=True).stdout)


class Models(StudyTest):
    def test_a_wave_shows_each_order_and_its_events(self) -> None:
        self.survey(WAVE)
        self.assertEqual(sorted(path.name for path in (self.directory / "out").iterdir()),
                         REPORT_FILES)
        for method, order in (("rk4", 4), ("dp54", 5), ("dop853", 8), ("symplectic4", 4)):
            self.assertAlmostEqual(self.order(method), order, delta=0.3)
        self.assertAlmostEqual(self.true_value("x"), math.cos(10), delta=2e-16)
        node = self.rows("Events")["node"]
        self.assertEqual((node["Count"], float(node["First"])), ("3", math.pi / 2))

    def test_each_command_that_it_advises_is_as_accurate_as_it_says(self) -> None:
        self.survey("par w=1\nx'' = -w^2*x\n", "--set", "w=3", "--set", "x'=3e-40",
                    "--from", "2", "--to", "-5")
        picks = self.rows("What to pick")
        self.assertEqual(list(picks), ["1e-3", "1e-6", "1e-9", "1e-12", "the least"])
        for wish, pick in picks.items():
            end = self.solve(pick["Command"])
            error = abs(end["state"]["x"] / 1e-40 - math.sin(-21))
            self.assertEqual(end["t"], -5)
            self.assertLessEqual(error, 1.01 * float(pick["True error"]) + 3e-16, wish)
            if wish != "the least":
                self.assertLessEqual(float(pick["True error"]), float(wish))

    def test_a_small_state_beside_a_large_one_is_judged_by_its_own_size(self) -> None:
        self.survey("big' = big/9\nsmall' = 9e-30*cos(9*t)\nidle' = 0\ninit big=1e30\n@ total=2\n")
        self.assertAlmostEqual(self.true_value("small") / 1e-30, math.sin(18), delta=3e-16)
        end = self.solve(self.rows("What to pick")["1e-9"]["Command"])
        self.assertAlmostEqual(end["state"]["small"] / 1e-30, math.sin(18), delta=1e-9)

    def test_the_absolute_tolerance_suits_the_sizes_of_the_states(self) -> None:
        for text, value in (("x' = x\ninit x=1\n@ total=50\n", math.exp(50)),
                            ("x' = 1e9*cos(t)\n@ total=2\n", 1e9 * math.sin(2))):
            self.survey(text)
            end = self.solve(self.rows("What to pick")["1e-6"]["Command"])
            self.assertAlmostEqual(end["state"]["x"] / value, 1, delta=2e-6)

    def test_cancellation_in_a_formula_is_named(self) -> None:
        self.assertIn("terms cancel", self.survey("x' = (1e5 + cos(t)) - 1e5\n@ total=5\n"))
        self.assertAlmostEqual(self.order("rk4"), 4, delta=0.3)

    def test_an_exact_method_has_no_order(self) -> None:
        self.survey((MODELS / "bouncing_ball.ode").read_text())
        methods = self.rows("Order, tolerance and cost")
        for method in ("RK4", "Dormand-Prince 5(4)", "Dormand-Prince 8(5,3)"):
            self.assertEqual(methods[method]["Observed order"], "none: exact but for rounding")
        self.assertLess(self.least_error(), 1e-13)

    def test_a_jump_at_the_very_end_is_no_error(self) -> None:
        self.survey("x' = 0.1\nglobal 1 x - 0.3 {x=0}\n@ total=9\n")
        self.assertLess(self.least_error(), 1e-13)

    def test_a_stop_and_a_switch(self) -> None:
        printed = self.survey("x' = if(t < 1)then(x)else(2*x)\ninit x=1\nstop full: x - 10\n")
        end = float(re.findall(r"to the stop at (\S+)", printed)[0])
        self.assertAlmostEqual(end, (1 + math.log(10)) / 2, delta=3e-16)
        self.assertAlmostEqual(self.order("rk4"), 4, delta=0.3)

    def test_nothing_is_judged_past_a_singularity(self) -> None:
        printed = self.survey("x' = x^2\ninit x=1\n@ total=2\n")
        self.assertIn("singularity", printed)
        self.assertIn("Judged only up to t = 0.999.", printed)
        end = self.solve(self.rows("What to pick")["1e-6"]["Command"])
        self.assertAlmostEqual(end["state"]["x"], 1000, delta=1e-3)

    def test_methods_are_not_blamed_for_what_rounding_does(self) -> None:
        # An error grows as exp(20 t), so from 1e-16 to 1e-3 by t = 1.5.
        printed = self.survey("x' = 20*(x - cos(t)) - sin(t)\ninit x=1\n@ total=2.5\n")
        self.assertAlmostEqual(float(re.findall(r"By t = (\S+),", printed)[0]), 1.5, delta=0.1)
        end = float(re.findall(r"Judged only up to t = (\S+)\.", printed)[0])
        self.assertAlmostEqual(end, 1.03, delta=0.1)
        self.assertAlmostEqual(self.order("rk4"), 4, delta=0.3)

    def test_what_cannot_be_studied_is_refused_with_its_cause(self) -> None:
        for text, arguments, cause in (("x' = y\n", (), "model.ode:1:6:"),
                                       ("x' = 1/x\n", (), "nothing to study"),
                                       (WAVE, ("--to", "0"), "nothing to study"),
                                       (WAVE, ("--set", "k=1"), "k")):
            self.assertIn(cause, self.survey(text, *arguments, status=2))
            self.assertFalse((self.directory / "out" / "report.json").exists())

    def test_a_report_can_be_replaced_redrawn_and_compared(self) -> None:
        name = "<b> it's.ode"
        self.write(name, WAVE)
        for out in ("out", "out", "second"):
            self.call(0, "study", name, "--out", out)
        self.assertNotIn("<b>", self.text("out/report.html"))
        self.assertEqual(self.solve(self.rows("What to pick")["1e-3"]["Command"])["t"], 10)
        self.assertEqual(ElementTree.fromstring(self.text("out/junit.xml")).get("failures"), "0")
        self.call(0, "merge", "out/report.json", "--out", "redrawn")
        self.assert_same_reports("out", "redrawn")
        self.call(0, "export", "out/report.json", "cost.svg", "--chart", "*against cost")
        self.call(0, "compare", "out/report.json", "second/report.json", "--require-same-bits")
        self.survey(WAVE, fault="second_order_rk4")
        printed = self.call(1, "compare", "second/report.json", "out/report.json",
                            "--require-same-bits")
        self.assertIn("observed order", printed)
        self.assertIn("results changed", printed)


class Certificates(StudyTest):
    def certified(self, text: str, *arguments: str) -> str:
        return str(re.findall(r"Certified: (.*)", self.survey(text, *arguments))[0])

    def radius_and_error(self, line: str) -> tuple[float, float]:
        radius, error = re.findall(r"at most ([^\s,]+).* true error (\S+)\. Run", line)[0]
        return float(radius), float(error)

    def test_decimals_are_exact_and_the_command_certifies(self) -> None:
        # The nearest double in place of any one decimal would move x by more than its radius.
        line = self.certified("par w=1\nx' = w*cos(w*t)\n", "--set", "w=1.1", "--set", "x=0.1",
                              "--from", "100.1", "--to", "90")
        radius, error = self.radius_and_error(line)
        self.assertTrue(1e-17 < error <= radius < 2e-16, line)
        end = self.solve(line.split("Run: ")[1])
        self.assertAlmostEqual(end["state"]["x"], 0.1 + math.sin(99) - math.sin(110.11),
                               delta=2e-14)
        self.assertLess(end["radius"]["x"], 1e-15)
        self.call(0, "export", "out/report.json", "radius.svg", "--chart", "Certified radius*")
        for series in ("certified radius", "true error", "radius before rounding"):
            self.assertIn(f">{series}<", self.text("radius.svg"))

    def test_the_radius_covers_a_range_until_it_is_set(self) -> None:
        text = "x' = -1\nx(0) = 1 +- 1e-6\nstop empty: x\n"
        line = self.certified(text)
        self.assertIn("+- ranges", line)
        self.assertAlmostEqual(self.radius_and_error(line)[0], 1.5e-6, delta=0.6e-6)
        line = self.certified(text, "--set", "x=0.7")
        self.assertNotIn("+- ranges", line)
        self.assertLess(self.radius_and_error(line)[0], 2e-16)

    def test_a_function_is_refused_by_name(self) -> None:
        line = self.certified("x' = asin(t/2)\n@ total=1\n")
        self.assertRegex(line, "^Nothing: .*asin")
        self.assertNotIn("--certify", line)
        self.assertNotIn("Certified radius and", self.text("out/report.html"))

    def test_a_run_is_certified_up_to_its_first_jump(self) -> None:
        line = self.certified("x' = x\ninit x=1\nglobal 1 x - 2 {x=1}\n@ total=2\n")
        reached, cause = re.findall(r"^Only up to t = (\S+): (.*)", line)[0]
        self.assertTrue(0 < float(reached) <= math.log(2) + 1e-6, line)
        self.assertIn("global", cause)
        self.assertIn("Certified radius and", self.text("out/report.html"))


class FaultyEngines(StudyTest):
    def test_a_false_certificate_fails(self) -> None:
        for fault, claim, cause in (("half_radius", "contains", "x is off by"),
                                    ("false_correction", "contains", "x is off by 1e-19"),
                                    ("false_end", "contains", "at t = 10, x is off by"),
                                    ("false_event_time", "contains", "the time of node is off"),
                                    ("uncertified_event", "contains", "is missing"),
                                    ("certified_crash", "answers", "crashed")):
            printed = self.survey(WAVE, status=1, fault=fault)
            self.assertEqual(re.findall(r"FAIL study\.(\S+):", printed), ["certified." + claim])
            self.assertIn(cause, printed)
            self.assertIn("do not trust --certify", printed)
            self.assertNotIn("Run: ", printed)

    def test_a_wrong_answer_fails_its_method_alone(self) -> None:
        for fault, claim in (("biased_taylor", "taylor.converges"), ("biased_rk4", "rk4.converges"),
                             ("stuck_tolerance", "dp54.converges"), ("nan", "dp54.converges"),
                             ("crash", "dop853.answers"), ("empty_text", "model.compiles"),
                             ("gives_up", "model.solved")):
            printed = self.survey(WAVE, status=1, fault=fault)
            self.assertEqual(re.findall(r"FAIL study\.(\S+):", printed), [claim], printed)
            self.assertIn('failures="1"', self.text("out/junit.xml"))
            self.assertIn("Failed.", self.text("out/report.md"))
            for pick in self.rows("What to pick").values():
                self.assertNotIn("--method " + claim.split(".")[0], pick["Command"])

    def test_a_low_order_is_pointed_out(self) -> None:
        self.assertIn("2.0, 2.0, 2.0 (below its 4)", self.survey(WAVE, fault="second_order_rk4"))

    def test_wrong_events_are_pointed_out(self) -> None:
        self.survey(WAVE, fault="late_event")
        self.assertEqual(self.rows("What to pick")["the least"]["Event times"], "0.001")
        self.assertIn("wrong: finds 2", self.survey(WAVE, fault="lost_event"))
        self.survey((MODELS / "bouncing_ball.ode").read_text(), status=1, fault="late_event")

    def test_a_method_that_does_not_apply_is_no_failure(self) -> None:
        self.assertRegex(self.survey(WAVE, fault="no_taylor"), "Taylor +does not apply")

    def test_an_engine_without_models_is_told_apart(self) -> None:
        self.assertIn("needs an engine of version 1.2", self.survey(WAVE, status=2, fault="old"))
