#!/usr/bin/env bash
# Fail if the engine got worse than reports/baseline.json; arguments go to `compare`.
source "$(dirname "$0")/lib/common.sh"

./dev verify --profile quick --out build/report-quick
build/main/math-engine-verify compare reports/baseline.json build/report-quick/report.json "$@"
