"""Builds mutants of the engine and has math-engine-verify judge each. A run can be interrupted:
a kill stands while its file is unchanged, and a survivor while the engine and the verifier are."""

import argparse
import hashlib
import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from mutant_build import Workshop
from mutants import Mutant, drawn

VERIFIER = Path("build/main/math-engine-verify")
OUT = Path("build/mutate")
REASONS = Path("tests/surviving_mutants.txt")
LEAST_COUNT = 200
LEAST_KILLED_PERCENT = 95


@dataclass
class Verdict:
    outcome: str  # "killed", "survived" or "does not compile"
    study: str  # The one that killed it.
    file_digest: str
    engine_digest: str
    verifier_digest: str


def digest(*files: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def read_explained() -> set[str]:
    """The keys that are followed by an indented reason."""
    text = REASONS.read_text(encoding="utf-8")
    return {key for keys in re.findall(r"((?:^src/.*\n)+)    \S", text, re.MULTILINE)
            for key in keys.splitlines()}


class Judge:
    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.workshop = Workshop(jobs)
        listing = subprocess.check_output([VERIFIER, "list"], text=True)
        self.studies: list[str] = re.findall(r"^([\w.]+): .*\((?!0 quick)", listing, re.MULTILINE)
        if failure := self.first_failure(self.studies):
            sys.exit(f"mutate: {failure} fails on the engine as it is")

    def first_failure(self, studies: list[str]) -> str:
        if not studies:
            return ""
        command = [str(VERIFIER), "run", "--profile", "quick", "--fail-fast", "--timeout", "3",
                   "--engine", str(self.workshop.library), "--jobs", str(self.jobs),
                   "--out", str(OUT / "report")]
        done = subprocess.run(command + [f"--only={study}.*" for study in studies],
                              capture_output=True, text=True, check=False)
        failed = re.search(r"^FAIL ([\w.]+)\.[\w*]+:", done.stdout, re.MULTILINE)
        if done.returncode != 0 and failed is None:
            sys.exit(f"mutate: the verifier gave no verdict:\n{done.stdout}{done.stderr}")
        return failed[1] if failed else ""

    def rounds(self, mutant: Mutant, units: list[Path], last_killer: str) -> list[list[str]]:
        """All the studies, those whose names are most like the mutant's place first."""
        def words(*paths: Path) -> set[str]:
            return {word for path in paths for word in path.with_suffix("").parts[1:]}

        def rank(study: str) -> int:
            tests = (study == last_killer,
                     mutant.kind == "dropped check" and study.startswith("contract.arguments"),
                     mutant.file.stem in study,
                     len(units) < 4 and any(unit.stem in study for unit in units),
                     any(word in study for word in words(mutant.file, *units)),
                     study.startswith("contract."))
            return (*tests, True).index(True)

        return [[study for study in self.studies if rank(study) == n] for n in range(7)]

    def judge(self, mutant: Mutant, last_killer: str) -> tuple[str, str]:
        users = self.workshop.users(mutant)
        rounds = self.rounds(mutant, users, last_killer)
        # No other part calls the batch code, so it is built only once the other studies pass.
        single = [unit for unit in users if "batch" not in unit.parts]
        stages = [(users, rounds)]
        if single and single != users:
            stages = [(single, [[it for it in r if "batch" not in it] for r in rounds]),
                      (users, [[it for it in r if "batch" in it] for r in rounds])]
        for units, stage in stages:
            if not self.workshop.build(mutant, units):
                return "does not compile", ""
            for studies in stage:
                if killer := self.first_failure(studies):
                    return "killed", killer
        return "survived", ""


def judge_all(options: argparse.Namespace, engine: str) -> dict[Mutant, Verdict]:
    """The first mutants of the draw that compile."""
    journal = OUT / "verdicts.json"
    known = {key: Verdict(**verdict) for key, verdict in
             (json.loads(journal.read_text()) if journal.exists() else {}).items()}
    verifier = digest(VERIFIER)
    judge = None
    verdicts: dict[Mutant, Verdict] = {}
    for mutant in [it for it in drawn(options.seed) if options.only in it.key]:
        if len(verdicts) == options.count:
            break
        verdict = known.get(mutant.key)
        file = digest(mutant.file)
        if verdict is None or options.fresh or verdict.file_digest != file or (
                verdict.outcome == "survived" and mutant.key not in read_explained()
                and (verdict.engine_digest, verdict.verifier_digest) != (engine, verifier)):
            judge = judge or Judge(options.jobs)
            outcome, study = judge.judge(mutant, verdict.study if verdict else "")
            verdict = known[mutant.key] = Verdict(outcome, study, file, engine, verifier)
            draft = journal.with_suffix(".new")
            draft.write_text(json.dumps({key: asdict(it) for key, it in known.items()}, indent=1))
            draft.replace(journal)
            print(f"{len(verdicts) + 1}: {outcome} {study and 'by ' + study}\n{mutant.key}",
                  flush=True)
        if verdict.outcome != "does not compile":
            verdicts[mutant] = verdict
    return verdicts


def evidence(verdicts: dict[Mutant, Verdict], unexplained: int, engine: str) -> dict[str, object]:
    count = len(verdicts)
    killed = sum(verdict.outcome == "killed" for verdict in verdicts.values())
    earlier = sum(verdict.engine_digest != engine for verdict in verdicts.values())
    kinds = Counter(mutant.kind for mutant in verdicts).most_common()
    percent = 1000 * killed // count / 10
    return {
        "kind": "mutants",
        "passed": percent >= LEAST_KILLED_PERCENT and unexplained == 0,
        "summary": f"The verifier's quick profile kills {killed} of {count} mutants; "
                   f"{count - killed - unexplained} of the survivors are explained.",
        "figures": [
            {"name": "Mutants", "value": count, "target": LEAST_COUNT,
             "note": ", ".join(f"{kind}: {n}" for kind, n in kinds)},
            {"name": "Killed", "value": percent, "unit": "%", "target": LEAST_KILLED_PERCENT},
            {"name": "Survivors that are not explained", "value": unexplained, "target": 0},
            {"name": "Verdicts kept from earlier sources", "value": earlier,
             "note": "the mutated file is the same"}]}


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev mutate", description=__doc__)
    parser.add_argument("--count", type=int, default=LEAST_COUNT, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--only", default="", metavar="TEXT",
                        help="only mutants whose path or line has this text; writes no evidence")
    parser.add_argument("--fresh", action="store_true", help="keep no earlier verdict")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    if options.count < 1 or options.jobs < 1:
        parser.error("--count and --jobs must be at least 1")

    OUT.mkdir(parents=True, exist_ok=True)
    engine = digest(*sorted(Path("src").rglob("*.[ch]pp")))
    verdicts = judge_all(options, engine)
    if not verdicts:
        parser.error(f"no mutant that compiles has '{options.only}'")
    explained = read_explained()
    unexplained = [mutant for mutant, verdict in verdicts.items()
                   if verdict.outcome == "survived" and mutant.key not in explained]
    for mutant in unexplained:
        print(f"Line {mutant.line} needs a claim, or a reason in {REASONS}:\n{mutant.key}")
    result = evidence(verdicts, len(unexplained), engine)
    print(result["summary"])
    if options.only or len(verdicts) < LEAST_COUNT:
        return 1 if unexplained else 0
    (OUT / "evidence.json").write_text(json.dumps(result))
    return 0 if result["passed"] else 1


if __name__ == "__main__":
    sys.exit(main())
