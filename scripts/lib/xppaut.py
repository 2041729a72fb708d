"""Checks that each example of XPPAUT is solved as XPPAUT solves it, or is refused by name.

usage: xppaut.py PROGRAM DIRECTORY [NAME...]

The examples' own settings give a few digits, so XPPAUT solves each twice, with tight settings and
with tighter ones. The rows are compared for as long as those two runs agree, which for a chaotic
model is not to the end.
"""

import csv
import math
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

Table = list[list[float]]

# Both are fractions of a column's largest value. XPPAUT keeps its results in single precision.
SETTLED = 1e-6
AGREED = 2e-6
LEAST_ROWS = 50

# The words of a refusal, and what a file must hold to deserve it.
REFUSALS = {
    "array": r"\[|sum\(|shift\(|^special",
    "delay": r"delay\(",
    "noise": r"^w\w* |ran\(|normal\(",
    "markov": r"^markov",
    "volterra": r"^volt|int[{\[]|\(t\) *=",
    "map": r"\(t\+1\)|meth\w*=d",
    "table": r"^tab",
    "algebraic": r"^0 *=|^solv",
    "external": r"^export",
}


class Mismatch(Exception):
    pass


def with_options(text: str, options: str) -> str:
    """The model without what changes XPPAUT's method or the rows and columns that it writes."""
    lines = []
    for line in re.sub(r"\\\n", "", text).splitlines():
        if re.fullmatch(r"(?i)\s*d(one)?\s*", line):
            break
        if line.lstrip().startswith("@"):
            lines += [f"@ {kept}" for kept in re.findall(r"(?i)\b(?:total|t0)=[^\s,]+", line)]
        elif not re.match(r"(?i)\s*(set|only) ", line):
            lines.append(line)
    return "\n".join([*lines, f"@ {options},bound=1e30,maxstor=200000", "done\n"])


def xppaut(text: str, options: str) -> Table:
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "model.ode").write_text(with_options(text, options), encoding="latin-1")
        subprocess.run(["xppaut", "model.ode", "-silent"], cwd=directory, env={"HOME": directory},
                       stdin=subprocess.DEVNULL, capture_output=True, timeout=120, check=False)
        output = Path(directory, "output.dat")
        lines = output.read_text(encoding="ascii").splitlines() if output.exists() else []
    return [[float(cell) for cell in line.split()] for line in lines]


def option(text: str, name: str, default: str) -> str:
    return str([default, *re.findall(rf"(?im)^@.*\b{name}=([^\s,]+)", text)][-1])


def two_runs(text: str) -> tuple[Table, Table]:
    spacing = float(option(text, "dt", "0.05"))
    if re.search(r"(?im)^global", text):
        # XPPAUT finds a crossing on the straight line between two steps, so they must be short.
        count = math.ceil(4e5 * spacing / float(option(text, "total", "20")))
        loose, tight = (f"meth=rk4,dt={spacing / n!r},nout={n}" for n in (count, 3 * count))
    else:
        stiff = option(text, "meth", "") == "cvode"
        method, least = ("cvode", 1e-12) if stiff else ("83dp", 1e-13)
        loose, tight = (f"meth={method},dt={spacing},tol={x},atol={x}"
                        for x in (10 * least, least))
    return xppaut(text, loose), xppaut(text, tight)


def distances(table: Table, standard: Table) -> list[float]:
    """For each row, the largest difference in any column. A column of tiny values is noise."""
    sizes = [max([1e-6, *(abs(x) for x in column if math.isfinite(x))])
             for column in zip(*standard)]
    return [max(abs(a - b) / size if math.isfinite(a) and math.isfinite(b)
                else 0 if repr(a) == repr(b) else math.inf
                for a, b, size in zip(row, other, sizes, strict=True))
            for row, other in zip(table, standard)]


def compare(ours: Table, text: str) -> tuple[str, str]:
    loose, tight = two_runs(text)
    own = distances(loose, tight)
    settled = next((i for i, distance in enumerate(own) if distance > SETTLED), len(own))
    if not any(math.isclose(row[0], ours[-1][0], rel_tol=1e-7) for row in tight[-2:]):
        ours = ours[:-1]  # The end is no multiple of the spacing, and XPPAUT has no row there.
    rows = min(settled, len(ours))
    if rows < min(LEAST_ROWS, len(ours)):
        raise Mismatch(f"XPPAUT agrees with itself on only {settled} rows")
    apart = distances(ours[:rows], tight)
    if max(apart) > AGREED:
        row = next(i for i, distance in enumerate(apart) if distance > AGREED)
        raise Mismatch(f"we have {ours[row]}, and XPPAUT has {tight[row]}")
    if len(ours) < len(tight) - 1:
        raise Mismatch(f"we end at t = {ours[-1][0]}, and XPPAUT at {tight[-1][0]}")
    return ("agrees" if rows == len(ours) else "agrees while XPPAUT is settled",
            f"within {max(apart):.0e}, to t = {ours[rows - 1][0]:g} of {ours[-1][0]:g}")


def refusal(message: str, text: str) -> tuple[str, str]:
    cause = message.splitlines()[0].split(": ", 1)[1]
    for word, sign in REFUSALS.items():
        if word in cause.lower() and re.search(sign, text, re.IGNORECASE | re.MULTILINE):
            return "refused by name", word
    if not xppaut(text, "meth=rk4"):
        return "refused by XPPAUT too", cause
    raise Mismatch(f"XPPAUT solves it, and we say: {cause}")


def examine(program: str, file: Path) -> tuple[str, str]:
    text = file.read_text(encoding="latin-1")
    done = subprocess.run([program, "solve", str(file), "--rtol=1e-15", "--atol=1e-15"],
                          capture_output=True, text=True, timeout=120, check=False)
    if done.returncode == 2:
        return refusal(done.stderr, text)
    if done.returncode != 0:
        raise Mismatch(done.stderr.strip() or f"the status is {done.returncode}")
    _, *rows = csv.reader(done.stdout.splitlines())
    return compare([[float(cell) for cell in row] for row in rows], text)


def main() -> int:
    program, directory, *names = sys.argv[1:]
    files = [Path(directory, f"{name}.ode") for name in names] or Path(directory).glob("*.ode")
    counts: Counter[str] = Counter()
    for file in sorted(files):
        try:
            verdict, detail = examine(program, file)
        except Mismatch as mismatch:
            verdict, detail = "FAILED", str(mismatch)
        counts[verdict] += 1
        print(f"{file.stem:16} {verdict}: {detail}", flush=True)
    print("; ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return int("FAILED" in counts or not counts)


if __name__ == "__main__":
    sys.exit(main())
