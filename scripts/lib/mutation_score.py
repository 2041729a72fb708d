"""The share of mutants that the verifier kills, with and without the equivalent ones."""

from collections import Counter
from dataclasses import dataclass

from mutant_judge import RECORDED_BITS
from mutants import REASONS, Mutant

LEAST_COUNT = 200
LEAST_KILLED_PERCENT = 95


@dataclass
class Verdict:
    outcome: str  # "killed", "survived" or "does not compile"
    study: str  # The one that killed it.
    digest: str


def percent(part: int, whole: int) -> float:
    return 1000 * part // max(whole, 1) / 10


class Score:
    """The recorded bits notice a harmless change too, so what only they notice is not killed."""

    def __init__(self, verdicts: dict[Mutant, Verdict], reasons: dict[str, bool]) -> None:
        self.mutants = list(verdicts)
        noticed = [it for it in verdicts if verdicts[it].outcome == "killed"]
        survivors = [it for it in verdicts if it not in noticed]
        self.by_bits = [it for it in noticed if verdicts[it].study.startswith(RECORDED_BITS)]
        self.killed = len(noticed) - len(self.by_bits)
        self.equivalent = sum(reasons.get(it.key, False) for it in survivors)
        self.unexplained = [it for it in survivors if it.key not in reasons]
        self.wrongly_listed = [it for it in noticed if reasons.get(it.key, False)]

    def faults(self) -> list[str]:
        return [*(f"Line {it.line} needs a claim, or a reason in {REASONS}:\n{it.key}"
                  for it in self.unexplained),
                *(f"Line {it.line} changes a result, though {REASONS} says it cannot:\n{it.key}"
                  for it in self.wrongly_listed)]

    def evidence(self, seed: int) -> dict[str, object]:
        count = len(self.mutants)
        scored = count - self.equivalent
        of_all, of_scored = percent(self.killed, count), percent(self.killed, scored)
        kinds = Counter(mutant.kind for mutant in self.mutants).most_common()
        return {
            "kind": "mutants",
            "passed": of_scored >= LEAST_KILLED_PERCENT and not self.faults(),
            "summary": f"Without the same-bits hashes, the verifier's quick profile kills "
                       f"{self.killed} of {count} mutants ({of_all}%), or {of_scored}% when the "
                       f"{self.equivalent} that cannot change any result are left out.",
            "figures": [
                {"name": "Mutants", "value": count, "target": LEAST_COUNT,
                 "note": f"seed {seed}; " + ", ".join(f"{kind}: {n}" for kind, n in kinds)},
                {"name": "Killed, of those that can change a result", "value": of_scored,
                 "unit": "%", "target": LEAST_KILLED_PERCENT, "note": f"{self.killed} of {scored}"},
                {"name": "Killed, of all", "value": of_all, "unit": "%",
                 "note": f"{self.killed} of {count}"},
                {"name": "Cannot change any result", "value": self.equivalent,
                 "note": f"each has its reason in {REASONS}"},
                {"name": "Noticed by the same-bits hashes alone", "value": len(self.by_bits),
                 "note": "not counted as killed"},
                {"name": "Reasons that are missing or wrong", "value": len(self.faults()),
                 "target": 0}]}
