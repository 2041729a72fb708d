"""Every small change that can be made to the engine's source, in an order that a seed decides."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

REASONS = Path("tests/surviving_mutants.txt")
EQUIVALENT = "[cannot change any result]"

# clang-format puts spaces round a binary operator, and none inside template brackets.
OPERATORS = {"+": "-", "-": "+", "*": "/", "/": "*", "+=": "-=", "-=": "+=", "*=": "/=",
             "&&": "||", "||": "&&", "&": "|", "|": "&", "|=": "&=", "<<": ">>", ">>": "<<"}
COMPARISONS = {"<": ["<=", ">="], "<=": ["<", ">"], ">": [">=", "<="], ">=": [">", "<"],
               "==": ["!="], "!=": ["=="]}
NUMBER = re.compile(r"(?<![\w.'])(0x[\da-fA-F.']+(p[-+]?\d+)?|\d[\d.']*(e[-+]?\d+)?)(?![\w.'])")
CHECK = re.compile(r"\bMATH_ENGINE_(REQUIRE\(|TRY\(\s*check)[^;]*;")
NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|^#(?:\\\n|[^\n])*|static_assert[^;]*;',
                      re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Mutant:
    file: Path
    start: int
    end: int
    replacement: str
    kind: str
    line: int
    key: str  # The file and the line's text with the change marked, so that it outlives a move.

    def applied_to(self, text: str) -> str:
        newlines = "\n" * text.count("\n", self.start, self.end)
        return text[:self.start] + self.replacement + newlines + text[self.end:]


def other_number(literal: str) -> str:
    """One more than an integer; twice a real, or 1 for zero."""
    digits = literal.replace("'", "")
    hexadecimal = digits.startswith("0x")
    if not re.search("p" if hexadecimal else "[.e]", digits):
        return format(int(digits, 0) + 1, "#x" if hexadecimal else "d")
    value = float.fromhex(digits) if hexadecimal else float(digits)
    return repr(2 * value or 1.0)


def changes(code: str) -> Iterator[tuple[re.Match[str], str, str]]:
    """Each place, with what may stand there instead and the kind of that change."""
    for match in re.finditer(r"(?<= )[-+*/&|<>=!]+(?=\s)", code):
        if match[0] in OPERATORS:
            yield match, OPERATORS[match[0]], "operator"
        for other in COMPARISONS.get(match[0], []):
            yield match, other, "comparison"
    for match in NUMBER.finditer(code):
        yield match, other_number(match[0]), "constant"
    for match in CHECK.finditer(code):
        yield match, ";", "dropped check"


def mutants_of(file: Path) -> Iterator[Mutant]:
    text = file.read_text(encoding="utf-8")
    code = NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)
    seen: Counter[str] = Counter()
    for match, replacement, kind in changes(code):
        start, end = match.span()
        before = text[text.rfind("\n", 0, start) + 1:start]
        after = text[end:text.index("\n", end)].split("//")[0]
        key = " ".join(f"{file}: {before}«{text[start:end]} → {replacement}»{after}".split())
        seen[key] += 1
        if seen[key] > 1:
            key += f" #{seen[key]}"
        yield Mutant(file, start, end, replacement, kind, text.count("\n", 0, start) + 1, key)


def drawn(seed: int) -> list[Mutant]:
    """A mutant's place in the order depends on itself alone, so new code reshuffles nothing."""
    mutants = [mutant for file in Path("src").rglob("*.[ch]pp") for mutant in mutants_of(file)]
    return sorted(mutants, key=lambda it: hashlib.sha256(f"{seed} {it.key}".encode()).digest())


def explained(text: str) -> dict[str, bool]:
    """Each survivor in the text of REASONS that has a heading and an indented reason, and whether
    it is equivalent: unable to change any result."""
    _, *sections = re.split(r"^(\[.*\])$", text, flags=re.MULTILINE)
    return {key: heading == EQUIVALENT
            for heading, section in zip(sections[::2], sections[1::2])
            for keys in re.findall(r"((?:^src/.*\n)+)    \S", section, re.MULTILINE)
            for key in keys.splitlines()}
