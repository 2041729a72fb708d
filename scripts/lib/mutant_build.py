"""Builds a mutant of the engine as cheaply as it can. The units that it touches are compiled
without optimisation, and the rest are the release build's objects, which run faster."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from includes import closure
from mutants import Mutant

RELEASE = Path("build/main/src").resolve()
# An index past the end of an array traps, where it might otherwise read something plausible.
COMPILE = ["g++", "-std=c++20", "-O0", "-w", "-pipe", "-fPIC", "-fvisibility=hidden",
           "-ffp-contract=off", "-fno-exceptions", "-fno-rtti", "-fno-math-errno",
           "-fsanitize=bounds-strict", "-fsanitize-undefined-trap-on-error",
           "-D_GLIBCXX_ASSERTIONS", "-DMATH_ENGINE_BUILDING", f"-I{Path('include').resolve()}",
           "-Isrc", f"-I{RELEASE}"]
STANDARD_HEADERS = ["algorithm", "array", "bit", "cfloat", "cmath", "cstring", "functional",
                    "iterator", "span", "utility"]
PORTABLE = "MATH_ENGINE_PORTABLE_LANES"  # Compiles what other processors would run.
# The other fatal errors, such as a full disk, are the machine's.
SOURCE_FAULT = re.compile(r":\d+:\d+: (error: |fatal error: template instantiation depth)")
UNITS = sorted(Path("src").rglob("*.cpp"))


class Workshop:
    """A copy of the sources, in which one mutant is built at a time."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory.resolve()
        self.library = self.directory / "libmutant.so"
        shutil.rmtree(directory, ignore_errors=True)
        shutil.copytree("src", directory / "src")
        (directory / "standard.hpp").write_text(
            "".join(f"#include <{header}>\n" for header in STANDARD_HEADERS))
        self.run([*COMPILE, "-g1", "standard.hpp"]).check_returncode()

    def run(self, command: list[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.directory, capture_output=True, text=True,
                              env=os.environ | {"LC_ALL": "C"}, check=False)

    def compile(self, unit: Path, *options: str) -> bool:
        command = [*COMPILE, *options, "-include", "standard.hpp", "-c", str(unit)]
        done = self.run([*command, "-o", f"{unit}.o"])
        if done.returncode != 0 and not SOURCE_FAULT.search(done.stderr):
            raise SystemExit(f"mutate: the compiler failed, and not at the source:\n{done.stderr}")
        return done.returncode == 0

    def link(self, changed: list[Path]) -> None:
        # The first copy of an inline function is the one that the linker keeps.
        objects = [f"{unit}.o" for unit in changed] + [
            f"{RELEASE}/CMakeFiles/math_engine.dir/{unit.relative_to('src')}.o"
            for unit in UNITS if unit not in changed]
        done = self.run(["g++", "-shared", "-s", "-o", str(self.library), *objects])
        if done.returncode != 0:
            raise SystemExit(f"mutate: the linker failed:\n{done.stderr}")

    def compile_with(self, mutant: Mutant, units: list[Path], *options: str) -> bool:
        copy = self.directory / mutant.file
        original = copy.read_text(encoding="utf-8")
        copy.write_text(mutant.applied_to(original), encoding="utf-8")
        built = all(self.compile(unit, *options) for unit in units)
        copy.write_text(original, encoding="utf-8")
        return built

    def build(self, mutant: Mutant, units: list[Path], *options: str) -> bool:
        built = self.compile_with(mutant, units, *options)
        if built:
            self.link(units)
        return built


class Survey:
    """The lines from which each unit has code. Making it leaves the workshop's library unchanged
    but wholly unoptimised, which is as slow as a mutant that does no harm can be."""

    def __init__(self, workshop: Workshop, jobs: int) -> None:
        with ThreadPoolExecutor(jobs) as pool:
            compiled = all(pool.map(lambda unit: workshop.compile(unit, "-g1"), UNITS))
        if not compiled:
            raise SystemExit("mutate: the engine does not build as it is")
        workshop.link(UNITS)
        self.reads = {unit: closure(unit) for unit in UNITS}
        self.lines = {unit: self.lines_with_code(workshop, unit) for unit in UNITS}

    @staticmethod
    def lines_with_code(workshop: Workshop, unit: Path) -> set[tuple[str, int]]:
        table = workshop.run(["readelf", "--wide", "--debug-dump=decodedline", f"{unit}.o"]).stdout
        return {(Path(name).name, int(line))
                for name, line in re.findall(r"^(\S+\.[ch]pp) +(\d+) +0", table, re.MULTILINE)}

    def users(self, mutant: Mutant) -> list[Path]:
        """The units with code from the mutant's line, or all that read it if the compiler may
        evaluate it."""
        readers = [unit for unit, files in self.reads.items() if mutant.file in files]
        declaration = mutant.file.read_text(encoding="utf-8")[:mutant.start]
        if re.search(r"\bconst(expr|eval)\b", re.split(r"\n};?\n", declaration)[-1]):
            return readers
        place = mutant.file.name, mutant.line
        return [unit for unit in readers if place in self.lines[unit]] or readers
