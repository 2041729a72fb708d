#!/usr/bin/env bash
# Replay the corpus and fuzz: [--engine LIBRARY] [TARGET or all] [SECONDS for each, by default 10].
# --self-test shows that the fuzzers find planted faults.
caller_directory=$PWD
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/evidence.sh

if [[ $* == --self-test ]]; then
    need clang libclang-rt-dev
    exec bash tests/fuzz/planted_faults.sh
fi

known=(fuzz/*_fuzzer.cpp)
known=("${known[@]#fuzz/}")
known=("${known[@]%_fuzzer.cpp}")
usage() {
    echo "usage: ./dev fuzz [--engine LIBRARY] [TARGET] [SECONDS]; the targets are all, ${known[*]}" >&2
    exit 2
}

library=
words=()
while (($# > 0)); do
    case $1 in
    --engine=?*) library=${1#*=} ;;
    --engine)
        [[ -n ${2:-} ]] || usage
        library=$2
        shift
        ;;
    *) words+=("$1") ;;
    esac
    shift
done

# Another library has its own corpus, logs and findings, and leaves our evidence alone.
work=build/fuzz
aim=()
guidance=()
if [[ -n $library ]]; then
    [[ $library == /* ]] || library=$caller_directory/$library
    if [[ ! -f $library ]]; then
        echo "dev: there is no library $library" >&2
        exit 2
    fi
    work=build/fuzz/libraries/$(sha256sum <<<"$library" | cut -c 1-12)
    aim=("--engine=$library")
    guidance=(-use_value_profile=1) # An input that comes nearer to a compared value is kept.
    mapfile -t known < <(printf '%s\n' "${known[@]}" | grep -vx sheet)
fi

chosen=${words[0]:-all}
seconds=${words[1]:-10}
targets=("$chosen")
if [[ $chosen == all ]]; then
    targets=("${known[@]}")
fi
if [[ ! $chosen =~ ^[a-z_]+$ || " all ${known[*]} " != *" $chosen "* || ! $seconds =~ ^[1-9][0-9]*$ ]] ||
    ((${#words[@]} > 2)); then
    usage
fi

need "${build_packages[@]}" clang libclang-rt-dev llvm
if [[ -z $library ]]; then
    sanitizers='-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
    # Instrumenting the unrolled, fully inlined kernels would take minutes.
    no_inlining='-fno-inline -Dflatten=unused -Dalways_inline=unused'
    configure build/fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
        -DMATH_ENGINE_BUILD_VERIFY=OFF -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_CXX_FLAGS="-O1 $no_inlining -gline-tables-only $sanitizers"
    build build/fuzz math_engine
fi
build_main "${targets[@]/#/fuzz_}"
mkdir -p "$work"/{logs,findings} build/evidence
# The engine never allocates, so where the oracles did is not worth recording.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=4 UBSAN_OPTIONS=print_stacktrace=1

# run TARGET: new inputs go to the build directory, and the checked-in corpus is only read.
run() {
    local log=$work/logs/$1.log corpora=("$work/corpus/$1") status=0 finding dictionary=()
    mkdir -p "${corpora[0]}"
    [[ ! -d fuzz/corpus/$1 ]] || corpora+=("fuzz/corpus/$1")
    [[ ! -f fuzz/$1.dict ]] || dictionary=("-dict=fuzz/$1.dict")
    "build/main/fuzz/fuzz_$1" "${aim[@]}" "${corpora[@]}" -max_total_time="$seconds" -max_len=512 \
        "${guidance[@]}" "${dictionary[@]}" -timeout=30 -print_final_stats=1 -print_coverage=1 \
        -print_funcs=0 -artifact_prefix="$work/findings/$1-" >"$log" 2>&1 || status=$?
    finding=$(sed -n 's/.*Test unit written to //p' "$log")
    if ((status == 0)); then
        echo "$1: $(executions "$1") inputs in $seconds s, and no finding"
        echo "$1" >>"$work/passed"
    elif [[ -n $finding ]]; then
        grep -vE '^(#[0-9]+\s+(NEW|REDUCE|pulse)|(UN)?COVERED_|  UNCOVERED_)' "$log" | tail -n 50
        echo "$1: FAILED. Replay with:$(printf ' %q' "$PWD/build/main/fuzz/fuzz_$1" "${aim[@]}" "$PWD/$finding")"
        echo "$1" >>"$work/failed"
    elif ((status == 3)); then
        echo "$1: skipped, as the library has none of its functions"
    else
        echo "$1: could not run: $(tail -n 5 "$log")" >&2
        echo "$1" >>"$work/broken"
    fi
}

executions() {
    sed -n 's/^stat::number_of_executed_units: *//p' "$work/logs/$1.log"
}

# The first byte picks the call, so these reach every function however brief the run.
mkdir -p "$work/corpus/arguments"
for byte in {0..255}; do
    printf '%b' "\\x$(printf %02x "$byte")" >"$work/corpus/arguments/call-$byte"
done

truncate -s 0 "$work"/{passed,failed,broken}
for target in "${targets[@]}"; do
    while (($(jobs -pr | wc -l) >= jobs)); do
        wait -n
    done
    run "$target" &
done
wait

if [[ -s $work/broken || (! -s $work/passed && ! -s $work/failed) ]]; then
    echo "dev: not every target could run, or none had a function to call" >&2
    exit 2
fi
if [[ -n $library ]]; then
    if [[ $(nm -D "$library") == *__sanitizer_cov_8bit_counters_init* ]]; then
        echo "The library's coverage guided the search."
    else
        echo "The search was unguided: build the library with clang -fsanitize=fuzzer-no-link."
    fi
    [[ ! -s $work/failed ]] || exit 1
    exit 0
fi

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
