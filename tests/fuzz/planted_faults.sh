#!/usr/bin/env bash
# `./dev fuzz --engine` passes a sound partial library, and finds the faults that are planted.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch=$(mktemp -d -t 'planted faults.XXXXXX')
trap 'rm -r "$scratch"' EXIT
library=$scratch/engine.so

plant() {
    clang -shared -fPIC -Iinclude "${sources[@]}" "$@" -o "$library"
}

# expect STATUS TEXT COMMAND...: leaves what the command printed in $printed.
expect() {
    local status=0
    printed=$("${@:3}" 2>&1) || status=$?
    if ((status != $1)) || [[ $printed != *"$2"* ]]; then
        printf '%s\nExpected status %s and "%s" from: %s\n' "$printed" "$1" "$2" "${*:3}" >&2
        exit 1
    fi
}

# finds TARGET TEXT VIOLATION CLANG_OPTION...: the replay must fail with the fault, and pass once it is mended.
finds() {
    plant "${@:4}"
    expect 1 "$2" ./dev fuzz --engine "$library" "$1" 300
    local replay
    replay=$(sed -n 's/.*Replay with: //p' <<<"$printed")
    expect 77 "$3" bash -c "$replay"
    plant
    expect 0 Executed bash -c "$replay"
}

sources=(tests/fuzz/one_function.c)
plant
expect 0 'bounds: skipped' ./dev fuzz --engine "$library" all 1
expect 2 'none had a function' ./dev fuzz --engine "$library" cyclic 1
written='untouched is violated. out_range'
finds arguments 'was unguided' "$written" '-DFAULTY_WHEN=count == 0'
# This one needs two arguments at once. With guidance, an input that has the first is kept.
finds arguments 'coverage guided' "$written" '-DFAULTY_WHEN=first == 173 && count == 91' \
    -fsanitize=fuzzer-no-link

# No text of the corpus divides by a negative number, so the fuzzer must write one.
engine=$PWD/build/main/libmath_engine.so
cmake --build build/main --target math_engine >/dev/null
sources=(tests/fuzz/misreading.c "-DREAL_ENGINE=\"$engine\"" -ldl
    -Xlinker --no-as-needed "$engine" -Xlinker -rpath -Xlinker "$PWD/build/main")
finds model 'was unguided' 'values is violated' '-DMISREAD="/-"'

echo 'not a library' >"$library"
expect 2 'cannot load the engine' ./dev fuzz --engine "$library" cyclic 1
echo "The fuzzers passed a sound library of one function, and found all three planted faults."
