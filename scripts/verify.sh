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

root=$PWD caller=$OLDPWD
defaults=()
given --out "$@" || defaults+=(--out "$root/build/report")
given --jobs "$@" || defaults+=(--jobs "$jobs")

build_main math-engine math-engine-verify
mkdir -p build/evidence
cd "$caller" # Relative paths among the arguments are the caller's.
exec "$root/build/main/math-engine-verify" run "$@" "${defaults[@]}" \
    --evidence "$root/build/evidence" --evidence "$root/reports/evidence"
