"""The first page says only what the run bears out. report.md is that page as text."""

import json
import re
import subprocess
import sys
from pathlib import Path

from harness import FIXTURES, TOYS, VerifierTest

ROOT = Path(__file__).resolve().parents[2]
ENGINE_REPORT = str(FIXTURES / "engine_report_v1.json")


class FirstPage(VerifierTest):
    def assert_says(self, *phrases: str) -> None:
        for words in phrases:
            self.assertIn(words, self.text("out/report.md"))

    def assert_omits(self, *phrases: str) -> None:
        for words in phrases:
            self.assertNotIn(words, self.text("out/report.md"))

    def test_a_report_of_release_1_0_gives_a_row_for_each_function(self) -> None:
        # The fixture has 30 claims, of which two say "A valid step succeeds".
        self.assertIn("All 29 promises held", self.call(0, "merge", ENGINE_REPORT, "--out", "out"))
        self.assert_says("| Linear motion | ≤ 4.44e-16<br>0.54 |",
                         "| Cyclic map | 0.94 ulp | 0.12 |  |",
                         "| Rigid step: RK4 | 4.67e-9 | 0.43 | 4 ± 0.06 |",
                         "| Trajectory: Dormand-Prince 5(4) | 2.33e-12 | – | ≥ 4.98 |",
                         "| Batches | – | same bits |", "only part of it ran.",
                         "reached 1,089 ulp (Linear motion, PC_PRECISION)", "| Integration |")
        self.assertIn("4.99 against a minimum of 4.85", self.text("out/report.html"))

    def test_exhaustive_is_said_only_if_every_case_ran(self) -> None:
        self.call(0, "merge", ENGINE_REPORT, "--out", "out")
        self.assert_says("| Checked exhaustively | It agrees with", "For Cyclic wrap. |")
        report = json.loads(Path(ENGINE_REPORT).read_text(encoding="utf-8"))
        for study in report["studies"]:
            study["planned_cases"] += 1
        self.write("short.json", json.dumps(report | {"stopped_early": True}))
        self.call(0, "merge", "short.json", "--out", "out")
        self.assert_says("| Checked exhaustively | Nothing. |")

    def test_proved_is_said_only_beside_passing_proofs_and_samples(self) -> None:
        self.run_toy(0, "out")
        self.assert_says("| Proved | Nothing. |", "| Sampled | 3 promises held")
        self.give_evidence("evidence/proofs.json", "proofs", "0123abcd", passed=False)
        self.run_toy(0, "out", "--evidence", "evidence")
        self.assert_says("| Proved | Nothing. |", "| Other evidence: proofs | **From")
        self.give_evidence("evidence/proofs.json", "proofs", "0123abcd")
        self.run_toy(0, "out", "--evidence", "evidence")
        self.assert_says("| Proved | The error is within the bound.<br>For Square. |", "IEEE 754")
        self.run_toy(1, "out", "--evidence", "evidence", TOY_BOUND_FACTOR="0.9")
        self.assert_says("| Proved | Nothing. |", "| Sampled | 2 promises held")

    def test_failures_come_first(self) -> None:
        self.run_toy(1, "out", TOY_BOUND_FACTOR="0.5")
        self.assertEqual(re.findall("^## (.*)", self.text("out/report.md"), re.M)[0], "Failures")
        self.assert_says("| **Square (failed)** | 0.5 ulp | 1.99 |")
        self.run_toy(1, "out", TOY_FAULT="crash")
        self.assertEqual(self.text("out/report.md").count("| Square: stopped. "), 1)
        self.assert_says("crashed", "math-engine-verify replay v1:toy.square:")

    def test_a_partial_library_is_promised_nothing_of_ours(self) -> None:
        self.call(0, "run", "--engine", str(TOYS / "libtoy_engine_partial.so"), "--only", "tiers",
                  "--contract-only", "--out", "out", "--evidence", str(ROOT / "reports/evidence"))
        self.assert_says("2 of 4 promises held; the rest were not judged", "version unknown",
                         "| Not implemented | math_engine_build_info, toy_decay |",
                         "Exact bits, heuristics and costs", "| Speed | It was not measured. |")
        self.assert_omits("Also passed", "| Integration |", "| Proofs |", "For a step")

    def test_missed_speed_targets_are_counted(self) -> None:
        evidence = json.loads((ROOT / "reports/evidence/benchmarks.json").read_bytes())
        self.write("evidence/benchmarks.json", json.dumps(evidence | {"sources": "0123abcd"}))
        self.run_toy(0, "out", "--evidence", "evidence")
        met, targets = map(int, re.findall(r"(\d+) of (\d+)", evidence["summary"])[0])
        self.assert_says(f"| {targets - met} of {targets} speed targets missed. |")

    def test_the_tests_leave_evidence(self) -> None:
        def page_after(cases: dict[str, str]) -> None:
            self.write("tests.xml", "<testsuite>" + "".join(
                f'<testcase name="{name}" status="{status}"/>' for name, status in cases.items())
                + "</testsuite>")
            kinds = subprocess.check_output(
                [sys.executable, ROOT / "scripts/lib/test_evidence.py", "tests.xml", "."],
                cwd=self.directory, text=True)
            for kind in kinds.split():
                stamped = json.loads(self.text(f"{kind}.json")) | {"sources": "0123abcd"}
                self.write(f"evidence/{kind}.json", json.dumps(stamped))
            self.run_toy(0, "out", "--evidence", "evidence")

        cases = {"properties.A.One": "run", "properties.B.Two": "run", "abi.imports": "notrun",
                 "properties.Generators.Reach": "run", "other.Test": "fail"}
        page_after(cases)
        self.assert_says("| Properties | 2 of 2 RapidCheck", "| allocation | not run |")
        page_after(cases | {"abi.imports": "run", "properties.B.Two": "fail"})
        self.assert_says("| Inspected | The library imports no", "properties | **1 of 2 Rapid")
        self.assert_omits("| Properties |")
        page_after(cases | {"abi.imports": "fail"})
        self.assert_omits("| Inspected |")

    def test_thousands_of_failures_fit_a_pull_request(self) -> None:
        self.run_toy(1, "out", TOY_BOUND_FACTOR="0.5", TOY_BUILD_INFO="|é" * 20_000)
        report = json.loads(self.text("out/report.json"))
        square = json.dumps(self.study("out", "toy.square") | {"accuracy": {}})
        report["studies"] = [
            json.loads(square.replace('"toy.square"', f'"toy.square{i:04}"')
                       .replace('"Square"', f'"Square {i}"').replace("the bound.", f"bound {i}."))
            for i in range(3000)]
        self.write("many.json", json.dumps(report))
        self.call(1, "merge", "many.json", "--out", "out")
        self.assertLess(len(self.text("out/report.md").encode()), 41_000)
        self.assert_says("3,000 of 3,001 promises failed", " more rows.", "## Other evidence", "é…")
