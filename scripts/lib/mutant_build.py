"""Builds a mutant of the engine as cheaply as it can. The units that it touches are compiled
without optimisation, and the rest are the release build's objects, which run faster."""

import re
import resource
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from includes import closure
from mutants import Mutant

WORK = Path("build/mutate/work").resolve()
RELEASE = Path("build/main/src").resolve()
# An index past the end of an array traps, where it might otherwise read something plausible.
COMPILE = ["g++", "-std=c++20", "-O0", "-g1", "-w", "-pipe", "-fPIC", "-fvisibility=hidden",
           "-ffp-contract=off", "-fno-exceptions", "-fno-rtti", "-fno-math-errno",
           "-fsanitize=bounds-strict", "-fsanitize-undefined-trap-on-error",
           "-DMATH_ENGINE_BUILDING", f"-I{Path('include').resolve()}", "-Isrc", f"-I{RELEASE}"]
STANDARD_HEADERS = ["algorithm", "array", "bit", "cfloat", "cmath", "cstring", "utility"]


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=WORK, capture_output=True, text=True, check=False)


class Workshop:
    """A copy of the sources, and the lines from which each unit has code."""

    library = WORK / "libmutant.so"

    def __init__(self, jobs: int) -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        shutil.rmtree(WORK, ignore_errors=True)
        shutil.copytree("src", WORK / "src")
        (WORK / "standard.hpp").write_text("".join(f"#include <{h}>\n" for h in STANDARD_HEADERS))
        run([*COMPILE, "standard.hpp"]).check_returncode()
        self.jobs = jobs
        self.reads = {unit: closure(unit) for unit in sorted(Path("src").rglob("*.cpp"))}
        if not self.compile(list(self.reads)) or not self.link([]):
            raise SystemExit("mutate: the engine does not build as it is")
        self.lines = {unit: self.lines_with_code(unit) for unit in self.reads}

    def compile(self, units: list[Path]) -> bool:
        def compiles(unit: Path) -> bool:
            command = [*COMPILE, "-include", "standard.hpp", "-c", str(unit)]
            return run([*command, "-o", f"{unit}.o"]).returncode == 0

        with ThreadPoolExecutor(self.jobs) as pool:
            return all(pool.map(compiles, units))

    def link(self, changed: list[Path]) -> bool:
        # The first copy of an inline function is the one that the linker keeps.
        objects = [f"{unit}.o" for unit in changed] + [
            f"{RELEASE}/CMakeFiles/math_engine.dir/{unit.relative_to('src')}.o"
            for unit in self.reads if unit not in changed]
        return run(["g++", "-shared", "-s", "-o", str(self.library), *objects]).returncode == 0

    @staticmethod
    def lines_with_code(unit: Path) -> set[tuple[str, int]]:
        table = run(["readelf", "--wide", "--debug-dump=decodedline", f"{unit}.o"]).stdout
        return {(Path(name).name, int(line))
                for name, line in re.findall(r"^(\S+\.[ch]pp) +(\d+) +0", table, re.MULTILINE)}

    def users(self, mutant: Mutant) -> list[Path]:
        """The units with code from the mutant's line, or all that read it if the compiler may
        evaluate it."""
        readers = [unit for unit, files in self.reads.items() if mutant.file in files]
        declaration = (WORK / mutant.file).read_text(encoding="utf-8")[:mutant.start]
        if re.search(r"\bconst(expr|eval)\b", re.split(r"\n};?\n", declaration)[-1]):
            return readers
        place = mutant.file.name, mutant.line
        return [unit for unit in readers if place in self.lines[unit]] or readers

    def build(self, mutant: Mutant, units: list[Path]) -> bool:
        copy = WORK / mutant.file
        original = copy.read_text(encoding="utf-8")
        copy.write_text(mutant.applied_to(original), encoding="utf-8")
        built = self.compile(units) and self.link(units)
        copy.write_text(original, encoding="utf-8")
        return built
