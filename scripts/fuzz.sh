#!/usr/bin/env bash
# Replay the corpus and fuzz: [TARGET or all] [SECONDS for each, by default 10].
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/evidence.sh

chosen=${1:-all}
seconds=${2:-10}
known=(fuzz/*_fuzzer.cpp)
known=("${known[@]#fuzz/}")
known=("${known[@]%_fuzzer.cpp}")
targets=("$chosen")
if [[ $chosen == all ]]; then
    targets=("${known[@]}")
fi
if [[ ! -f fuzz/${targets[0]}_fuzzer.cpp || ! $seconds =~ ^[1-9][0-9]*$ || $# -gt 2 ]]; then
    echo "usage: ./dev fuzz [TARGET] [SECONDS]; the targets are all, ${known[*]}" >&2
    exit 2
fi

need "${build_packages[@]}" clang libclang-rt-dev llvm
sanitizers='-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
# Instrumenting the unrolled, fully inlined kernels would take minutes.
no_inlining='-fno-inline -Dflatten=unused -Dalways_inline=unused'
configure build/fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DMATH_ENGINE_BUILD_VERIFY=OFF -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-O1 $no_inlining -gline-tables-only $sanitizers"
build build/fuzz math_engine
build_main "${targets[@]/#/fuzz_}"
mkdir -p build/fuzz/{logs,findings} build/evidence
# The engine never allocates, so where the oracles did is not worth recording.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=4 UBSAN_OPTIONS=print_stacktrace=1

# run TARGET: new inputs go to the build directory, and the checked-in corpus is only read.
run() {
    local log=build/fuzz/logs/$1.log corpora=("build/fuzz/corpus/$1")
    mkdir -p "${corpora[0]}"
    [[ ! -d fuzz/corpus/$1 ]] || corpora+=("fuzz/corpus/$1")
    if "build/main/fuzz/fuzz_$1" "${corpora[@]}" -max_total_time="$seconds" -max_len=512 \
        -timeout=30 -print_final_stats=1 -print_coverage=1 -print_funcs=0 \
        -artifact_prefix="build/fuzz/findings/$1-" >"$log" 2>&1; then
        echo "$1: $(executions "$1") inputs in $seconds s, and no finding"
    else
        grep -vE '^(#[0-9]+\s+(NEW|REDUCE|pulse)|(UN)?COVERED_|  UNCOVERED_)' "$log" | tail -n 50
        echo "$1: FAILED. Replay with: build/main/fuzz/fuzz_$1" \
            "$(sed -n 's/.*Test unit written to //p' "$log")"
        echo "$1" >>build/fuzz/failed
    fi
}

executions() {
    sed -n 's/^stat::number_of_executed_units: *//p' "build/fuzz/logs/$1.log"
}

# The first byte picks the call, so these reach every function however brief the run.
mkdir -p build/fuzz/corpus/arguments
for byte in {0..255}; do
    printf '%b' "\\x$(printf %02x "$byte")" >"build/fuzz/corpus/arguments/call-$byte"
done

: >build/fuzz/failed
for target in "${targets[@]}"; do
    while (($(jobs -pr | wc -l) >= jobs)); do
        wait -n
    done
    run "$target" &
done
wait

if [[ $chosen == all && ! -s build/fuzz/failed ]]; then
    missed=$(comm -23 \
        <(nm -D --defined-only build/fuzz/libmath_engine.so | grep -oP ' T \Kmath_engine_\w+' | sort) \
        <(grep -hoP '^COVERED_FUNC: .* \Kmath_engine_\w+(?= )' build/fuzz/logs/*.log | sort -u))
    if [[ -n $missed ]]; then
        echo "No target reached these exported functions: ${missed//$'\n'/ }" >&2
        echo "an exported function was not reached" >>build/fuzz/failed
    fi
fi

# The evidence keeps each target's longest clean run on these sources.
evidence=build/evidence/fuzz.json
runs=$(
    [[ ! -f $evidence ]] ||
        jq --arg sources "$evidence_sources" 'select(.sources == $sources) | .figures[]' $evidence
    for target in "${targets[@]}"; do
        jq -n --arg name "$target" --argjson value "$seconds" --arg inputs "$(executions "$target")" \
            '{$name, $value, unit: "s", note: "\($inputs) inputs"}'
    done
)
jq -s --rawfile failed build/fuzz/failed '
    ($failed | split("\n")[:-1]) as $failed
    | (map(select(.name | IN($failed[]) | not)) | group_by(.name) | map(max_by(.value))) as $figures
    | {kind: "fuzz", passed: ($failed == []), $figures,
       summary: (if $failed == []
           then "\($figures | length) libFuzzer targets ran under ASan and UBSan with no finding."
           else "Fuzzing failed: \($failed | join(", "))." end)}' <<<"$runs" >$evidence
record_evidence fuzz
[[ ! -s build/fuzz/failed ]]
