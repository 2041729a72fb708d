"""./dev waits for apt's locks, and for nothing else. apt-get here is a stand-in."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

LOCKED = "E: Could not get lock /var/lib/apt/lists/lock. It is held by process 7 (apt-get)"
STAND_INS = {
    "dpkg-query": "exit 1",
    "sudo": 'exec "$@"',
    # The first call of each kind fails.
    "apt-get": 'cd "${0%/*}"; echo "$2" >>calls; [ -e "$2" ] && exit; touch "$2"\n'
               'echo "$FAULT" >&2; exit 100'}


def need(fault: str, seconds: int) -> tuple[int, list[str], str]:
    with tempfile.TemporaryDirectory() as directory:
        for name, script in STAND_INS.items():
            Path(directory, name).write_text(f"#!/bin/sh\n{script}\n")
            Path(directory, name).chmod(0o755)
        done = subprocess.run(
            ["bash", "-c", "source scripts/lib/common.sh; need a-package"], text=True,
            capture_output=True, check=False,
            env=os.environ | {"PATH": f"{directory}:{os.environ['PATH']}", "FAULT": fault,
                              "MATH_ENGINE_APT_WAIT": str(seconds)})
        return done.returncode, Path(directory, "calls").read_text().split(), done.stderr


class AptLock(unittest.TestCase):
    def test_both_commands_wait(self) -> None:
        self.assertEqual(need(LOCKED, 600)[:2], (0, ["update", "update", "install", "install"]))

    def test_another_fault_or_a_lock_held_too_long_ends_it_with_the_cause(self) -> None:
        for fault, seconds in (("E: No space left on device", 600), (LOCKED, 0)):
            status, calls, printed = need(fault, seconds)
            self.assertEqual((status, calls), (100, ["update"]))
            self.assertIn(fault, printed)


if __name__ == "__main__":
    unittest.main()
