"""Runs the verifier as a user would, in a directory of its own."""

import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

BUILD = Path(os.environ["MATH_ENGINE_BUILD"]).resolve()
TOYS = BUILD / "tests" / "verifier"
TOY_VERIFIER = TOYS / "toy_verify"
TOY_ENGINE = str(TOYS / "libtoy_engine.so")
FIXTURES = Path(__file__).resolve().parent / "fixtures"
REPORT_FILES = ["junit.xml", "report.html", "report.json", "report.md"]
HOSTILE = "<script>alert(1)</script><img src=x> \"&amp; ]]> | `a` \x1b[2J"


class VerifierTest(unittest.TestCase):
    program = TOY_VERIFIER

    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)

    def call(self, status: int, *arguments: str, **environment: str) -> str:
        """Checks the exit status, and returns all that was printed."""
        done = subprocess.run([str(self.program), *arguments], cwd=self.directory,
                              env=os.environ | environment, text=True, timeout=300,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def run_toy(self, status: int, out: str, *arguments: str, **environment: str) -> str:
        return self.call(status, "run", "--engine", TOY_ENGINE, "--only", "toy", "--out", out,
                         *arguments, **environment)

    def text(self, path: str) -> str:
        return (self.directory / path).read_text(encoding="utf-8")

    def write(self, path: str, text: str) -> None:
        (self.directory / path).parent.mkdir(parents=True, exist_ok=True)
        (self.directory / path).write_text(text, encoding="utf-8")

    def give_evidence(self, path: str, kind: str, sources: str, passed: bool = True) -> None:
        self.write(path, json.dumps({
            "kind": kind, "passed": passed, "summary": f"From {path}.", "commit": "abc",
            "sources": sources, "figures": [{"name": "lines", "value": 99.5, "unit": "%"}]}))

    def study(self, out: str, name: str) -> Any:
        report = json.loads(self.text(f"{out}/report.json"))
        return next(study for study in report["studies"] if study["id"] == name)

    def assert_same_reports(self, out: str, other: str) -> None:
        for name in REPORT_FILES:
            self.assertEqual(self.text(f"{out}/{name}"), self.text(f"{other}/{name}"), name)


def first_replay(printed: str) -> list[str]:
    """The arguments of the first replay command, as a shell would read them."""
    return shlex.split(re.findall(r"math-engine-verify (replay [^\n<]*)", printed)[0])


def first_token(printed: str) -> str:
    return str(re.findall(r"math-engine-verify replay (\S+)", printed)[0])
