"""The file that --plot writes."""

import math
import re
import unittest
from xml.etree import ElementTree

from solving import SPRING, Solving

Curve = list[tuple[float, float]]


class Charts(Solving):
    def chart(self, text: str, options: str = "", status: int = 0) -> tuple[list[str], list[Curve]]:
        """Its words, and the points of each curve, all of which are on the page."""
        self.json(text, options + " --plot chart.svg", status)
        page = ElementTree.parse(self.directory / "chart.svg").getroot()
        curves = [[(float(x), float(y)) for x, y in
                   re.findall(r"[ML](\S+) ([^MLh]+)", path.attrib["d"])]
                  for path in page.findall("{*}path[@class='samples']")]
        for x, y in sum(curves, []):
            self.assertTrue(0 < x < float(page.attrib["width"]), x)
            self.assertTrue(0 < y < float(page.attrib["height"]), y)
        return [label.text or "" for label in page.findall("{*}text")], curves

    def test_the_curve_is_the_solution(self) -> None:
        _, (curve, _) = self.chart(SPRING, "--to 10")
        self.assertEqual(len(curve), 201)
        (left, top), right, bottom = curve[0], curve[-1][0], max(y for _, y in curve)
        for x, y in curve:
            self.near(1 - 2 * (y - top) / (bottom - top),
                      math.cos(10 * (x - left) / (right - left)), 0.01)

    def test_thinning_keeps_a_peak_of_one_sample(self) -> None:
        for end in (100, -100):
            _, (_, curve) = self.chart("x' = 0\naux peak = abs(t) == 61.803",
                                       f"--to {end} --every 0.001")
            self.assertLess(len(curve), 5000)
            self.assertEqual(len({y for _, y in curve}), 2)
            self.assertEqual([x for x, _ in curve], sorted((x for x, _ in curve), reverse=end < 0))

    def test_values_of_any_size_and_names_of_any_kind(self) -> None:
        words, curves = self.chart("x' = 0\naux <a>&amp; = 1.7e308*sin(t)\naux tiny = 1e-320*t\n"
                                   "aux none = ln(-1 - t)\naux half = sqrt(t - 10)")
        self.assertIn("<a>&amp;", words)
        self.assertEqual([len(curve) for curve in curves], [401, 401, 401, 0, 201])

    def test_it_says_what_it_leaves_out(self) -> None:
        words, curves = self.chart("".join(f"x{i}' = 1\n" for i in range(30)) + "aux total = x1")
        self.assertIn("model.ode: 12 of 31 states and outputs", words)
        self.assertEqual((len(curves), "total" in words), (12, True))
        words, _ = self.chart("x' = 1/x", status=1)
        self.assertTrue(any(word.startswith("Ended early") for word in words))

    def test_nothing_is_lost(self) -> None:
        (self.directory / "link.svg").symlink_to("model.ode")
        (self.directory / "full.svg").symlink_to("/dev/full")
        (self.directory / "old.svg").write_text("old")
        for options, words in (("model.ode", "overwrite the model"),
                               ("link.svg", "overwrite the model"),
                               ("other.ode", "ends in .svg"),
                               ("absent/chart.svg", "No such file"),
                               ("full.svg", "No space left"),
                               ("old.svg --every 1e-30", "limit"),
                               ("new.svg --every 1e-30", "limit")):
            self.assertIn(words, self.solve(SPRING, "--plot " + options, status=2).stderr)
            self.assertEqual((self.directory / "model.ode").read_text(), SPRING)
        self.assertEqual((self.directory / "old.svg").read_text(), "old")
        self.assertFalse((self.directory / "new.svg").exists())


if __name__ == "__main__":
    unittest.main()
