"""report.html as Chromium lays it out and prints it. `./dev browser` runs this."""

import html
import json
import re
import subprocess
from pathlib import Path
from typing import Any

from harness import BUILD, HOSTILE, TOY_ENGINE, VerifierTest

PROBE = Path(__file__).resolve().parent / "layout_probe.html"


class Browser(VerifierTest):
    def chromium(self, *arguments: str) -> str:
        # Its sandbox cannot start as root or in most containers, and the pages are our own.
        return subprocess.run(
            ["chromium", "--headless", "--no-sandbox", "--disable-gpu",
             "--disable-background-networking", "--allow-file-access-from-files",
             f"--user-data-dir={self.directory / 'profile'}", *arguments],
            check=True, capture_output=True, text=True, timeout=300).stdout

    def look(self) -> Any:
        report = self.directory / "out" / "report.html"
        page = self.chromium("--dump-dom", f"{PROBE.as_uri()}?{report.as_uri()}")
        return json.loads(html.unescape(re.findall(r'<pre id="seen">(.*?)</pre>', page)[0]))

    def sheets(self, style: str = "") -> int:
        """How many it prints on, on the paper that needs more."""
        page, printed = self.directory / "printed.html", self.directory / "printed.pdf"
        counts = []
        for paper in ("A4", "letter"):
            self.write(page.name, self.text("out/report.html").replace(
                "</style>", f"@page {{ size: {paper}; }} {style}</style>"))
            self.chromium(f"--print-to-pdf={printed}", page.as_uri())
            counts.append(len(re.findall(rb"/Type /Page\b", printed.read_bytes())))
        return max(counts)

    def give_all_evidence(self) -> None:
        """Redraws the report with every kind of evidence, which makes its first page longest."""
        sources = re.findall(r"sources=(\w+)", self.text("out/report.json"))[0]
        for kind in "allocation benchmarks coverage determinism fuzz proofs properties".split():
            self.give_evidence(f"evidence/{kind} with a summary of two lines, as most have.json",
                               kind, sources)
        self.call(0, "merge", "out/report.json", "--out", "out", "--evidence", "evidence")

    def test_a_failing_report_with_hostile_text(self) -> None:
        self.run_toy(1, "out", TOY_BOUND_FACTOR="0.5", TOY_BUILD_INFO=HOSTILE)
        self.assertEqual(self.look(),
                         {"verdict": "Failed. 1 of 3 promises failed.", "charts": 4, "faults": []})

    def test_a_broken_layout_is_seen(self) -> None:
        self.run_toy(0, "out")
        page = self.text("out/report.html")
        self.write("out/report.html", page.replace('font-size="11.5"', 'font-size="30"'))
        faults = "\n".join(self.look()["faults"])
        self.assertIn("is cut off", faults)
        self.assertIn("covers", faults)

    def test_the_report_of_the_real_engine(self) -> None:
        self.program = BUILD / "math-engine-verify"
        self.call(0, "run", "--profile", "quick", "--out", "out")
        self.give_all_evidence()
        seen = self.look()
        self.assertEqual(seen["faults"], [])
        self.assertRegex(seen["verdict"], r"^Passed\. All [\d,]+ promises held\.$")
        self.assertGreater(seen["charts"], 30)
        self.assertLess(len(self.text("out/report.html")), 3_000_000)
        self.assertEqual(self.sheets(), 1)
        self.assertGreater(self.sheets("body { font-size: 11pt; }"), 1)
        # Each kind of function has its row: the patterns of the table still match the claims.
        for row in (r"Spin decay( \| ≤ \S+<br>[01]\.\d\d){3}", r"Cyclic map \| \S+ ulp \| 0\.",
                    r"Rigid step: RK4 \| \S+e-\d+ \| 0\.\d\d \| 4 ± 0\.",
                    r"Trajectory: Dormand-Prince 5\(4\) \| \S+e-\d+ \| 0\.\d\d \| ≥ \d",
                    r"Ready-made projectile \| – \| [01]\.", r"Batches \| – \| same bits"):
            self.assertRegex(self.text("out/report.md"), row)

        # The fullest page: every row is there, and each failure has the longest text.
        report = json.loads(self.text("out/report.json"))
        report["engine"]["build_info"] += " -flag" * 100
        for study in report["studies"][::7]:
            for claim in study["claims"]:
                if claim.get("worst") and claim["id"] != "bound_true":
                    claim["violations"] = 1
                    claim["sentence"] += " And more." * 30
                    claim["worst"] |= {"passed": False, "what": "It went wrong. " * 30}
        self.write("failing.json", json.dumps(report))
        self.call(1, "merge", "failing.json", "--out", "out")
        self.assertEqual((self.look()["faults"], self.sheets()), ([], 1))

    def test_a_library_that_lacks_every_function(self) -> None:
        self.program = BUILD / "math-engine-verify"
        self.call(1, "run", "--engine", TOY_ENGINE, "--profile", "quick", "--out", "out")
        self.assertEqual((self.look()["faults"], self.sheets()), ([], 1))
        self.assertLess(len(self.text("out/report.md").encode()), 41_000)
