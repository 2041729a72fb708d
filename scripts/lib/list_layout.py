"""Prints the size and offset of every public field, and the value of every public constant."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

HEADERS = Path("include/math_engine")


def facts(header: str) -> Iterator[tuple[str, list[str]]]:
    """Each line's start, and the C expressions for its numbers."""
    code = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    for match in re.finditer(r"\b(MATH_ENGINE_\w+)\s*=|#define (MATH_ENGINE_\w+) +[\dU(]", code):
        name = match[1] or match[2]
        yield f"VALUE({name}", [name]
    for kind, body, name in re.findall(r"typedef (struct|enum) \w+ \{([^}]*)\} (\w+);", code):
        yield f"SIZE({name}", [f"sizeof({name})"]
        if kind == "struct":
            for field in re.findall(r"(\w+)(?:\[\w+\])*\s*[;,]", body):
                yield (f"FIELD({name}, {field}",
                       [f"offsetof({name}, {field})", f"sizeof((({name}*)0)->{field})"])


def main() -> None:
    lines = ["#include <math_engine/math_engine.h>", "#include <stdio.h>", "int main(void) {"]
    for header in sorted(HEADERS.glob("*.h")):
        for start, numbers in facts(header.read_text(encoding="utf-8")):
            arguments = "".join(f", (long long){number}" for number in numbers)
            lines.append(f'printf("{start}{", %lld" * len(numbers)})\\n"{arguments});')
    with tempfile.TemporaryDirectory() as directory:
        program = Path(directory) / "layout"
        subprocess.run(["cc", "-I", HEADERS.parent, "-xc", "-", "-o", program],
                       input="\n".join([*lines, "}"]), text=True, check=True)
        print("/* The released layout on 64-bit targets, written by `./dev abi --accept`. */",
              flush=True)
        subprocess.run([program], check=True)


if __name__ == "__main__":
    main()
