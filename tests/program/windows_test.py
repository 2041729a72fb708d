"""math-engine.exe under wine writes the bytes that the native program writes. See ./dev windows."""

import os
import subprocess
import unittest
from pathlib import Path

from solving import BALL, PROGRAM, SPRING, Solving

WINDOWS = ["wine", os.environ["MATH_ENGINE_WINDOWS_PROGRAM"]]
MODELS = sorted((Path(__file__).parents[2] / "examples/models").glob("*.ode"))


class Windows(Solving):
    def outcome(self, program: list[str], arguments: list[str]) -> tuple[int, bytes, bytes, bytes]:
        """The exit status, the output, the errors and the chart."""
        chart = self.directory / "θ.svg"
        chart.unlink(missing_ok=True)
        done = subprocess.run([*program, "solve", *arguments], cwd=self.directory,
                              capture_output=True, timeout=120, check=False)
        drawn = chart.read_bytes() if chart.exists() else b""
        return done.returncode, done.stdout, done.stderr, drawn

    def agree(self, text: str | bytes, options: str = "", status: int = 0) -> None:
        (self.directory / "模型.ode").write_bytes(text.encode() if isinstance(text, str) else text)
        arguments = ["模型.ode", *options.split()]
        native = self.outcome([PROGRAM], arguments)
        self.assertEqual(native[0], status, native[2])
        for theirs, ours in zip(self.outcome(WINDOWS, arguments), native):
            self.assertEqual(theirs, ours)

    def test_every_example_and_its_chart(self) -> None:
        self.assertTrue(MODELS)
        for model in MODELS:
            with self.subTest(model=model.name):
                self.agree(model.read_bytes(), "--plot θ.svg")

    def test_options(self) -> None:
        for options in ("--json", "--certify", "--certify --json", "--method radau",
                        "--method dop853", "--method rk4 --step 0.01", "--sensitivity x(0)",
                        "--from 0.1234567890123456789 --every 0.03333333333333333", "--help"):
            with self.subTest(options=options):
                self.agree(BALL, options)

    def test_files_with_a_byte_order_mark(self) -> None:
        text = "\ufeff# Période 🙂\r\npar é=2 ± 0.1\r\nθ’ = –é*θ\r\nθ(0) = 1\r\n"
        for encoding in ("utf-8", "utf-16-le"):
            with self.subTest(encoding=encoding):
                self.agree(text.encode(encoding), "--set é=3")

    def test_a_comment_in_windows_1252(self) -> None:
        self.agree(("# Période à é\r\n" + SPRING).encode("cp1252"))

    def test_a_file_of_many_blocks(self) -> None:
        self.agree("# θ模型\r\n" * 20_000 + SPRING)

    def test_failures(self) -> None:
        self.agree("par speed=1\r\nθ' =\tsped\r\n", status=2)
        self.agree("", status=2)
        self.agree(SPRING, "--to 1,5", status=2)
        self.agree(SPRING, "--plot missing/θ.svg", status=2)
        self.agree(SPRING, "--plot 模型.ode", status=2)
        self.agree("x' = x^2\nx(0) = 1", status=1)


if __name__ == "__main__":
    unittest.main()
