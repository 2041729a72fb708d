#!/usr/bin/env bash
# `./dev fuzz --engine` passes a sound partial library, and finds a fault that is planted in it.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch=$(mktemp -d -t 'planted faults.XXXXXX')
trap 'rm -r "$scratch"' EXIT
library=$scratch/engine.so

plant() {
    clang -shared -fPIC -Iinclude "$@" tests/fuzz/one_function.c -o "$library"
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

# finds TEXT CLANG_OPTION...: the replay must fail with the fault, and pass once it is mended.
finds() {
    plant "${@:2}"
    expect 1 "$1" ./dev fuzz --engine "$library" arguments 300
    local replay
    replay=$(sed -n 's/.*Replay with: //p' <<<"$printed")
    expect 77 'untouched is violated. out_range' bash -c "$replay"
    plant
    expect 0 Executed bash -c "$replay"
}

plant
expect 0 'bounds: skipped' ./dev fuzz --engine "$library" all 1
expect 2 'none had a function' ./dev fuzz --engine "$library" cyclic 1
finds 'was unguided' '-DFAULTY_WHEN=count == 0'
# This one needs two arguments at once. With guidance, an input that has the first is kept.
finds 'coverage guided' '-DFAULTY_WHEN=first == 173 && count == 91' -fsanitize=fuzzer-no-link
echo 'not a library' >"$library"
expect 2 'cannot load the engine' ./dev fuzz --engine "$library" cyclic 1
echo "The fuzzers passed a sound library of one function, and found both faults planted in it."
