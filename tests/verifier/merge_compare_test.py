"""`merge`, `compare` and `export`: the commands that read a report.json."""

import json
from typing import Any

from harness import FIXTURES, TOY_ENGINE, VerifierTest


class Merge(VerifierTest):
    def shards(self, count: int, *arguments: str) -> list[str]:
        for index in range(1, count + 1):
            self.run_toy(0, f"{index}", "--shard", f"{index}/{count}", *arguments)
        return [f"{index}/report.json" for index in range(1, count + 1)]

    def test_shards_in_any_order_give_the_unsharded_report(self) -> None:
        self.run_toy(0, "whole")
        for count in (1, 3, 12):
            self.call(0, "merge", *reversed(self.shards(count)), "--out", "merged")
            self.assert_same_reports("whole", "merged")

    def test_failures_survive_sharding(self) -> None:
        for fault in ("nan", "crash"):
            self.run_toy(1, "whole", TOY_FAULT=fault)
            for index in "12":
                self.run_toy(1, index, "--shard", f"{index}/2", TOY_FAULT=fault)
            self.call(1, "merge", "2/report.json", "1/report.json", "--out", "merged")
            self.assert_same_reports("whole", "merged")

    def test_only_the_whole_can_say_that_a_claim_was_never_reached(self) -> None:
        for index in "12":
            self.call(0, "run", "--engine", TOY_ENGINE, "--only", "flawed.unreached",
                      "--shard", f"{index}/2", "--out", index)
        self.assertIn("never reached", self.call(1, "merge", "1/report.json", "2/report.json"))

    def test_shards_that_are_not_one_whole_run_are_refused(self) -> None:
        first, second, third = self.shards(3)
        self.assertIn("shard 2 of 3 is missing", self.call(2, "merge", first, third))
        self.assertIn("both shard 1", self.call(2, "merge", first, first, second, third))
        self.run_toy(0, "2", "--shard", "2/3", "--seed", "9")
        self.assertIn("another seed", self.call(2, "merge", first, second, third))


class Compare(VerifierTest):
    def setUp(self) -> None:
        super().setUp()
        self.run_toy(0, "old")
        self.call(0, "export", "old/report.json", "baseline.json", "--baseline")

    def compare(self, status: int, *arguments: str) -> str:
        printed = self.call(status, "compare", "old/report.json", "new/report.json", *arguments)
        self.assertEqual(
            printed, self.call(status, "compare", "baseline.json", "new/report.json", *arguments))
        return printed

    def test_another_seed_or_profile_is_no_regression(self) -> None:
        for seed in range(2, 8):
            self.run_toy(0, "new", "--seed", str(seed), "--profile", "quick")
            self.assertIn("(3 spreads of errors or bounds, 1 figure)",
                          self.compare(0, "--margin", "0"))
        self.assertIn("other inputs", self.compare(2, "--require-same-bits"))

    def test_each_kind_of_worsening_fails_though_every_claim_holds(self) -> None:
        for environment, message in (({"TOY_BOUND_FACTOR": "8"}, "Square, bounds: 100% are above"),
                                     ({"TOY_FAULT": "one_ulp_high"}, "from 1.5 errors"),
                                     ({"TOY_FAULT": "first_order"}, "order went from 2.0"),
                                     ({"TOY_VERSION": "1.0.0"}, "no longer in the engine")):
            for profile in ("standard", "quick"):
                self.run_toy(0, "new", "--profile", profile, **environment)
                self.assertIn(message, self.compare(1))

    def test_a_correctly_rounded_result_is_as_good_as_an_exact_one(self) -> None:
        def as_exact(member: dict[str, Any]) -> dict[str, Any]:
            if "ulps" in member:
                member["ulps"] = [[-2, sum(count for _, count in member["ulps"])]]
            return member

        self.write("exact.json",
                   json.dumps(json.loads(self.text("baseline.json"), object_hook=as_exact)))
        self.assertIn("[[-2, ", self.text("exact.json"))
        self.call(0, "compare", "exact.json", "old/report.json")
        self.run_toy(0, "new", TOY_FAULT="one_ulp_high")
        self.assertIn("above 0.5 ulp", self.call(1, "compare", "exact.json", "new/report.json"))

    def test_the_margin_is_the_users(self) -> None:
        self.run_toy(0, "new", TOY_FAULT="first_order")
        self.compare(1, "--margin", "0.45")
        self.compare(0, "--margin", "0.55")

    def test_an_improvement_passes_unless_the_bits_must_stay(self) -> None:
        self.run_toy(0, "new")
        self.compare(0, "--require-same-bits")
        self.run_toy(0, "new", TOY_BOUND_FACTOR="2")
        self.compare(0)
        self.assertIn("toy.square: results changed", self.compare(1, "--require-same-bits"))

    def test_a_failed_run_is_a_regression_and_no_baseline(self) -> None:
        self.run_toy(1, "new", TOY_FAULT="crash")
        self.assertIn("crashed", self.compare(1))
        self.assertIn("cannot be a baseline",
                      self.call(2, "export", "new/report.json", "baseline.json", "--baseline"))

    def test_a_baseline_is_never_taken_for_a_report(self) -> None:
        self.assertIn("no claims", self.call(2, "compare", "old/report.json", "baseline.json"))
        self.assertIn("the report itself",
                      self.call(2, "export", "old/report.json", "old/report.json", "--baseline"))

    def test_same_bits_are_not_granted_to_a_study_that_did_not_run(self) -> None:
        self.call(0, "run", "--engine", TOY_ENGINE, "--only", "toy.square", "--out", "new")
        self.compare(0)
        self.assertIn("toy.decay is not in the new", self.compare(2, "--require-same-bits"))

    def test_a_stored_version_1_report_is_still_read_in_full(self) -> None:
        stored = FIXTURES / "report_v1.json"
        self.call(0, "compare", str(stored), "old/report.json")
        self.call(0, "merge", str(stored), "--out", "again")
        self.assertEqual(json.loads(self.text("again/report.json")), json.loads(stored.read_text()))
