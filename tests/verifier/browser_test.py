"""report.html as Chromium lays it out and prints it. `./dev browser` runs this."""

import html
import json
import re
import subprocess
from pathlib import Path
from typing import Any

from harness import BUILD, HOSTILE, VerifierTest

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

    def test_a_failing_report_with_hostile_text(self) -> None:
        self.run_toy(1, "out", TOY_BOUND_FACTOR="0.5", TOY_BUILD_INFO=HOSTILE)
        self.assertEqual(self.look(),
                         {"verdict": "Failed. 1 of 3 claims failed.", "charts": 3, "faults": []})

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
        seen = self.look()
        self.assertEqual(seen["faults"], [])
        self.assertRegex(seen["verdict"], r"^Passed\. All [\d,]+ claims held\.$")
        self.assertGreater(seen["charts"], 30)
        report, printed = self.directory / "out" / "report.html", self.directory / "report.pdf"
        self.assertLess(report.stat().st_size, 3_000_000)
        self.chromium(f"--print-to-pdf={printed}", report.as_uri())
        self.assertGreater(len(re.findall(rb"/Type /Page\b", printed.read_bytes())), 5)
