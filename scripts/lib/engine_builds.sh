# shellcheck shell=bash
# Builds of the engine alone, shared between commands. Source common.sh first.

# build_engine NAME COMPILER FLAGS [CMAKE OPTION...]: leaves the library in build/engines/NAME.
# FLAGS are given as a parent project gives its own, and no build type adds to them.
build_engine() {
    local directory=build/engines/$1 output
    configure "$directory" -DMATH_ENGINE_BUILD_VERIFY=OFF -DMATH_ENGINE_WERROR="${werror:?}" \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER="$2" -DCMAKE_CXX_FLAGS="$3" \
        -DMATH_ENGINE_PRECOMPILE=ON "${@:4}"
    if ! output=$(build "$directory" math_engine 2>&1); then
        echo "$output" >&2
        exit 2
    fi
}

# Unoptimised, with the debug information that abidiff reads, in build/engines/debug.
build_debug_engine() {
    build_engine debug g++ "-O0 -g"
}
