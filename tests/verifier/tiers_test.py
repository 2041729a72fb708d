"""`--contract-only` and `--require`, on whole and partial libraries."""

import json
import shutil
from xml.etree import ElementTree

from harness import TOY_ENGINE, TOYS, VerifierTest, first_replay

PARTIAL = str(TOYS / "libtoy_engine_partial.so")
CONTRACT = "--contract-only"


class Tiers(VerifierTest):
    def judge(self, status: int, engine: str, *arguments: str, out: str = "out",
              only: str = "tiers", **environment: str) -> str:
        return self.call(status, "run", "--engine", engine, "--only", only, "--out", out,
                         *arguments, **environment)

    def verdicts(self) -> dict[str, str]:
        suites = ElementTree.fromstring(self.text("out/junit.xml"))
        return {f"{case.get('classname')}.{case.get('name')}":
                case[0].get("type", case[0].get("message", "")) if len(case) else "held"
                for case in suites.iter("testcase")}

    def test_another_lawful_bound_fails_only_the_engine_tier(self) -> None:
        printed = self.judge(1, TOY_ENGINE, TOY_BOUND_FACTOR="2")
        self.assertIn("FAIL tiers.square.our_bound", printed)
        claims = self.study("out", "tiers.square")["claims"]
        self.assertEqual([claim.get("tier") for claim in claims], [None, "engine", "engine", None])
        self.call(1, *first_replay(printed), TOY_BOUND_FACTOR="2")
        self.assertNotIn("our_bound",
                         self.call(0, *first_replay(printed), CONTRACT, TOY_BOUND_FACTOR="2"))

        self.judge(0, TOY_ENGINE, CONTRACT, TOY_BOUND_FACTOR="2")
        self.assertEqual(self.verdicts(), dict.fromkeys(
            ("tiers.decay.decays", "tiers.square.bound_true", "tiers.square.described",
             "tiers.unaided.true"), "held"))

    def test_a_judge_can_spare_another_engine_a_trial(self) -> None:
        self.assertIn("crashed", self.judge(1, TOY_ENGINE, TOY_FAULT="crash", TOY_FAULT_ABOVE="4"))
        self.judge(0, TOY_ENGINE, CONTRACT, TOY_FAULT="crash", TOY_FAULT_ABOVE="4")

    def test_a_library_of_one_function_is_judged_on_it(self) -> None:
        self.assertIn("--contract-only judges", self.judge(2, PARTIAL))
        printed = self.judge(0, PARTIAL, CONTRACT)
        self.assertIn("Not implemented: math_engine_build_info, toy_decay.\n", printed)
        self.assertIn("on 201 cases", printed)
        self.assertEqual(self.verdicts(), {
            "tiers.decay.decays": "not implemented: toy_decay",
            "tiers.square.bound_true": "held",
            "tiers.square.described": "not implemented: math_engine_build_info",
            "tiers.unaided.true": "held"})
        report = json.loads(self.text("out/report.json"))
        self.assertEqual((report["tiers"], report["not_implemented"]),
                         ("contract_only", ["math_engine_build_info", "toy_decay"]))
        self.assertEqual(self.study("out", "tiers.square")["functions"], ["toy_square"])

    def test_its_fault_is_caught_and_every_printed_command_replays_it(self) -> None:
        shutil.copy(PARTIAL, self.directory / "it's mine.so")
        printed = self.judge(1, "it's mine.so", CONTRACT, TOY_BOUND_FACTOR="0.5")
        junit = ElementTree.fromstring(self.text("out/junit.xml")).findtext(".//failure", "")
        merged = self.call(1, "merge", "out/report.json")
        for text in (printed, junit, merged):
            replayed = self.call(1, *first_replay(text), TOY_BOUND_FACTOR="0.5")
            self.assertIn("VIOLATED tiers.square.bound_true", replayed)
            self.assertIn("described needs math_engine_build_info", replayed)

    def test_a_version_below_the_first_release_excuses_nothing(self) -> None:
        self.judge(1, TOY_ENGINE, CONTRACT, TOY_VERSION="0.1.0", TOY_BOUND_FACTOR="0.5")

    def test_a_run_that_could_judge_nothing_says_so(self) -> None:
        printed = self.judge(2, PARTIAL, CONTRACT, "--only", "tiers.unaided", only="tiers.decay")
        self.assertIn("nothing could be judged: the library lacks toy_decay", printed)
        self.assertIn("engine tier", self.judge(2, TOY_ENGINE, CONTRACT, only="tiers.ours"))
        self.assertFalse((self.directory / "out/report.json").exists())
        for index in "12":
            self.judge(0, PARTIAL, CONTRACT, f"--shard={index}/2", only="tiers.decay", out=index)
        self.assertIn("nothing could be", self.call(2, "merge", "1/report.json", "2/report.json"))

        token = self.token_of("tiers.decay")
        self.assertIn("nothing could", self.call(2, "replay", token, CONTRACT, "--engine", PARTIAL))
        self.assertIn("engine tier", self.call(2, "replay", self.token_of("tiers.ours"), CONTRACT,
                                               "--engine", TOY_ENGINE))

    def token_of(self, study: str) -> str:
        self.judge(0, TOY_ENGINE, out="whole")
        return str(self.study("whole", study)["claims"][0]["worst"]["token"])

    def test_a_required_function_must_be_there_though_no_study_asks(self) -> None:
        self.judge(0, TOY_ENGINE, CONTRACT, "--require", "*_build_info", "--require", "version_*")
        printed = self.judge(1, TOY_ENGINE, CONTRACT, "--require", "math_engine_cyclic_m*")
        for name in ("map", "midpoint"):
            self.assertIn(f"FAIL required.math_engine_cyclic_{name}_f64: --require", printed)
            self.assertEqual(self.verdicts()[f"required.math_engine_cyclic_{name}_f64"], "violated")
        self.assertNotIn("replay", printed)
        self.judge(1, PARTIAL, CONTRACT, "--require", "build_info", only="tiers.decay")
        self.judge(2, str(TOYS / "libtoy_engine_lacking.so"), CONTRACT, "--require", "build_info",
                   only="tiers.square")
        self.assertIn("'*cylic*' matches no function",
                      self.judge(2, TOY_ENGINE, CONTRACT, "--require", "*cylic*"))

    def test_shards_join_only_under_the_same_flags(self) -> None:
        flags = (CONTRACT, "--require", "build_info")
        self.judge(1, PARTIAL, *flags, out="whole")
        for status, index in ((1, "1"), (0, "2"), (0, "3")):
            self.judge(status, PARTIAL, *flags, f"--shard={index}/3", out=index)
        shards = [f"{index}/report.json" for index in "321"]
        self.call(1, "merge", *shards, "--out", "merged")
        self.assert_same_reports("whole", "merged")
        self.judge(0, PARTIAL, CONTRACT, "--shard=2/3", out="2")
        self.assertIn("another --require", self.call(2, "merge", *shards))
        self.judge(0, TOY_ENGINE, "--shard=1/2", out="1")
        self.judge(0, TOY_ENGINE, "--shard=2/2", CONTRACT, out="2")
        self.assertIn("another --contract-only", self.call(2, "merge", *shards[1:]))

    def test_a_partial_library_has_a_baseline_and_may_not_lose_a_function(self) -> None:
        for name, engine, flags in (("both", TOY_ENGINE, ()), ("whole", TOY_ENGINE, (CONTRACT,)),
                                    ("partial", PARTIAL, (CONTRACT,))):
            self.judge(0, engine, *flags, out=name)
            self.call(0, "export", f"{name}/report.json", f"{name}.json", "--baseline")
        self.call(0, "compare", "partial.json", "partial/report.json", "--require-same-bits")
        self.call(0, "compare", "partial.json", "whole/report.json")
        self.assertIn("WORSE toy_decay: no longer implemented",
                      self.call(1, "compare", "whole.json", "partial/report.json"))
        self.assertIn("note: toy_decay: not implemented",
                      self.call(0, "compare", "both.json", "partial/report.json"))
        self.assertIn("the same tiers", self.call(2, "compare", "both.json", "whole/report.json",
                                                  "--require-same-bits"))

    def test_list_marks_the_engine_tier_or_leaves_it_out(self) -> None:
        self.assertIn("The bound is 4u. [engine tier]", self.call(0, "list", "--only", "tiers"))
        listed = self.call(0, "list", "--only", "tiers", CONTRACT)
        self.assertIn("tiers.square.bound_true", listed)
        self.assertNotIn("our", listed)
