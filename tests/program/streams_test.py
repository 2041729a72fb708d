"""Long tables, Ctrl-C, the terminal, and output that cannot be written."""

import json
import math
import os
import pty
import signal
import subprocess
import unittest

from solving import SPRING, Solving

ENDLESS = "--to 1e15 --max-steps 1e18"


class Streams(Solving):
    def test_a_table_of_several_stretches_has_each_row_and_each_event_once(self) -> None:
        # Every other sample is at an event.
        text = SPRING + "n' = 0\nglobal 0 sin(pi*t) {n=n+1}"
        rows = self.rows(text, "--from 0.5 --to 140000.5 --every 0.5")
        self.assertEqual(len(rows), 280_001)
        for i, row in enumerate(rows):
            self.assertEqual(row["t"], (i + 1) / 2)
            self.assertIn(row["n"], (i // 2, (i + 1) // 2))
        self.assertLess(max(abs(row["x"] - math.cos(row["t"] - 0.5)) for row in rows), 1e-6)

    def test_memory_does_not_grow_with_the_rows(self) -> None:
        def peak_after(rows: int) -> int:
            assert process.stdout is not None
            for _ in range(rows):
                self.assertTrue(process.stdout.readline())
            with open(f"/proc/{process.pid}/status", encoding="ascii") as status:
                return int(status.read().split("VmHWM:")[1].split()[0])

        command = self.command(SPRING, "--to 1e5 --every 0.001 --plot chart.svg")
        with subprocess.Popen(command, cwd=self.directory, stdout=subprocess.PIPE) as process:
            self.addCleanup(process.kill)
            early = peak_after(200_000)
            self.assertLess(peak_after(1_000_000) - early, 1024)  # KiB
        self.assertEqual(process.returncode, -signal.SIGPIPE)

    def test_a_terminal_shows_progress_and_ctrl_c_gives_the_last_state(self) -> None:
        screen, terminal = pty.openpty()
        with subprocess.Popen(self.command(SPRING, ENDLESS + " --json"), stdout=subprocess.PIPE,
                              stderr=terminal,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
                              ) as process:
            os.close(terminal)
            shown = os.read(screen, 1000)
            process.send_signal(signal.SIGINT)
            result = json.loads(process.communicate(timeout=60)[0])
        os.close(screen)
        self.assertRegex(shown, rb"t = \S+ of 1e\+15 \(0%\), \d+ steps")
        self.assertEqual(process.returncode, 1)
        self.assertIn("interrupted", result["error"])
        self.assertGreater(result["t"], 0)
        self.near(result["state"]["x"], math.cos(result["t"]), 1e-4)

    def test_a_full_disk_is_no_success(self) -> None:
        for options in ("--to 0", "--to 1e5", "--json", "--help"):
            with open("/dev/full", "wb") as full:
                done = subprocess.run(self.command(SPRING, options), stdout=full, text=True,
                                      stderr=subprocess.PIPE, timeout=60, check=False)
            self.assertEqual(done.returncode, 2)
            self.assertIn("cannot write the output: No space left", done.stderr)


if __name__ == "__main__":
    unittest.main()
