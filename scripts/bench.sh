#!/usr/bin/env bash
# Time the engine beside its peers; --only GLOB runs some, --page docs/speed.md rewrites the table.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/evidence.sh

need "${build_packages[@]}" "${bench_packages[@]}"
configure build/main -DMATH_ENGINE_BUILD_BENCH=ON
build_main math-engine-bench

# Some of the races are no evidence for the report.
for argument in "$@"; do
    case $argument in
    --only* | --list | --help | -h) exec build/main/math-engine-bench "$@" ;;
    esac
done

mkdir -p build/evidence
build/main/math-engine-bench --evidence build/evidence/benchmarks.json "$@"
record_evidence benchmarks
