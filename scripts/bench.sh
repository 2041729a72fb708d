#!/usr/bin/env bash
# Time the engine beside its peers; --only GLOB runs some, --page docs/speed.md rewrites the table.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/evidence.sh

need "${build_packages[@]}" "${bench_packages[@]}"
configure build/main -DMATH_ENGINE_BUILD_BENCH=ON
build_main math-engine-bench

# heyoka is in no Debian package, and needs conda-forge's own compiler and C++ library. Its races
# are optional.
bench=(build/main/math-engine-bench)
prefix=${MATH_ENGINE_HEYOKA_PREFIX:-$PWD/build/heyoka}
module=$PWD/build/main/heyoka_module.so
if [[ -d $prefix/include/heyoka ]]; then
    if [[ ! $module -nt bench/models/heyoka_module.cpp ]]; then
        "$prefix/bin/$(uname -m)-conda-linux-gnu-g++" -std=c++23 -O2 -shared -fPIC \
            -isystem "$prefix/include" bench/models/heyoka_module.cpp -o "$module" \
            -L"$prefix/lib" -Wl,-rpath,"$prefix/lib" -lheyoka
    fi
    bench=(env MATH_ENGINE_HEYOKA_MODULE="$module"
        LD_PRELOAD="$prefix/lib/libstdc++.so.6:$prefix/lib/libgcc_s.so.1" "${bench[@]}")
else
    echo "dev: heyoka is not in $prefix, so its races are skipped; see docs/speed.md" >&2
fi

# Some of the races are no evidence for the report.
for argument in "$@"; do
    case $argument in
    --only* | --list | --help | -h) exec "${bench[@]}" "$@" ;;
    esac
done

mkdir -p build/evidence
"${bench[@]}" --evidence build/evidence/benchmarks.json "$@"
record_evidence benchmarks
