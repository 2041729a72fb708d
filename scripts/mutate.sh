#!/usr/bin/env bash
# Change the engine at random, one token at a time, and see that the verifier notices; see --help.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/evidence.sh

need python3 binutils
build_main math-engine-verify
mkdir -p build/evidence
rm -f build/mutate/evidence.json
status=0
python3 scripts/lib/mutate.py --jobs "$jobs" "$@" || status=$?
if [[ -f build/mutate/evidence.json ]]; then
    cp build/mutate/evidence.json build/evidence/mutants.json
    record_evidence mutants
fi
exit "$status"
