"""Runs clang-tidy in parallel on each translation unit that has changed since it last passed.

usage: tidy.py BUILD_DIRECTORY JOBS FILE...
"""

import hashlib
import json
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from includes import closure

PLUGIN = Path("scripts/lib/tidy_scope.cpp")


def clang_flags(command: str) -> list[str]:
    """Clang cannot read GCC's precompiled headers, and without them a missing #include shows."""
    words = shlex.split(command)
    flags = words[1:words.index("-o")]
    for header in [flag for flag in flags if "cmake_pch" in flag]:
        at = flags.index(header)
        del flags[at - 1:at + 1]
    return [*flags, "-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument"]


def members(unit: Path) -> list[str]:
    """The files that CMake compiles as this unit."""
    if unit.parent.name != "Unity":
        return [str(unit)]
    return re.findall(r'#include "(.*)"', unit.read_text(encoding="utf-8"))


class Tidy:
    def __init__(self, build: Path) -> None:
        self.passed = build / "tidy-passed"
        self.passed.mkdir(exist_ok=True)
        database = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
        self.commands = {file: entry["command"]
                         for entry in database for file in members(Path(entry["file"]))}
        tool = subprocess.check_output(["clang-tidy", "--version"]) + PLUGIN.read_bytes()
        self.settings = tool + Path(".clang-tidy").read_bytes() + Path(__file__).read_bytes()

        prefix = Path(shutil.which("clang-tidy") or "").resolve().parents[1]
        self.plugin_flags = ["-std=c++17", "-fno-rtti", "-isystem", str(prefix / "include")]
        self.plugin = build.resolve() / f"tidy-scope-{hashlib.sha256(tool).hexdigest()[:16]}.so"
        if not self.plugin.exists():
            subprocess.run(["g++", *self.plugin_flags, "-shared", "-fPIC", str(PLUGIN),
                            "-o", str(self.plugin)], check=True)

    def flags(self, unit: Path) -> list[str]:
        if command := self.commands.get(str(unit.resolve())):
            return clang_flags(command)
        if unit == PLUGIN:
            return self.plugin_flags
        if unit.is_relative_to("python"):  # pip builds these.
            headers = subprocess.check_output(["pkg-config", "--cflags", "python3"], text=True)
            return ["-std=c++20", "-fsized-deallocation", "-Iinclude",
                    *(flag.replace("-I", "-isystem", 1) for flag in shlex.split(headers))]
        # The outside consumer is not part of this build.
        return ["-std=c99" if unit.suffix == ".c" else "-std=c++20", "-I.", "-Iinclude", "-Isrc"]

    def command(self, unit: Path) -> list[str]:
        return ["clang-tidy", "--quiet", f"--load={self.plugin}", str(unit), "--",
                *self.flags(unit)]

    def stamp(self, unit: Path) -> Path:
        digest = hashlib.sha256(self.settings)
        digest.update(shlex.join(self.command(unit)).encode())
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
