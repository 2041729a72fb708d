"""Builds mutants of the engine and has math-engine-verify judge each. A run can be interrupted:
a verdict stands while the engine and the verifier are unchanged."""

import argparse
import hashlib
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import cached_property
from itertools import islice
from pathlib import Path

from mutant_judge import VERIFIER, Judge
from mutants import REASONS, Mutant, drawn, explained
from mutation_score import LEAST_COUNT, Score, Verdict

OUT = Path("build/mutate")


def current_digest() -> str:
    """Of all that a verdict rests on: the engine's sources, the verifier, and how it is asked."""
    files = [*sorted(Path("src").rglob("*.[ch]pp")), *sorted(Path("include").rglob("*.h")),
             *sorted(Path("scripts/lib").glob("mutant_*.py")), VERIFIER]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


class Run:
    def __init__(self, jobs: int, fresh: bool) -> None:
        self.jobs = jobs
        self.fresh = fresh
        self.digest = current_digest()
        self.journal = OUT / "verdicts.json"
        stored = json.loads(self.journal.read_text()) if self.journal.exists() else {}
        self.known = {key: Verdict(it["outcome"], it["study"], it.get("digest", ""))
                      for key, it in stored.items()}

    @cached_property
    def judge(self) -> Judge:
        return Judge(OUT, self.jobs)

    def record(self, mutant: Mutant, outcome: str, study: str) -> None:
        if current_digest() != self.digest:
            raise SystemExit("mutate: the engine or the verifier changed during the run")
        self.known[mutant.key] = Verdict(outcome, study, self.digest)
        draft = self.journal.with_suffix(".new")
        draft.write_text(json.dumps({key: asdict(it) for key, it in self.known.items()}, indent=1))
        draft.replace(self.journal)
        print(f"{outcome}{study and ' by ' + study}\n{mutant.key}", flush=True)

    def bring_up_to_date(self, mutants: list[Mutant]) -> None:
        """An outdated verdict still says which study to ask first."""
        earlier = {it: self.known.get(it.key, Verdict("", "", "")) for it in mutants}
        due = [it for it in mutants if self.fresh or earlier[it].digest != self.digest]
        if not due:
            return
        pool = ThreadPoolExecutor(self.jobs)
        try:
            found = pool.map(self.judge.judge, due, [earlier[it].study for it in due])
            for mutant, (outcome, study) in zip(due, found):
                self.record(mutant, outcome, study)
        finally:
            pool.shutdown(cancel_futures=True)

    def first_that_compile(self, mutants: list[Mutant], count: int) -> dict[Mutant, Verdict]:
        verdicts: dict[Mutant, Verdict] = {}
        rest = iter(mutants)
        while taken := list(islice(rest, count - len(verdicts))):
            self.bring_up_to_date(taken)
            verdicts |= {it: self.known[it.key] for it in taken
                         if self.known[it.key].outcome != "does not compile"}
        return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev mutate", description=__doc__)
    parser.add_argument("--count", type=int, default=LEAST_COUNT, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=11, help="default: %(default)s")
    parser.add_argument("--only", default="", metavar="TEXT",
                        help="only mutants whose path or line has this text; writes no evidence")
    parser.add_argument("--fresh", action="store_true", help="keep no earlier verdict")
    parser.add_argument("--jobs", type=int, default=1, help="mutants at a time")
    options = parser.parse_args()
    if options.count < 1 or options.jobs < 1:
        parser.error("--count and --jobs must be at least 1")

    OUT.mkdir(parents=True, exist_ok=True)
    chosen = [it for it in drawn(options.seed) if options.only in it.key]
    verdicts = Run(options.jobs, options.fresh).first_that_compile(chosen, options.count)
    if not verdicts:
        parser.error(f"no mutant that compiles has '{options.only}'")
    score = Score(verdicts, explained(REASONS.read_text(encoding="utf-8")))
    for mutant in score.by_bits:
        print(f"Line {mutant.line} is noticed by the same-bits hashes alone:\n{mutant.key}")
    result = score.evidence(options.seed)
    print(*score.faults(), result["summary"], sep="\n")
    if options.only or len(verdicts) < LEAST_COUNT:
        return 1 if score.faults() else 0
    (OUT / "evidence.json").write_text(json.dumps(result))
    return 0 if result["passed"] else 1


if __name__ == "__main__":
    sys.exit(main())
