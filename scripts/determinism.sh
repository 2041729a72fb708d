#!/usr/bin/env bash
# Check that many builds give the recorded bits, and threads no race; --accept records new bits.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/engine_builds.sh
source scripts/lib/cross_builds.sh
source scripts/lib/evidence.sh

if (($# > 1)) || [[ ${1:---accept} != --accept ]]; then
    echo "usage: ./dev determinism [--accept]" >&2
    exit 2
fi

recorded=verify/workload/hashes.txt
out=build/determinism
native_workload=build/main/tests/determinism/determinism_workload
rm -f build/evidence/determinism.json
mkdir -p "$out" build/evidence
builds=()
faults=()

# judge DESCRIPTION LIBRARY_DIRECTORY COMMAND...: runs a workload on the engine in that directory.
judge() {
    builds+=("$1")
    if LD_LIBRARY_PATH=$PWD/$2 "${@:3}" >"$out/hashes.txt" &&
        diff --unified=0 --strip-trailing-cr --label "g++ -O3" --label "$1" \
            "$out/first.txt" "$out/hashes.txt"; then
        echo "same bits  $1"
    else
        echo "FAILED     $1"
        faults+=("$1")
    fi
}

# natively NAME COMPILER FLAGS
natively() {
    build_engine "$@"
    # A workload that loaded the release build instead would agree with it, and prove nothing.
    [[ $(LD_LIBRARY_PATH=$PWD/build/engines/$1 ldd "$native_workload") == *"/engines/$1/"* ]] || {
        echo "dev: the workload does not load the engine in build/engines/$1" >&2
        exit 2
    }
    judge "$2 $3" "build/engines/$1" "$native_workload"
}

# compile_workload COMPILER ARGUMENT...: as one unit, which compiles several times as fast.
compile_workload() {
    printf '#include "%s"\n' tests/determinism/main.cpp verify/workload/*.cpp |
        "$1" -std=c++20 -ffp-contract=off -fno-math-errno -DWORKLOAD_LINKS_ENGINE -I. -Iinclude \
            -xc++ - "${@:2}"
}

# build_workload NAME COMPILER FLAG...
build_workload() {
    compile_workload "${@:2}" -pthread -o "$out/$1" -L"build/engines/$1" -lmath_engine
}

on_windows() {
    local type directory
    build_for_windows Debug
    build_for_windows Release
    compile_workload "$mingw" -static -o "$out/workload.exe" \
        -xnone build/engines/windows-Release/libmath_engine.dll.a
    start_wine
    for type in Debug Release; do
        # Windows loads the DLL that lies beside a program. None of MinGW's is there.
        directory=build/engines/windows-$type
        cp "$out/workload.exe" "$directory"
        judge "MinGW $type on Windows (wine)" "$directory" wine "$directory/workload.exe"
    done
}

on_wasm() {
    local type target=(--target=wasm32-wasi -fno-exceptions)
    need nodejs
    build_for_wasm Debug
    build_for_wasm Release
    compile_workload clang++ "${target[@]}" -DMATH_ENGINE_STATIC -c -o "$out/wasm32.o"
    for type in Debug Release; do
        # The default stack is 64 KiB. With it first in memory, an overflow traps.
        clang++ "${target[@]}" "$out/wasm32.o" "build/engines/wasm32-$type/libmath_engine.a" \
            -Wl,--stack-first,-z,stack-size=1048576 -o "$out/workload.wasm"
        judge "clang++ $type on wasm32 (node)" "$out" node --no-warnings \
            --experimental-wasi-unstable-preview1 tests/determinism/run_wasi.mjs "$out/workload.wasm"
    done
}

need clang libclang-rt-dev
build_main determinism_workload
"$native_workload" >"$out/first.txt" || faults+=("g++ -O3")
builds+=("g++ -O3")

hashed=$(awk '$3 != "all" { print $3 }' "$out/first.txt" | sort -u)
diff --unified=0 --label exported --label "in the workload" \
    <(nm --dynamic --defined-only --without-symbol-versions build/main/libmath_engine.so |
        awk '$2 != "A" { print $3 }' | sort) \
    <(echo "$hashed") || faults+=("a function is left out")

natively debug g++ "-O0 -g"
natively gcc-native g++ "-Ofast -march=native -ffast-math -ffp-contract=fast"
natively clang-native clang++ "-O3 -march=native -ffast-math -ffp-contract=fast"

build_engine threads clang++ "-O0 -g1 -fsanitize=thread -DMATH_ENGINE_PORTABLE_LANES"
build_workload threads clang++ -O0 -g1 -fsanitize=thread
judge "clang++ -O0 with portable lanes, under ThreadSanitizer" build/engines/threads "$out/threads"

if [[ $(uname -m) == x86_64 ]]; then
    need qemu-user g++-aarch64-linux-gnu
    judge "g++ -O3 on an x86-64 without AVX and fma (qemu)" build/main \
        qemu-x86_64 -cpu Nehalem "$native_workload"
    build_engine aarch64 aarch64-linux-gnu-g++ -O3 -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc
    build_workload aarch64 aarch64-linux-gnu-g++ -O0
    judge "g++ -O3 on AArch64 (qemu)" build/engines/aarch64 \
        qemu-aarch64 -L /usr/aarch64-linux-gnu "$out/aarch64"
    on_windows
else
    echo "skipped    the emulated processors and Windows, which are set up for an x86-64 host"
fi
on_wasm

# Link-time optimisation must not take the engine into a caller that allows contraction.
lto=(-O2 -flto -march=native)
build_engine lto g++ "${lto[*]}" -DMATH_ENGINE_STATIC=ON
gcc "${lto[@]}" -ffp-contract=fast -DMATH_ENGINE_STATIC -Iinclude tests/determinism/inlining_caller.c \
    build/engines/lto/libmath_engine.a -lm -o "$out/inlining_caller"
"$out/inlining_caller" || faults+=("a static library is inlined at link time")

# A build system that is not ours may leave fast-math on. The sources must then refuse.
for compiler in g++ clang++; do
    [[ $("$compiler" -std=c++20 -ffast-math -fsyntax-only -xc++ src/numeric/binary64.hpp 2>&1 ||
        true) == *"error"*"fast-math"* ]] || faults+=("$compiler -ffast-math is not refused")
done

if (($# == 1)); then
    ((${#faults[@]} > 0)) || cp "$out/first.txt" "$recorded"
elif ! diff --unified=0 --label recorded --label now "$recorded" "$out/first.txt"; then
    faults+=("the bits are not the recorded ones; if that is meant, run ./dev determinism --accept")
fi

read -r hash calls _ < <(tail -n 1 "$out/first.txt")
functions=$(wc -l <<<"$hashed")
summary="$calls calls of all $functions functions hash to $hash in ${#builds[@]} configurations,"
summary+=" all but wasm32 in 6 threads, also with traps on, and queries under flush-to-zero and every rounding mode."
((${#faults[@]} == 0)) || summary="Failed: $(printf '%s; ' "${faults[@]}" | sed 's/; $/./')"
jq --null-input --arg summary "$summary" --argjson faults "${#faults[@]}" \
    --argjson functions "$functions" --argjson calls "$calls" \
    '{kind: "determinism", passed: ($faults == 0), $summary, figures: [
        {name: "Configurations", value: ($ARGS.positional | length),
         note: ($ARGS.positional | join("; "))},
        {name: "Functions hashed", value: $functions},
        {name: "Calls in the workload", value: $calls}]}' \
    --args "${builds[@]}" >build/evidence/determinism.json
record_evidence determinism
echo "$summary"
((${#faults[@]} == 0))
