#!/usr/bin/env bash
# Build the engine, check it against the reference and write build/report; arguments go to `run`.
source "$(dirname "$0")/lib/common.sh"

# given OPTION ARGUMENT...: whether the option is among the arguments.
given() {
    local argument
    for argument in "${@:2}"; do
        [[ $argument == "$1" || $argument == "$1"=* ]] && return 0
    done
    return 1
}

defaults=()
given --out "$@" || defaults+=(--out build/report)
given --jobs "$@" || defaults+=(--jobs "$jobs")

build_main math-engine-verify
exec build/main/math-engine-verify run "$@" "${defaults[@]}" \
    --evidence build/evidence --evidence reports/evidence
