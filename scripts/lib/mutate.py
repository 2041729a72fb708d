"""Builds mutants of the engine and has math-engine-verify judge each. A run can be interrupted:
a verdict stands while the engine and the verifier are unchanged."""

import argparse
import hashlib
import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from mutant_judge import RECORDED_BITS, VERIFIER, Judge
from mutants import REASONS, Mutant, drawn, explained_keys

OUT = Path("build/mutate")
LEAST_COUNT = 200
LEAST_KILLED_PERCENT = 95


@dataclass
class Verdict:
    outcome: str  # "killed", "survived" or "does not compile"
    study: str  # The one that killed it.
    digest: str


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


def evidence(verdicts: dict[Mutant, Verdict], unexplained: int, seed: int) -> dict[str, object]:
    count = len(verdicts)
    killed = sum(verdict.outcome == "killed" for verdict in verdicts.values())
    by_bits = sum(verdict.study.startswith(RECORDED_BITS) for verdict in verdicts.values())
    kinds = Counter(mutant.kind for mutant in verdicts).most_common()
    percent = 1000 * killed // count / 10
    return {
        "kind": "mutants",
        "passed": percent >= LEAST_KILLED_PERCENT and unexplained == 0,
        "summary": f"The verifier's quick profile kills {killed} of {count} mutants; "
                   f"{count - killed - unexplained} of the survivors are explained.",
        "figures": [
            {"name": "Mutants", "value": count, "target": LEAST_COUNT,
             "note": f"seed {seed}; " + ", ".join(f"{kind}: {n}" for kind, n in kinds)},
            {"name": "Killed", "value": percent, "unit": "%", "target": LEAST_KILLED_PERCENT},
            {"name": "Killed by the recorded bits alone", "value": by_bits,
             "note": "they change a result or what a callback is shown, and break no other claim"},
            {"name": "Survivors that are not explained", "value": unexplained, "target": 0}]}


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev mutate", description=__doc__)
    parser.add_argument("--count", type=int, default=LEAST_COUNT, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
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
    explained = explained_keys()
    unexplained = [mutant for mutant, verdict in verdicts.items()
                   if verdict.outcome == "survived" and mutant.key not in explained]
    for mutant in unexplained:
        print(f"Line {mutant.line} needs a claim, or a reason in {REASONS}:\n{mutant.key}")
    result = evidence(verdicts, len(unexplained), options.seed)
    print(result["summary"])
    if options.only or len(verdicts) < LEAST_COUNT:
        return 1 if unexplained else 0
    (OUT / "evidence.json").write_text(json.dumps(result))
    return 0 if result["passed"] else 1


if __name__ == "__main__":
    sys.exit(main())
