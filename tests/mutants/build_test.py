"""A mutant that does not compile is passed over, but a broken compiler must stop the run."""

import tempfile
import unittest
from pathlib import Path

from mutant_build import Workshop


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


if __name__ == "__main__":
    unittest.main()
