#!/usr/bin/env bash
# Build everything and run the tests; arguments go to ctest.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/evidence.sh

need python3
build_main all
ctest=(ctest --test-dir build/main --parallel "$jobs" --output-on-failure --no-tests=error)

if (($# > 0)); then
    exec "${ctest[@]}" "$@"
fi

# Only a run of every test is evidence for the report.
results=$PWD/build/main/tests.xml
mkdir -p build/evidence
rm -f "$results" build/evidence/{properties,allocation}.json
status=0
"${ctest[@]}" --output-junit "$results" || status=$?
kinds=$(python3 scripts/lib/test_evidence.py "$results" build/evidence)
for kind in $kinds; do
    record_evidence "$kind"
done
exit "$status"
