"""The project's #include lines. Run as a program, it checks that its arrows point one way.

usage: includes.py FILE...
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

# What the files under each directory may include. The first entry that matches decides.
ARROWS: dict[str, list[str]] = {
    "include": ["include"],
    "src": ["src", "include"],
    "reference": ["reference"],
    "scripts": [],
    "program": ["program", "include"],
    "python": ["python", "include"],
    "examples": ["examples", "include"],
    "verify/framework": ["verify/framework", "include"],
    "verify/abi": ["verify/abi", "verify/framework", "include"],
    "verify/results": ["verify/results", "verify/framework"],
    "verify/runner": ["verify/runner", "verify/results", "verify/framework", "include"],
    "verify/report": ["verify/report", "verify/results", "verify/framework"],
    "verify/proofs": ["verify", "reference", "include", "src"],
    "verify": ["verify", "reference", "include"],
    "fuzz": ["fuzz", "verify", "reference", "include"],
    "bench": ["bench", "verify", "reference", "include"],
    "tests/numeric": ["tests", "verify", "reference", "include", "src"],
    "tests/proofs": ["tests", "verify", "reference", "include", "src"],
    "tests": ["tests", "verify", "reference", "include"],
}


@cache
def includes(file: Path) -> list[tuple[int, Path]]:
    """The line and the path of each include of a file of ours, searched for as the build does."""
    found = []
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        if match := re.match(r'\s*#\s*include\s*["<]([^">]+)', line):
            paths = (Path(root, match[1]) for root in (str(file.parent), ".", "include", "src"))
            path = next((path.resolve() for path in paths if path.is_file()), None)
            if path is not None and path.is_relative_to(Path.cwd()):
                found.append((number, path.relative_to(Path.cwd())))
    return found


def closure(file: Path) -> set[Path]:
    """A file, and all of ours that it includes however indirectly."""
    reached, pending = set(), [file]
    while pending:
        if (path := pending.pop()) not in reached:
            reached.add(path)
            pending += [included for _, included in includes(path)]
    return reached


def wrong_arrows(file: Path) -> Iterator[str]:
    part = next((part for part in ARROWS if file.is_relative_to(part)), None)
    if part is None:
        yield f"{file}: its directory has no arrows in scripts/lib/includes.py"
        return
    for number, included in includes(file):
        if not any(included.is_relative_to(allowed) for allowed in ARROWS[part]):
            yield (f"{file}:{number}: includes {included}, but {part} may include only "
                   + ", ".join(ARROWS[part]))


if __name__ == "__main__":
    sys.exit("\n".join(fault for name in sys.argv[1:] for fault in wrong_arrows(Path(name))) or 0)
