"""A mutant that does not compile is passed over, but a broken compiler must stop the run."""

import tempfile
import unittest
from pathlib import Path
from unittest.mock import Mock, patch

from mutant_build import Workshop
from mutant_judge import Judge
from mutants import Mutant


class BuildTest(unittest.TestCase):
    def test_only_the_source_may_be_at_fault(self) -> None:
        with tempfile.TemporaryDirectory() as directory:
            workshop = Workshop(Path(directory) / "work")

            def compiles(source: str, *options: str) -> bool:
                (workshop.directory / "unit.cpp").write_text(source)
                return workshop.compile(Path("unit.cpp"), *options)

            self.assertTrue(compiles("int one = 1;"))
            self.assertFalse(compiles("int one = 1 / nullptr;"))
            self.assertFalse(compiles("template <int N> int endless() { return endless<N + 1>(); }"
                                      "int one = endless<0>();"))
            with self.assertRaisesRegex(SystemExit, "not at the source"):
                compiles("int one = 1;", "--no-such-option")
            with self.assertRaisesRegex(SystemExit, "not at the source"):
                compiles("#include <no_such_header>")

    def test_what_the_batch_code_cannot_compile_is_not_killed(self) -> None:
        header, single, batch = Path("src/shared.hpp"), Path("src/one.cpp"), Path("src/batch/n.cpp")
        text = "constexpr int width = 1;"
        at = text.index("1")
        judge = Mock()
        judge.survey.users.return_value = [single, batch]
        judge.rounds.return_value = [["any"]]
        judge.first_failure.return_value = "any"
        with tempfile.TemporaryDirectory() as directory:
            workshop = Workshop(Path(directory) / "work")
            (workshop.directory / header).write_text(text)
            (workshop.directory / single).write_text('#include "shared.hpp"')
            (workshop.directory / batch).write_text(
                '#include "shared.hpp"\nstatic_assert(width != 2);')

            def outcome(width: str) -> str:
                mutant = Mutant(header, at, at + 1, width, "constant", 1, "")
                with patch.object(workshop, "link"):
                    return Judge.judge_in(judge, workshop, mutant, "")[0]

            self.assertEqual(outcome("2"), "does not compile")
            self.assertEqual(outcome("3"), "killed")


if __name__ == "__main__":
    unittest.main()
