"""Turns CTest's JUnit file into the evidence of kinds `properties` and `allocation`.

usage: test_evidence.py JUNIT.xml DIRECTORY
Prints the kinds that it wrote. A kind none of whose tests ran is left out.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from xml.etree import ElementTree


def properties(outcomes: dict[str, bool]) -> dict[str, Any] | None:
    # The tests of the generators are in the same program, and are not properties of the engine.
    held = {name: passed for name, passed in outcomes.items()
            if name.startswith("properties.") and not name.startswith("properties.Generators.")}
    if not held:
        return None
    groups = Counter(name.split(".")[1] for name in held)
    passing = Counter(name.split(".")[1] for name in held if held[name])
    return {"passed": all(held.values()),
            "summary": f"{sum(held.values())} of {len(held)} RapidCheck properties held on random "
                       "inputs.",
            "figures": [{"name": group, "value": passing[group], "unit": "held", "target": count}
                        for group, count in sorted(groups.items())]}


def allocation(outcomes: dict[str, bool]) -> dict[str, Any] | None:
    passed = outcomes.get("abi.imports")
    if passed is None:
        return None
    return {"passed": passed,
            "summary": "The library imports no function that allocates, locks or does I/O."
            if passed else "The library imports a function that the test abi.imports forbids."}


def main(junit: str, directory: str) -> None:
    outcomes = {case.get("name", ""): case.get("status") == "run"
                for case in ElementTree.parse(junit).iter("testcase")
                if case.get("status") in ("run", "fail")}
    for gather in (properties, allocation):
        if evidence := gather(outcomes):
            kind = gather.__name__
            Path(directory, f"{kind}.json").write_text(json.dumps({"kind": kind} | evidence))
            print(kind)


if __name__ == "__main__":
    main(*sys.argv[1:])
