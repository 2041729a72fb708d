"""Runs clang-tidy in parallel on each translation unit that has changed since it last passed.

usage: tidy.py BUILD_DIRECTORY JOBS FILE...
"""

import hashlib
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from includes import closure


class Tidy:
    def __init__(self, build: Path) -> None:
        self.build = build
        self.passed = build / "tidy-passed"
        self.passed.mkdir(exist_ok=True)
        database = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
        self.commands: dict[str, str] = {entry["file"]: entry["command"] for entry in database}
        self.settings = subprocess.check_output(["clang-tidy", "--version"])
        self.settings += Path(".clang-tidy").read_bytes() + Path(__file__).read_bytes()

    def command(self, unit: Path) -> list[str]:
        if str(unit.resolve()) in self.commands:
            return ["clang-tidy", "--quiet", "-p", str(self.build), str(unit),
                    "--extra-arg=-Wno-unknown-warning-option",
                    "--extra-arg=-Wno-ignored-optimization-argument"]
        # The fuzzers and the outside consumer are not part of this build.
        standard = "-std=c99" if unit.suffix == ".c" else "-std=c++20"
        return ["clang-tidy", "--quiet", str(unit), "--", standard, "-I.", "-Iinclude", "-Isrc"]

    def stamp(self, unit: Path) -> Path:
        digest = hashlib.sha256(self.settings)
        digest.update(self.commands.get(str(unit.resolve()), str(unit)).encode())
        for path in sorted(closure(unit)):
            digest.update(path.read_bytes())
        return self.passed / digest.hexdigest()

    def check(self, unit: Path) -> bool:
        stamp = self.stamp(unit)
        if not stamp.exists():
            done = subprocess.run(self.command(unit), text=True, capture_output=True)
            if done.returncode != 0:
                print(f"clang-tidy failed on {unit}:\n{done.stdout or done.stderr}", flush=True)
                return False
            stamp.touch()
        return True


def main() -> int:
    tidy = Tidy(Path(sys.argv[1]))
    with ThreadPoolExecutor(int(sys.argv[2])) as pool:
        verdicts = list(pool.map(tidy.check, map(Path, sys.argv[3:])))
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
