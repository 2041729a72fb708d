"""Runs the `console` blocks of the given pages, and compares what they print with the pages.

Words must be the same, and figures to two digits: another libm moves the last digits of SciPy's
and GSL's errors. The commands run in a directory that looks like the root of the checkout, with the
blocks that are marked `file=NAME` saved in it.

usage: check_transcripts.py PROGRAM_DIRECTORY PAGE...
"""

import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from check_manual import FENCE, FILE_NAME

NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


def agree(printed: str, shown: str) -> bool:
    figures = zip(NUMBER.findall(printed), NUMBER.findall(shown))
    return (NUMBER.sub("0", printed).split() == NUMBER.sub("0", shown).split()
            and all(math.isclose(float(a), float(b), rel_tol=0.01) for a, b in figures))


def furnish(directory: Path, programs: Path, page: str) -> None:
    (directory / "build").mkdir()
    (directory / "build/main").symlink_to(programs.resolve())
    for name in ("examples", "include", "build/python"):
        (directory / name).symlink_to(Path(name).resolve())
    for block in FENCE.finditer(page):
        if file := FILE_NAME.match(block[0]):
            (directory / file[1]).write_text(block[2], encoding="utf-8")


def main() -> int:
    # Debian's Python comes first, since it is the one that has Debian's SciPy.
    path = f"{Path(sys.argv[1]).resolve()}:/usr/bin:{os.environ['PATH']}"
    failed = False
    for page in sys.argv[2:]:
        text = Path(page).read_text(encoding="utf-8")
        session = "".join(block[2] for block in FENCE.finditer(text) if block[1] == "console")
        with tempfile.TemporaryDirectory() as directory:
            furnish(Path(directory), Path(sys.argv[1]), text)
            for exchange in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
                command, shown = exchange.split("\n", 1)
                printed = subprocess.run(["bash", "-c", command], cwd=directory, text=True,
                                         env=os.environ | {"PATH": path}, timeout=120,
                                         stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
                if not agree(printed, shown):
                    print(f"{page}: `{command}` now prints:\n{printed}", file=sys.stderr)
                    failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
