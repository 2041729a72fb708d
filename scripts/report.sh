#!/usr/bin/env bash
# Refresh reports/: the report, its chart, the baseline and the evidence; arguments go to `run`.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/evidence.sh

verifier=build/main/math-engine-verify
./dev verify --out build/report "$@"
# Only now, so that a run that fails leaves reports/ as it was.
"$verifier" run --profile quick --jobs "$jobs" --out build/report-quick
"$verifier" export build/report-quick/report.json reports/baseline.json --baseline
"$verifier" export build/report/report.json reports/bound.svg --chart 'Aerodynamic*PC_PRECISION*bound*'
cp build/report/report.{md,html} reports/

# Evidence is kept while it is about these sources, so that a fresh clone's report can show it.
mkdir -p reports/evidence
shopt -s nullglob
for file in reports/evidence/*.json build/evidence/*.json; do
    if [[ $(jq --raw-output .sources "$file") != "$evidence_sources" ]]; then
        [[ $file == build/* ]] || rm "$file"
    elif [[ $file == build/* ]]; then
        cp "$file" reports/evidence/
    fi
done
