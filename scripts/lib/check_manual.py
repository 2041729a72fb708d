"""Runs every C and C++ block of the manual, follows its links, and reads the headers' comments.

usage: check_manual.py LIBRARY_DIRECTORY
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

FENCE = re.compile(r"^ *```(\S*)[^\n]*\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
# A block whose first line ends in `file=NAME` is a file, which its page's own commands use.
FILE_NAME = re.compile(r"[^\n]* file=(\S+)\n")
COMPILERS = {"c": ["cc", "-xc", "-std=c99"], "cpp": ["c++", "-xc++", "-std=c++20"]}
Fault = tuple[int, str]  # an offset in the file, and what is wrong there


def program_faults(text: str, library: Path) -> Iterator[Fault]:
    for block in FENCE.finditer(text):
        if block[1] not in COMPILERS or FILE_NAME.match(block[0]):
            continue
        with tempfile.TemporaryDirectory() as directory:
            program = f"{directory}/program"
            build = [*COMPILERS[block[1]], "-", "-Wall", "-Wextra", "-pedantic", "-Werror",
                     "-o", program, f"-I{Path.cwd()}/include", f"-L{library}",
                     f"-Wl,-rpath,{library}", "-lmath_engine", "-lm"]
            for step, command in (("compile", build), ("run", [program])):
                done = subprocess.run(command, input=block[2], cwd=directory, text=True,
                                      capture_output=True, timeout=120)
                if done.returncode != 0:
                    yield block.start(), f"fails to {step}:\n{done.stdout}{done.stderr}"
                    break


def prose(text: str) -> str:
    """The text with its code blocks blanked, so that offsets stay the same."""
    return FENCE.sub(lambda block: " " * len(block[0]), text)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)$", prose(page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_faults(text: str, page: Path) -> Iterator[Fault]:
    without_code = re.sub(r"`[^`\n]*`", lambda code: " " * len(code[0]), prose(text))
    for link in re.finditer(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]*))?\)", without_code):
        target = page.parent / unquote(link[1]) if link[1] else page
        if not target.exists():
            yield link.start(), f"there is no {link[1]}"
        elif link[2] and target.suffix == ".md" and unquote(link[2]) not in anchors(target):
            yield link.start(), f"{target.name} has no heading #{link[2]}"


def comment_faults(header: str) -> Iterator[Fault]:
    """What Doxygen cannot ask for: thread safety, and whether each pointer may be NULL."""
    for function in re.finditer(r"/\*\*((?:(?!\*/).)*)\*/\s*MATH_ENGINE_API[^(]*\(([^;]*)\);",
                                header, re.DOTALL):
        comment, parameters = function.groups()
        if "@par Thread safety" not in comment:
            yield function.end(), "the comment does not give the thread safety"
        for pointer in re.findall(r"(?:\*|_fn) (\w+)", parameters):
            if not re.search(rf"@param\S* (\w+, )*{pointer}\b[^@]*NULL", comment):
                yield function.end(), f"the comment does not say whether {pointer} may be NULL"


def main() -> int:
    library = Path(sys.argv[1]).resolve()
    pages = [*Path().glob("*.md"), *Path("docs").rglob("*.md")]
    failed = False
    for path in sorted([*pages, *Path("include").rglob("*.h")]):
        text = path.read_text(encoding="utf-8")
        faults = ([*program_faults(text, library), *link_faults(text, path)] if path in pages
                  else list(comment_faults(text)))
        for offset, fault in faults:
            print(f"{path}:{text.count(chr(10), 0, offset) + 1}: {fault}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
