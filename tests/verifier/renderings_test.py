"""What report.html, report.md, junit.xml and an exported chart say."""

import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

from harness import HOSTILE, VerifierTest


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.words = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append(tag)

    def handle_data(self, data: str) -> None:
        self.words += data + "\n"


class Renderings(VerifierTest):
    def test_the_page_has_each_claim_chart_and_table(self) -> None:
        self.run_toy(0, "out")
        page = Page(self.text("out/report.html"))
        self.assertEqual(page.tags.count("svg"), 4)
        for words in ("Passed. All 3 promises held.", "A square is positive.", "8,000", "halve it",
                      "math-engine-verify replay v1:toy.square:", "slope 2", "below 1.5"):
            self.assertIn(words, page.words)
        self.assertNotIn("violations", page.words)

    def test_a_failure_shows_in_every_rendering(self) -> None:
        self.run_toy(1, "out", TOY_BOUND_FACTOR="0.9")
        self.assertIn("\nviolations\n", Page(self.text("out/report.html")).words)
        self.assertIn("**Failed. 1 of 3 promises failed.**", self.text("out/report.md"))
        self.assertIn("math-engine-verify replay v1:toy.square:", self.text("out/report.md"))
        suites = ElementTree.fromstring(self.text("out/junit.xml"))
        self.assertEqual((suites.get("tests"), suites.get("failures")), ("3", "1"))
        self.assertEqual([case.get("name") for case in suites.findall(".//testcase[failure]")],
                         ["bound_true"])

    def test_text_from_an_engine_stays_text(self) -> None:
        printed = self.run_toy(0, "out", TOY_BUILD_INFO=HOSTILE + " \udcff")
        page = Page(self.text("out/report.html"))
        self.assertFalse({"script", "img"} & set(page.tags))
        self.assertIn(HOSTILE.replace("\x1b", "\ufffd") + " \ufffd", page.words)
        self.assertNotRegex(self.text("out/report.md"), r"[^\\](<script|<img|`a)|> \|")
        self.assertNotIn("\x1b", printed)

    def test_text_from_a_report_stays_text(self) -> None:
        self.run_toy(1, "out", TOY_FAULT="nan")
        text = self.text("out/report.json")
        for words in ("Square", "A square is positive.", "slope 2", "step (s)", "halve it", "x"):
            text = text.replace(json.dumps(words) + ",", json.dumps(HOSTILE) + ",")
            text = text.replace(json.dumps(words) + "]", json.dumps(HOSTILE) + "]")
        self.write("edited.json", text)
        self.assertNotIn("\x1b", self.call(1, "merge", "edited.json", "--out", "out"))
        self.assertFalse({"script", "img"} & set(Page(self.text("out/report.html")).tags))
        failure = ElementTree.fromstring(self.text("out/junit.xml")).findtext(".//failure", "")
        self.assertIn("<script>alert(1)</script>", failure)

    def test_evidence_shows_only_for_the_sources_judged(self) -> None:
        self.give_evidence("new/coverage.json", "coverage", "0123abcd")
        self.give_evidence("old/coverage.json", "coverage", "0123abcd")
        self.give_evidence("new/fuzz.json", "fuzz", "ffffffff")
        self.give_evidence("old/mutants.json", "mutants", "0123abcd", passed=False)
        printed = self.run_toy(0, "out", "--evidence=new", "--evidence=old", "--evidence=none")
        self.assertEqual(re.findall("warning: .*", printed),
                         ["warning: --evidence none does not exist"])
        markdown = self.text("out/report.md")
        for words in ("| coverage | passed | From new/coverage.json.", "| fuzz | not run |",
                      "| mutants | **failed** |"):
            self.assertIn(words, markdown)
        self.assertIn("\nlines\n99.5 %\n", Page(self.text("out/report.html")).words)

    def test_a_chart_exports_as_an_image(self) -> None:
        self.run_toy(0, "out")
        self.call(0, "export", "out/report.json", "chart.svg", "--chart", "square*bound*")
        image = ElementTree.fromstring(self.text("chart.svg"))
        self.assertIn("Square: bound against true error", list(image.itertext()))
        self.assertIn("Error against step",
                      self.call(2, "export", "out/report.json", "chart.svg", "--chart", "cube"))
