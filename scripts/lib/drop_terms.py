"""Builds the engine without each term of a certified radius in turn. The verifier must find a false
certificate in every one."""

import argparse
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

from includes import closure
from mutant_build import UNITS, Workshop
from mutant_judge import VERIFIER
from mutants import Mutant

TERMS = Path("tests/certified_terms.txt")
ENTRY = re.compile(r"^(\w.*)\n    (\S+): (.*)«(.*) → (.*)»(.*)$", re.MULTILINE)
# The cheapest first. A run that merely gives up has told no lie, so "certified" and "tight" are
# not among the claims.
CLAIMS = ["certified.functions.contains", "certified.hard_cases.contains",
          "certified.hard_cases.events", "certified.random_models.contains",
          "certified.random_models.any_rounding"]


def mutant_of(name: str, file: str, before: str, old: str, new: str, after: str) -> Mutant:
    def loosely(code: str) -> str:
        return r"\s*".join(re.escape(letter) for letter in code if letter != " ")

    text = Path(file).read_text(encoding="utf-8") if Path(file).exists() else ""
    places = list(re.finditer(rf"{loosely(before)}\s*({loosely(old)})\s*{loosely(after)}", text))
    if len(places) != 1:
        raise SystemExit(f"drop-terms: '{name}' matches {len(places)} places in {file}")
    start, end = places[0].span(1)
    return Mutant(Path(file), start, end, new, "dropped term", text.count("\n", 0, start) + 1, name)


def broken_claim(library: Path, directory: Path) -> str:
    for study in dict.fromkeys(claim.rpartition(".")[0] for claim in CLAIMS):
        done = subprocess.run([str(VERIFIER), "run", "--only", f"{study}.*", "--jobs", "1",
                               "--engine", str(library), "--out", str(directory / "report")],
                              capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            raise SystemExit(f"drop-terms: the verifier gave no verdict:\n{done.stderr}")
        for claim in re.findall(r"^FAIL ([\w.]+): violated", done.stdout, re.MULTILINE):
            if claim in CLAIMS:
                return str(claim)
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev drop-terms", description=__doc__)
    parser.add_argument("names", nargs="*", help="only terms whose names have one of these")
    parser.add_argument("--jobs", type=int, default=1, help="terms at a time")
    options = parser.parse_args()
    mutants = [mutant_of(*entry) for entry in ENTRY.findall(TERMS.read_text(encoding="utf-8"))]
    chosen = [it for it in mutants if any(name in it.key for name in options.names or [""])]
    if not chosen or options.jobs < 1:
        parser.error("no term has such a name" if not chosen else "--jobs must be at least 1")

    out = Path("build/drop-terms")
    if claim := broken_claim(Path("build/main/libmath_engine.so"), out):
        raise SystemExit(f"drop-terms: the engine fails {claim} as it is")
    idle: SimpleQueue[Workshop] = SimpleQueue()
    for n in range(options.jobs):
        idle.put(Workshop(out / f"work-{n}"))

    def is_caught(mutant: Mutant) -> bool:
        workshop = idle.get()
        try:
            if not workshop.build(mutant, [it for it in UNITS if mutant.file in closure(it)]):
                raise SystemExit(f"drop-terms: the engine does not compile without '{mutant.key}'")
            broken = broken_claim(workshop.library, workshop.directory)
        finally:
            idle.put(workshop)
        print(f"{mutant.key}: {broken or 'NOT CAUGHT'}", flush=True)
        return bool(broken)

    with ThreadPoolExecutor(options.jobs) as pool:
        caught = sum(pool.map(is_caught, chosen))
    print(f"{caught} of {len(chosen)} were caught.")
    return 0 if caught == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
