"""`run`, `list` and `replay`, on sound engines and on engines that misbehave."""

import hashlib
import json
import os
import pty
import signal
import subprocess
from pathlib import Path

from harness import FIXTURES, REPORT_FILES, TOY_ENGINE, TOYS, VerifierTest, first_replay


class Run(VerifierTest):
    def test_a_sound_engine_passes_and_is_identified(self) -> None:
        self.assertIn("PASSED: All 3 promises held, on 8,003 cases", self.run_toy(0, "out"))
        self.assertEqual(sorted(os.listdir(self.directory / "out")), REPORT_FILES)
        report = json.loads(self.text("out/report.json"))
        self.assertEqual((report["schema_version"], report["seed"]), (1, 1))
        self.assertEqual(report["engine"]["sha256"],
                         hashlib.sha256(Path(TOY_ENGINE).read_bytes()).hexdigest())
        self.assertIn("sources=0123abcd", report["engine"]["build_info"])

    def test_jobs_change_nothing_and_the_seed_does(self) -> None:
        for status, fault in ((0, ""), (1, "nan"), (1, "crash")):
            self.run_toy(status, "one", "--jobs", "1", TOY_FAULT=fault)
            self.run_toy(status, "many", "--jobs", "5", TOY_FAULT=fault)
            self.assert_same_reports("one", "many")
        self.run_toy(0, "one")
        self.run_toy(0, "other", "--seed", "18446744073709551615")
        self.assertNotEqual(self.study("one", "toy.square")["inputs"],
                            self.study("other", "toy.square")["inputs"])

    def test_a_violation_replays_alone(self) -> None:
        printed = self.run_toy(1, "out", TOY_BOUND_FACTOR="0.5")
        self.assertIn("FAIL toy.square.bound_true: violated by", printed)
        self.assertNotIn("FAIL toy.square.positive", printed)
        replay = first_replay(printed)
        replayed = self.call(1, *replay, TOY_BOUND_FACTOR="0.5")
        self.assertIn("VIOLATED toy.square.bound_true", replayed)
        for name in ("x", "engine", "error", "bound"):
            self.assertRegex(replayed, rf"\n  {name} +\d[\d.e-]+ +0x1\.")
        self.assertIn("PASSED", self.call(0, *replay))

    def test_the_search_finds_a_violation_that_sampling_misses(self) -> None:
        # Rounding can reach 2^-53 of the square, so a factor below 1 is too small, but barely.
        self.run_toy(1, "out", TOY_BOUND_FACTOR="0.995")
        claim = self.study("out", "toy.square")["claims"][1]
        self.assertLess(claim["sampled_load"], 1)
        self.assertGreater(claim["worst"]["measurement"]["load"], 1)
        self.assertEqual(claim["cases"], 8000)

    def test_a_missing_function_fails_its_study_alone(self) -> None:
        printed = self.call(1, "run", "--engine", str(TOYS / "libtoy_engine_lacking.so"),
                            "--only", "toy")
        self.assertIn("FAIL toy.square.*: the engine lacks toy_square", printed)
        self.assertIn("2 of 3 promises failed", printed)

    def test_a_study_newer_than_the_engine_is_not_asked(self) -> None:
        self.assertIn("2 of 3 promises held", self.run_toy(0, "out", TOY_VERSION="1.0.9"))
        self.assertIn('<skipped message="not in this version"/>', self.text("out/junit.xml"))
        self.assertIn("All 3", self.run_toy(0, "out", TOY_VERSION="1.10.0"))
        self.assertIn("newer than the engine", self.run_toy(2, "out", TOY_VERSION="0.9.0"))

    def test_a_claim_that_is_never_reached_or_never_declared_fails(self) -> None:
        printed = self.call(1, "run", "--engine", TOY_ENGINE, "--only", "flawed")
        self.assertIn("FAIL flawed.unreached.ever: never reached", printed)
        self.assertIn("checks 'mistyped' without declaring it", printed)

    def test_fail_fast_stops_at_the_first_failure(self) -> None:
        printed = self.run_toy(1, "out", "--fail-fast", "--profile", "deep", "--jobs", "1",
                               TOY_FAULT="nan")
        self.assertIn("stopped at the first failure", printed)
        self.assertEqual(self.study("out", "toy.square")["cases"], 1)

    def test_a_terminal_sees_progress_and_an_interrupt_keeps_the_old_report(self) -> None:
        self.run_toy(0, "out")
        self.run_toy(0, "copy")
        terminal, its_end = pty.openpty()
        with subprocess.Popen([self.program, "run", "--engine", TOY_ENGINE, "--only", "toy",
                               "--out", "out"], cwd=self.directory, stderr=its_end,
                              env=os.environ | {"TOY_FAULT": "sleep"}) as run:
            os.close(its_end)
            self.assertIn(b"% toy.decay", os.read(terminal, 100))
            run.terminate()
        os.close(terminal)
        self.assertEqual(run.returncode, -signal.SIGTERM)
        self.assertEqual(sorted(os.listdir(self.directory / "out")), REPORT_FILES)
        self.assert_same_reports("out", "copy")

    def test_a_worker_that_has_barely_started_does_not_outlive_the_run(self) -> None:
        # Three workers identify the engine, and the fourth hangs. An orphan keeps the pipe open.
        for fork in "1234":
            self.call(-signal.SIGTERM, "run", "--engine", TOY_ENGINE, "--only", "toy.square",
                      "--jobs", "1", TOY_FAULT="sleep", TOY_INTERRUPT_AT_FORK=fork)

    def test_bad_arguments_are_named(self) -> None:
        for option, value, message in (
                ("--profile", "slow", "quick, standard or deep"), ("--seed", "-1", "--seed takes"),
                ("--seed", "18446744073709551616", "--seed takes"), ("--jobs", "0", "from 1 to"),
                ("--shard", "0/2", "the I of"), ("--shard", "3/2", "from 1 to 2"),
                ("--shard", "3", "takes I/N"), ("--timeout", "nan", "--timeout takes"),
                ("--only", "toy.cube", "no claim matches 'toy.cube'"), ("--sed", "1", "--sed")):
            self.assertIn(message, self.run_toy(2, "out", option, value))
        self.write("notes.so", "not a library")
        for engine in ("absent.so", "notes.so"):
            self.assertIn(f"cannot load the engine: ./{engine}",
                          self.call(2, "run", "--engine", engine))
        self.assertIn("cannot write notes.so/", self.run_toy(2, "notes.so"))
        self.assertEqual(os.listdir(self.directory), ["notes.so"])


class ListAndReplay(VerifierTest):
    def test_list_shows_the_chosen_claims(self) -> None:
        listed = self.call(0, "list", "--only", "*.bound_true")
        self.assertIn("toy.square.bound_true [proved] The error is within the bound.", listed)
        self.assertNotIn("toy.decay", listed)

    def test_every_command_has_examples(self) -> None:
        for command in ("run", "list", "replay", "compare", "merge", "export"):
            self.assertIn(f"\n  math-engine-verify {command} ", self.call(0, command, "--help"))

    def test_a_stored_token_still_replays(self) -> None:
        token = (FIXTURES / "token_v1.txt").read_text().strip()
        self.assertIn("1.0776509672885308", self.call(0, "replay", token, "--engine", TOY_ENGINE))
        self.assertIn("cut short", self.call(2, "replay", token[:-7], "--engine", TOY_ENGINE))
