"""Has math-engine-verify judge mutants, several at a time."""

import re
import resource
import subprocess
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from mutant_build import PORTABLE, Survey, Workshop
from mutants import Mutant

VERIFIER = Path("build/main/math-engine-verify")
# These studies notice any change of bits, harmful or not. They are asked last, and only to tell a
# survivor that changes a result from one that may not.
RECORDED_BITS = "same_bits."


def verify(workshop: Workshop, *options: str) -> tuple[str, str]:
    """The first study that fails on the workshop's library, if any, and all that was printed."""
    done = subprocess.run([str(VERIFIER), "run", "--profile", "quick", "--fail-fast",
                           "--engine", str(workshop.library),
                           "--out", str(workshop.directory / "report"), *options],
                          capture_output=True, text=True, check=False)
    failed = re.search(r"^FAIL ([\w.]+)\.[\w*]+:", done.stdout, re.MULTILINE)
    if done.returncode != 0 and failed is None:
        raise SystemExit(f"mutate: the verifier gave no verdict:\n{done.stdout}{done.stderr}")
    return failed[1] if failed else "", done.stdout


def seconds_that_mean_a_hang(unoptimised: Workshop, jobs: int) -> float:
    """For one case: twice what the slowest whole study takes, so that no mutant is killed for being
    unoptimised."""
    failure, printed = verify(unoptimised, "--jobs", str(jobs))
    slowest = re.search(r"Slowest: \S+ ([\d.]+) s", printed)
    if failure or slowest is None:
        raise SystemExit(f"mutate: the engine does not pass as it is:\n{printed}")
    return 2 * float(slowest[1])


class Judge:
    def __init__(self, directory: Path, jobs: int) -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        listing = subprocess.check_output([VERIFIER, "list"], text=True)
        studies: list[str] = re.findall(r"^([\w.]+): .*\((?!0 quick)", listing, re.MULTILINE)
        self.recorded = [study for study in studies if study.startswith(RECORDED_BITS)]
        self.studies = [study for study in studies if study not in self.recorded]

        workshops = [Workshop(directory / f"work-{n}") for n in range(jobs)]
        self.survey = Survey(workshops[0], jobs)
        self.timeout = seconds_that_mean_a_hang(workshops[0], jobs)
        self.idle: SimpleQueue[Workshop] = SimpleQueue()
        for workshop in workshops:
            self.idle.put(workshop)

    def first_failure(self, workshop: Workshop, studies: list[str]) -> str:
        if not studies:
            return ""
        return verify(workshop, "--jobs", "1", "--timeout", str(self.timeout),
                      *(f"--only={study}.*" for study in studies))[0]

    def rounds(self, mutant: Mutant, units: list[Path], last_killer: str) -> list[list[str]]:
        """The studies, those whose names are most like the mutant's place first."""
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

    def judge_in(self, workshop: Workshop, mutant: Mutant, last_killer: str,
                 *options: str) -> tuple[str, str]:
        users = self.survey.users(mutant)
        rounds = self.rounds(mutant, users, last_killer)
        # No other part calls the batch code, so it is built only once the other studies pass.
        single = [unit for unit in users if "batch" not in unit.parts]
        stages = [(users, rounds)]
        if single and single != users:
            # Lanes lack some operators of a double, and what does not compile is not killed.
            batch = [unit for unit in users if unit not in single]
            if not workshop.compile_with(mutant, batch, "-fsyntax-only", *options):
                return "does not compile", ""
            stages = [(single, [[it for it in r if "batch" not in it] for r in rounds]),
                      (users, [[it for it in r if "batch" in it] for r in rounds])]
        stages[-1][1].append(self.recorded)
        for units, stage in stages:
            if not workshop.build(mutant, units, *options):
                return "does not compile", ""
            for studies in stage:
                if killer := self.first_failure(workshop, studies):
                    return "killed", killer
        return "survived", ""

    def judge_portably(self, workshop: Workshop, mutant: Mutant) -> tuple[str, str]:
        """For a line that this processor's build may have left out."""
        outcome, killer = self.judge_in(workshop, mutant, "", f"-D{PORTABLE}")
        if outcome != "survived":
            unchanged = replace(mutant, end=mutant.start, replacement="")
            built = workshop.build(unchanged, self.survey.users(mutant), f"-D{PORTABLE}")
            if not built or self.first_failure(workshop, [killer] if killer else []):
                raise SystemExit(f"mutate: the engine does not pass as it is with {PORTABLE}")
        return outcome, killer

    def judge(self, mutant: Mutant, last_killer: str) -> tuple[str, str]:
        """The outcome, and the study that killed it."""
        workshop = self.idle.get()
        try:
            verdict = self.judge_in(workshop, mutant, last_killer)
            if verdict[0] == "survived" and PORTABLE in mutant.file.read_text(encoding="utf-8"):
                return self.judge_portably(workshop, mutant)
            return verdict
        finally:
            self.idle.put(workshop)
