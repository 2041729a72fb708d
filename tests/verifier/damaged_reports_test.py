"""A damaged report or file of evidence is refused with its cause, or read; it is never a crash."""

import copy
import json
import os
import subprocess
from collections.abc import Iterator
from typing import Any

from harness import VerifierTest

Place = tuple[str | int, ...]
EVIDENCE = {"kind": "coverage", "passed": True, "summary": "Fine.", "commit": "abc",
            "sources": "0123abcd", "figures": [{"name": "lines", "value": 99.5, "unit": "%"}]}
ABSENT = object()


def places(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Every member and element, with its value."""
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*place, key), value[key]
            yield from places(value[key], (*place, key))


def damages(value: Any) -> list[Any]:
    if isinstance(value, bool):
        return [ABSENT, not value]
    if isinstance(value, int):
        return [ABSENT, 0, -1, 2**31 - 1, 2**64 - 1]
    if isinstance(value, float):
        return [ABSENT, 0.0, -1.7e308, "inf", "nan"]
    if isinstance(value, str):
        return [ABSENT, "", []]
    return [ABSENT, [], {}, *([value + value] if isinstance(value, list) else [])]


def edited(document: Any, place: Place, value: Any) -> str:
    parent = document = copy.deepcopy(document)
    for key in place[:-1]:
        parent = parent[key]
    if value is ABSENT:
        del parent[place[-1]]
    else:
        parent[place[-1]] = value
    return json.dumps(document)


def every_damage(*documents: Any) -> Iterator[tuple[Place, str]]:
    """Of places that differ only by their indices, the first stands for all."""
    seen = set()
    for document in documents:
        for place, value in places(document):
            kind = tuple(key if isinstance(key, str) else 0 for key in place)
            if kind not in seen:
                seen.add(kind)
                for damage in damages(value):
                    yield place, edited(document, place, damage)


class DamagedReports(VerifierTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("evidence/coverage.json", json.dumps(EVIDENCE))
        self.run_toy(0, "good", "--profile", "quick", "--evidence", "evidence")
        self.good = json.loads(self.text("good/report.json"))

    def assert_survives(self, place: Place, *arguments: str) -> int:
        done = subprocess.run([self.program, *arguments], cwd=self.directory, text=True,
                              timeout=60, capture_output=True)
        self.assertIn(done.returncode, (0, 1, 2), (place, arguments, self.text("bad.json")))
        self.assertNotRegex(done.stderr, "_M_|std::|basic_string|::at|cannot write", place)
        return done.returncode

    def assert_refused(self, text: str, cause: str) -> None:
        self.write("bad.json", text)
        for command in (("merge", "bad.json"), ("compare", "bad.json", "good/report.json"),
                        ("compare", "good/report.json", "bad.json"),
                        ("export", "bad.json", "chart.svg", "--chart=*")):
            self.assertRegex(self.call(2, *command), f"bad.json: .*{cause}")

    def test_no_damage_to_any_member_is_a_crash(self) -> None:
        self.run_toy(1, "failed", "--profile", "quick", "--evidence", "evidence", "--only", "tiers",
                     "--require", "*_wrap_*", TOY_FAULT="crash", TOY_BOUND_FACTOR="0.5")
        statuses = []
        for place, text in every_damage(self.good, json.loads(self.text("failed/report.json"))):
            self.write("bad.json", text)
            statuses.append(self.assert_survives(place, "merge", "bad.json", "--out", "out"))
            if statuses[-1] != 2:  # Otherwise the reader, which they share, refused it.
                self.assert_survives(place, "compare", "bad.json", "good/report.json")
                self.assert_survives(place, "compare", "good/report.json", "bad.json")
                self.assert_survives(place, "export", "bad.json", "out.json", "--baseline")
        self.assertTrue(all(statuses.count(status) > 20 for status in (0, 1, 2)))

    def test_nor_is_any_damage_to_evidence(self) -> None:
        for place, text in every_damage(EVIDENCE):
            self.write("bad.json", text)
            self.assert_survives(place, "merge", "good/report.json", "--evidence", ".")
        self.write("bad.json", json.dumps(EVIDENCE | {"kind": ""}))
        self.assertIn("bad.json: the evidence has no kind", self.run_toy(2, "out", "--evidence=."))
        self.assertIn("not a directory", self.run_toy(2, "out", "--evidence=bad.json"))
        os.mkfifo(self.directory / "evidence/pipe.json")
        self.assertIn("not a regular file", self.run_toy(2, "out", "--evidence=evidence"))

    def test_what_no_run_could_have_written_is_refused_with_the_place(self) -> None:
        square = ("studies", 1)
        claim = (*square, "claims", 1)
        bounds = (*square, "accuracy", "Square", "bounds")
        table: list[tuple[Place, Any, str]] = [
            (("schema_version",), 2, "newer"),
            (("studies",), [], "no studies"),
            (("shard", "index"), 2, "shard index"),
            ((*square, "id"), "toy.decay", "study 'toy.decay': it appears twice"),
            ((*square, "claims"), [], "study 'toy.square': it has no claims"),
            ((*square, "cases"), 401, "more cases than were planned"),
            ((*square, "searched"), 2**63, r"above 2\^40"),
            ((*square, "fields"), ["x" * 256], "longer than 255"),
            ((*square, "functions"), ["b", "a"], "out of order"),
            ((*square, "functions"), [f"f{i:04}" for i in range(1001)], "1,000 functions"),
            ((*square, "inputs"), "1" * 17, "inputs: expected at most 16 hex digits"),
            ((*square, "in_this_version"), False, "not in the engine's version"),
            ((*claim, "cases"), 401, "claim 'bound_true': it has more cases than its study"),
            ((*claim, "violations"), 1, "worst case disagree"),
            ((*claim, "violations"), -1, "studies: claims: violations: expected a whole number"),
            ((*claim, "worst", "passed"), False, "worst case disagree"),
            ((*claim, "worst", "token"), "v1:toy.square:4:0000", "check digits"),
            (bounds, [[[0, 10**5], 1]], "bin outside its range"),
            (bounds, [[[0, 0], 0]], "count of 0"),
            (bounds, [[[0, 0], 1]] * 2, "each bin once"),
            (("studies", 0, "rows", 0, "cells"), [], "one cell for each column"),
            (("studies", 0, "plots", 0, "points", 0), [1], "a list of two")]
        for place, value, cause in table:
            with self.subTest(place):
                self.assert_refused(edited(self.good, place, value), cause)

    def test_a_file_that_is_no_report_is_refused(self) -> None:
        for text, cause in (("", "parse error"),
                            (self.text("good/report.json")[:900], "parse error"),
                            ("[]", "expected a report.json"), ("[" * 100_000, "less nesting"),
                            ('["\\"", ' + "[" * 40, "less nesting"), ("[1e999]", "overflow"),
                            (json.dumps([{}] * 1_000_000), "expected a report.json"),
                            (json.dumps(dict.fromkeys(range(500_000))), "expected a report.json"),
                            ("[" + "0," * 5_000_000 + "0]", "at most 5 million values")):
            self.assert_refused(text, cause)
        self.assertIn("cannot read absent", self.call(2, "compare", "absent", "good/report.json"))

    def test_brackets_in_a_string_are_no_nesting(self) -> None:
        self.write("odd.json", edited(self.good, ("engine", "build_info"), '\\"' + "[" * 100))
        self.call(0, "merge", "odd.json")

    def test_shards_that_exceed_the_plan_together_are_refused(self) -> None:
        for index in (1, 2):
            self.write(f"{index}.json", edited(self.good, ("shard",), {"index": index, "count": 2}))
        self.assertIn("the shards do not add up", self.call(2, "merge", "1.json", "2.json"))
