"""`audit`, on trajectories that are closed forms with known errors added."""

import json
import math
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from harness import BUILD, REPORT_FILES, VerifierTest

WAVE = "par w=1\nx'' = -w^2*x\nx(0) = 1\naux E = x^2 + x'^2\n"
BALL = "z'' = -2\nz(0) = 1\n"  # It lands at t = 1, with a speed of 2.
TIMES = [i / 8 for i in range(41)]


def table(header: str, rows: Iterable[Iterable[float]], form: str = "") -> str:
    return header + "\n" + "".join(",".join(format(x, form) for x in row) + "\n" for row in rows)


def wave(times: Iterable[float]) -> list[list[float]]:
    return [[t, math.cos(t), -math.sin(t)] for t in times]


class AuditTest(VerifierTest):
    program = BUILD / "math-engine-verify"

    def say(self, status: int, model: str, rows: str, *options: str) -> str:
        self.write("m.ode", model)
        self.write("run.csv", rows)
        return self.call(status, "audit", "m.ode", "run.csv", *options)

    def audit(self, status: int, model: str, rows: str, *options: str) -> Any:
        found = json.loads(self.say(status, model, rows, "--json", *options))
        self.assertEqual(found["passed"], status == 0)
        return found

    def assert_exact(self, model: str, rows: str, *options: str) -> Any:
        return self.audit(0, model, rows, "--tolerance", "1e-14", *options)

    def test_finds_the_worst_error_and_the_first_excess(self) -> None:
        rows = wave(TIMES)
        rows[8][2] += 3e-6
        rows[28][1] -= 2e-4
        found = self.audit(1, WAVE, table("t,x,x'", rows), "--tolerance", "1e-6")
        worst, first = found["worst"], found["first_excess"]
        self.assertEqual((worst["column"], worst["t"], worst["row"]), ("x", 3.5, 30))
        self.assertAlmostEqual(worst["error"], 2e-4, delta=1e-15)
        self.assertEqual((first["column"], first["t"], first["row"]), ("x'", 1, 10))
        self.assertFalse(worst["digits_explain"])
        self.audit(0, WAVE, table("t,x,x'", rows), "--tolerance", "2.1e-4")
        self.assertIn("No tolerance was given", self.say(0, WAVE, table("t,x,x'", rows)))

    def test_matches_names_as_people_write_them(self) -> None:
        rows = table("", wave(TIMES))
        for header in ("Time,X,X′", "# t (s),x [m],dx/dt", "t,x(t),x'(t)", "t,x,x'\ns,m,1/s"):
            self.assertEqual(len(self.assert_exact(WAVE, header + rows)["columns"]), 2, header)
        spaced = "x against time\n# t x x'" + rows.replace(",", "   ")
        self.assertEqual(self.assert_exact(WAVE, spaced)["rows_judged"], 41)
        self.assert_exact(WAVE, "t;x;x'" + rows.replace(",", ";").replace(".", ","))
        self.assertIn('no such name: "vx"', self.say(0, WAVE, "t,x,vx" + rows))
        self.assert_exact("T'=2\ng'=3\nG'=4", "T,t,G,g\n2,1,4,3\n")
        self.assertEqual(self.audit(0, WAVE, "t,e\n2,1.25\n")["worst"]["error"], 0.25)

    def test_passes_over_comments_but_not_over_a_spreadsheets_errors(self) -> None:
        commented = 't,x\n0,1\n# a "restart, at t\n#\n#done\n0,1\n# x,t\n1,0\n'
        self.assertEqual(self.assert_exact(WAVE, commented)["rows_judged"], 3)
        for cell in ("#N/A", "#####"):
            self.assertIn(f"'{cell}'", self.say(2, WAVE, f"t,x\n0,1\n{cell},1\n"))

    def test_takes_settings_another_start_and_a_backward_run(self) -> None:
        late = table("t,x", [[5 + t, 2 * math.cos(3 * t)] for t in TIMES])
        self.assert_exact(WAVE, late, "--from", "5", "--set", "W=3", "--set", "x=2")
        self.assertIn("give --from 5", self.say(0, WAVE, late, "--set", "x=2"))
        self.assertIn("with --set", self.say(0, WAVE, late, "--from", "5"))
        self.assert_exact(WAVE, table("t,x,x'", wave(-t for t in TIMES)))
        self.assert_exact(WAVE, table("t,x,x'", wave([0, 0, 0, -1, -30])))

    def test_allows_either_side_of_a_jump(self) -> None:
        bounce = BALL + "global -1 z {z'=-z'/2}\naux late = heav(t - 1.5)\n"
        self.assert_exact(bounce, "t,z,z'\n0,1,0\n1,0,-2\n1,0,1\n1.5,0.25,0\n")
        self.assert_exact(bounce, "t,z,z'\n0.9999999999999999,0,1\n")
        self.assert_exact(bounce, "t,late\n1.5,0\n1.5,1\n")
        self.audit(1, bounce, "t,z,z'\n0.99,0.0199,1\n", "--tolerance", "1")
        early = self.audit(0, bounce, "t,z,z'\n0,1,0\n0.99,0,-2\n0.99,0,1\n")["worst"]
        self.assertEqual(early["column"], "t")
        self.assertAlmostEqual(early["error"], 0.01, delta=1e-15)

    def test_never_passes_rows_that_it_could_not_judge(self) -> None:
        landing = BALL + "stop landing: z falling\n"
        self.assert_exact(landing, "t,z,z'\n1.0000000000000002,0,-2\n")
        late = self.audit(1, landing, "t,z,z'\n0,1,0\n1.25,0,-2\n", "--tolerance", "0.1")
        self.assertEqual((late["worst"]["column"], late["worst"]["error"]), ("t", 0.25))
        self.assertIn("stop landing, at t = 1, but the file goes on for 2 rows",
                      self.say(1, landing, "t,z\n0,1\n2,-3\n3,-8\n"))
        found = self.audit(2, "x'=x^2\nx(0)=1", "t,x\n0.5,2\n2,-1\n", "--tolerance", "1")
        self.assertAlmostEqual(found["solution_ends"]["t"], 1)
        self.assertEqual((found["rows_judged"], found["rows_not_judged"]), (1, 1))
        self.audit(1, "x'=x^2\nx(0)=1", "t,x\n0.5,4\n2,-1\n", "--tolerance", "1")
        self.assertIn("--effort", self.say(2, WAVE, "t,x\n1e9,1\n", "--effort", "0.01"))
        self.assertIn("row 3, column B (x): 'one'", self.say(2, WAVE, "t,x\n0,1\n1,one\n"))

    def test_fails_a_cell_that_is_not_finite(self) -> None:
        for cell in ("nan", "-inf", ""):
            worst = self.audit(1, WAVE, f"t,x\n0,1\n1,{cell}\n2,5\n", "--out", "out")["worst"]
            self.assertEqual((worst["row"], worst["error"]), (3, sys.float_info.max))
        self.assert_exact("x'=-1\naux r=sqrt(x)", "t,r\n1,nan\n")

    def test_tells_printed_digits_from_the_solvers_error(self) -> None:
        def explained(rows: list[list[float]], form: str) -> bool:
            found = self.audit(1, WAVE, table("t,x,x'", rows, form), "--tolerance", "1e-9")
            self.assertEqual(found["worst"]["digits_explain"], "printed" in found["conclusion"])
            return bool(found["worst"]["digits_explain"])

        sixtieths = [i / 60 for i in range(1000)]
        for times in (TIMES, sixtieths):
            for form in ("g", ".4f", ".5e"):
                self.assertTrue(explained(wave(times), form), form)
                off = [[t, x + 1e-3, v] for t, x, v in wave(times)]
                self.assertFalse(explained(off, form), form)
        tenths = [[t, x + 1e-5 * t, v] for t, x, v in wave(i / 10 for i in range(50))]
        self.assertFalse(explained(tenths, "g"))

    def test_names_the_cause_of_a_refusal(self) -> None:
        good = "t,x\n0,1\n"
        cases: tuple[tuple[str, str, list[str], str], ...] = (
                ("x'=-y", good, [], 'm.ode:1:5: unknown name "y"'),
                (WAVE, "0,1\n", [], "begin the file with a row such as t,x"),
                (WAVE, "s,x\n0,1\n", [], "no column t or time"),
                (WAVE, "t,y\n0,1\n", [], "none of the model's columns: x, x', E"),
                (WAVE, "t,x,X\n0,1,1\n", [], "comes again in column C"),
                ("ab'=1\nAb'=1", "t,AB\n0,1\n", [], "could mean"),
                (WAVE, "t,x\n", [], "no row"),
                (WAVE, "t,x\n2,1\n1,1\n0,1\n", [], "after row 2 the time goes from 2 back to 1"),
                (WAVE, good + "t,x'\n1,1\n", [], "other columns"),
                (WAVE, good, ["--set", "ww=1"], 'the nearest is "w"'),
                (WAVE, good, ["--set", "w=1,5"], "--set w takes a number"),
                (WAVE, good, ["--from", "1e999"], "--from"),
                (WAVE, good, ["--tolerance", "-1"], "--tolerance takes"))
        for model, rows, options, cause in cases:
            self.assertIn(cause, self.say(2, model, rows, *options))

    def test_reads_a_model_in_any_usual_encoding_and_loads_no_engine(self) -> None:
        self.write("run.csv", "t,é\n2,5\n")
        for encoding in ("utf-8-sig", "utf-16", "cp1252"):
            (self.directory / "m.ode").write_bytes("é’ = 2\r\né(0) = 1 ± 1\r\n".encode(encoding))
            loaded = self.call(0, "audit", "m.ode", "run.csv", "--tolerance", "0", LD_DEBUG="files")
            self.assertIn("libmpfr", loaded)
            self.assertNotIn("libmath_engine", loaded)

    def test_writes_a_report_in_which_names_stay_text(self) -> None:
        self.say(1, "x'=1\naux <b>y = x", "t,<b>y\n1,1.5\n2,3\n", "--tolerance", ".7", "--out", "o")
        self.assertEqual(sorted(p.name for p in (self.directory / "o").iterdir()), REPORT_FILES)
        page = self.text("o/report.html")
        self.assertIn("Error against time", page)
        self.assertIn("&#60;b&#62;y is off by 1 in row 3", page)
        self.assertNotIn("<b>y", page)
        self.call(0, "export", "o/report.json", "error.svg", "--chart", "Error against time")

    def test_a_million_rows_need_no_more_memory_than_a_thousand(self) -> None:
        self.write("m.ode", WAVE + "event zero: x\n")
        command = [str(self.program), "audit", "m.ode", "-", "--json", "--out", "out"]
        with subprocess.Popen(command, cwd=self.directory, text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as audit:
            assert audit.stdin is not None
            peaks = []
            audit.stdin.write("t,x\n")
            for rows in (range(1000), range(1000, 10**6)):
                audit.stdin.writelines(f"{i / 1024},{math.cos(i / 1024) + (i == 777777)}\n"
                                       for i in rows)
                audit.stdin.write("\n" * 2**17)  # More than a pipe holds, so the rows were read.
                audit.stdin.flush()
                status = Path(f"/proc/{audit.pid}/status").read_text(encoding="utf-8")
                peaks.append(int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]))
            found = json.loads(audit.communicate()[0])
        self.assertLess(peaks[1] - peaks[0], 512, peaks)
        self.assertEqual((found["rows_judged"], found["worst"]["t"]), (10**6, 777777 / 1024))
        points = self.study("out", "audit")["plots"][0]["points"]
        self.assertLessEqual(len(points), 256)
        self.assertIn(777777 / 1024, [point[0] for point in points])
