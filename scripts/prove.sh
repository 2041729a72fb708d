#!/usr/bin/env bash
# Prove the error bounds with Gappa, Sollya and Z3; --only GLOB runs some, --list shows all.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/evidence.sh

need gappa sollya z3
build_main math-engine-prove

if (($# > 0)); then
    exec build/main/math-engine-prove --jobs "$jobs" "$@"
fi

mkdir -p build/evidence
rm -rf build/proofs build/evidence/proofs.json
status=0
build/main/math-engine-prove --jobs "$jobs" --evidence build/evidence/proofs.json || status=$?
if [[ -f build/evidence/proofs.json ]]; then
    record_evidence proofs
fi
exit "$status"
