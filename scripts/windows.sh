#!/usr/bin/env bash
# Build the engine and math-engine for Windows into build/windows, and test the command under wine.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/engine_builds.sh
source scripts/lib/cross_builds.sh

need python3
build_main math-engine
build_for_windows Release -DMATH_ENGINE_BUILD_PROGRAM=ON
build build/engines/windows-Release math-engine
rm -rf build/windows
cmake --install build/engines/windows-Release --prefix build/windows >/dev/null

start_wine
MATH_ENGINE_PROGRAM=$PWD/build/main/math-engine \
    MATH_ENGINE_WINDOWS_PROGRAM=$PWD/build/windows/bin/math-engine.exe \
    python3 -B tests/program/windows_test.py
