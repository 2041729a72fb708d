"""The mutation figure is worth as much as the changes that it is drawn from."""

import tempfile
import unittest
from pathlib import Path

from mutants import REASONS, drawn, explained, mutants_of


def mutated(text: str) -> set[str]:
    with tempfile.TemporaryDirectory() as directory:
        file = Path(directory, "unit.cpp")
        file.write_text(text + "\n", encoding="utf-8")
        return {mutant.applied_to(text) for mutant in mutants_of(file)}


class Changes(unittest.TestCase):
    def test_operators_trade_places(self) -> None:
        self.assertEqual(mutated("a + b * c && d"),
                         {"a - b * c && d", "a + b / c && d", "a + b * c || d"})

    def test_a_comparison_is_negated_and_gains_or_loses_its_equality(self) -> None:
        self.assertEqual(mutated("a < b"), {"a >= b", "a <= b"})
        self.assertEqual(mutated("a >= b"), {"a < b", "a > b"})

    def test_an_integer_grows_by_one_and_a_real_doubles(self) -> None:
        for literal, other in (("1'000", "1001"), ("0x7fe", "0x7ff"), ("0x1p-2", "0.5"),
                               ("1e-3", "0.002"), ("0.0", "1.0")):
            self.assertEqual(mutated(f"x = {literal};"), {f"x = {other};"})

    def test_a_check_is_dropped_and_later_lines_keep_their_numbers(self) -> None:
        self.assertEqual(mutated("MATH_ENGINE_TRY(check_a(x,\n y));\nMATH_ENGINE_TRY(step());"),
                         {";\n\nMATH_ENGINE_TRY(step());"})

    def test_what_is_not_run_is_left_alone(self) -> None:
        self.assertEqual(mutated('#define N 1\nVec3<T> f64 = g("1 + 2"); // a < 3\n'
                                 "static_assert(N < 2);"), set())


class Draw(unittest.TestCase):
    def test_a_seed_orders_the_same_mutants(self) -> None:
        first, second = drawn(1), drawn(2)
        self.assertNotEqual(first[:20], second[:20])
        self.assertEqual(set(first), set(second))
        self.assertEqual(len({mutant.key for mutant in first}), len(first))

    def test_each_listed_survivor_still_exists_and_has_a_reason(self) -> None:
        text = REASONS.read_text(encoding="utf-8")
        listed = {line for line in text.splitlines() if line.startswith("src/")}
        self.assertEqual(listed - {mutant.key for mutant in drawn(1)}, set())
        self.assertEqual(listed - set(explained(text)), set())


if __name__ == "__main__":
    unittest.main()
