"""An engine that crashes, hangs, exits or throws loses the case that did it, and no other."""

import json
from typing import Any

from harness import VerifierTest, first_replay

QUICK = ("--profile", "quick", "--timeout", "0.1")  # 400 squares, in 8 blocks


class Crashes(VerifierTest):
    def counts(self, out: str = "out") -> tuple[int, int, int]:
        study = self.study(out, "toy.square")
        return study["cases"], study.get("lost", 0), study.get("untried", 0)

    def regions(self, out: str) -> Any:
        return self.study(out, "toy.square")["accuracy"]["Square"]["regions"]

    def test_every_other_case_is_kept(self) -> None:
        self.run_toy(0, "sound", *QUICK)
        sound = self.regions("sound")
        upper_half = sum(count for _, count in sound["from 1.5"]["ulps"])
        self.run_toy(1, "out", *QUICK, TOY_FAULT="crash", TOY_FAULT_ABOVE="1.5")
        self.assertEqual(self.counts(), (400 - upper_half, upper_half, 0))
        self.assertEqual(self.regions("out"), {"below 1.5": sound["below 1.5"]})

    def test_each_way_to_die_costs_the_same_cases_and_replays(self) -> None:
        kept = set()
        for fault, reason in (("crash", "crashed with signal 11"), ("exit", "exit status 0"),
                              ("throw", "the toy threw"), ("spin", "hung"), ("sleep", "hung")):
            with self.subTest(fault):
                environment = {"TOY_FAULT": fault, "TOY_FAULT_ABOVE": "1.99"}
                printed = self.run_toy(1, "out", *QUICK, "--jobs", "8", **environment)
                self.assertRegex(printed, rf"FAIL toy\.square\.\*: .*{reason}")
                self.assertRegex(printed, r"lost\. .* positive, bound_true\.\n  x = 1\.99")
                self.assertEqual(self.study("out", "toy.decay")["claims"][0]["cases"], 3)
                self.assertIn(reason, self.call(1, *first_replay(printed), **environment))
                kept.add((self.counts(), self.study("out", "toy.square")["results"]))
        [((cases, lost, untried), _)] = kept
        self.assertTrue(0 < lost < 10 and (cases, untried) == (400 - lost, 0), kept)

    def test_a_violation_is_reported_beside_a_crash(self) -> None:
        printed = self.run_toy(1, "out", TOY_FAULT="crash", TOY_BOUND_FACTOR="0.5")
        self.assertIn("FAIL toy.square.bound_true: violated by", printed)
        self.assertIn("these were not violated: positive.", printed)

    def test_a_crash_in_the_search_costs_no_case(self) -> None:
        self.run_toy(0, "sound")
        printed = self.run_toy(1, "out", TOY_FAULT="crash", TOY_FAULT_ABOVE="2")
        self.assertRegex(printed, "crashed.*\n  The search for the worst case")
        self.assertEqual(self.counts(), (8000, 0, 0))
        self.assertEqual(self.regions("out"), self.regions("sound"))

    def test_an_engine_that_always_dies_is_given_up(self) -> None:
        for fault, lost in (("crash", 8 * 8), ("spin", 8 * 2)):
            printed = self.run_toy(1, "out", *QUICK, TOY_FAULT=fault, TOY_FAULT_ABOVE="0")
            self.assertEqual(self.counts(), (0, lost, 400 - lost))
            self.assertIn(f"{lost} cases were lost, and {400 - lost} more were not tried", printed)
            totals = json.loads(self.text("out/report.json"))["totals"]
            self.assertEqual((totals["lost"], totals["untried"]), (lost, 400 - lost))

    def test_so_is_one_that_often_hangs(self) -> None:
        self.run_toy(1, "out", "--timeout", "0.05", TOY_FAULT="spin", TOY_FAULT_ABOVE="1.98")
        cases, lost, untried = self.counts()
        self.assertEqual((lost, cases + untried), (8 * 4, 8000 - 8 * 4))

    def test_every_case_is_accounted_for_when_the_deaths_do_not_repeat(self) -> None:
        self.run_toy(1, "out", *QUICK, "--jobs", "1", TOY_FAULT="erratic", TOY_FAULT_ABOVE="0",
                     TOY_DEATHS="deaths")
        self.assertEqual(sum(self.counts()), 400)
        self.call(1, "merge", "out/report.json")

    def test_jobs_and_shards_change_nothing(self) -> None:
        for above in ("0", "1.2", "1.9", "2"):
            environment = {"TOY_FAULT": "crash", "TOY_FAULT_ABOVE": above,
                           "TOY_BOUND_FACTOR": "0.9"}
            self.run_toy(1, "one", *QUICK, "--jobs", "1", **environment)
            self.run_toy(1, "many", *QUICK, "--jobs", "5", **environment)
            self.assert_same_reports("one", "many")
            for index in "12":
                self.run_toy(1, index, *QUICK, f"--shard={index}/2", **environment)
            self.call(1, "merge", "2/report.json", "1/report.json", "--out", "merged")
            self.assert_same_reports("one", "merged")

    def test_fail_fast_stops_at_the_first_death(self) -> None:
        self.assertIn("crashed",
                      self.run_toy(1, "out", "--fail-fast", "--jobs", "1", TOY_FAULT="crash"))
        self.assertEqual(self.counts()[1], 1)
