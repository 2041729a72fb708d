"""Only a survivor that is listed as unable to change a result is left out of the score."""

import unittest
from pathlib import Path

from mutants import Mutant, explained
from mutation_score import Score, Verdict

LISTED = explained("""
[cannot change any result]
src/same-1
src/same-2
    The same bits.
src/no-reason

[can change a result, but breaks no claim]
src/tuning
    Another substep.
""")


def evidence(killed: int, others: dict[str, str]) -> dict[str, object]:
    """Each of the others is given with the study that fails on it, if any does."""
    studies = {f"src/{n}": "motion.linear" for n in range(killed)} | others
    return Score({Mutant(Path(), 0, 0, "", "constant", 1, key):
                  Verdict("killed" if study else "survived", study, "")
                  for key, study in studies.items()}, LISTED).evidence(7)


class ScoreTest(unittest.TestCase):
    def test_the_pass_mark_applies_without_the_equivalent_mutants(self) -> None:
        result = evidence(19, {"src/same-1": "", "src/same-2": "", "src/tuning": ""})
        self.assertIn("19 of 22 mutants (86.3%), or 95.0% when the 2 ", str(result["summary"]))
        self.assertTrue(result["passed"])
        self.assertFalse(evidence(18, {"src/same-1": "", "src/tuning": ""})["passed"])

    def test_the_hashes_kill_nothing(self) -> None:
        self.assertTrue(evidence(19, {"src/bits": "same_bits.queries"})["passed"])
        self.assertFalse(evidence(18, {"src/bits": "same_bits.queries"})["passed"])

    def test_a_missing_or_refuted_reason_fails_any_score(self) -> None:
        self.assertFalse(evidence(99, {"src/no-reason": ""})["passed"])
        self.assertFalse(evidence(99, {"src/same-1": "same_bits.queries"})["passed"])
        self.assertTrue(evidence(99, {"src/tuning": "same_bits.queries"})["passed"])


if __name__ == "__main__":
    unittest.main()
