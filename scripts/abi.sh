#!/usr/bin/env bash
# Fail on any change to the ABI but an addition; --accept adds those to the baseline.
# --replace overwrites the baseline whatever changed, which only a new major version may do.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/engine_builds.sh

action=${1:-check}
if (($# > 1)) || [[ ! $action =~ ^(check|--accept|--replace)$ ]]; then
    echo "usage: ./dev abi [--accept | --replace]" >&2
    exit 2
fi

need g++ cmake ninja-build python3 abigail-tools
build_debug_engine
mkdir -p build/abi
abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --no-elf-needed \
    --exported-interfaces-only --drop-undefined-syms --short-locs --type-id-style hash \
    --out-file build/abi/baseline.abi build/engines/debug/libmath_engine.so
python3 scripts/lib/list_layout.py >build/abi/pinned.inc

# Without debug information abidiff would compare names alone, and pass.
if ! grep -q "class-decl name='math_engine_context'" build/abi/baseline.abi; then
    echo "dev: abidw found no types in the library" >&2
    exit 2
fi

if [[ $action != --replace ]]; then
    broken=0
    abidiff --no-added-syms tests/abi/baseline.abi build/abi/baseline.abi || broken=1
    # abidiff misses macros, enums that no signature reaches, and renamed fields.
    if grep -vxFf build/abi/pinned.inc tests/abi/pinned.inc | sed 's/^/changed or removed: /' | grep .; then
        broken=1
    fi
    if ((broken)); then
        echo "dev: this breaks programs that were built against the released ABI" >&2
        exit 1
    fi
fi

if [[ $action == check ]]; then
    echo "The released ABI is intact: $(grep -c '<elf-symbol ' tests/abi/baseline.abi) functions," \
        "$(grep -c '^[A-Z]' tests/abi/pinned.inc) sizes, fields and constants."
else
    cp build/abi/{baseline.abi,pinned.inc} tests/abi/
    echo "Wrote tests/abi/baseline.abi and tests/abi/pinned.inc."
fi
