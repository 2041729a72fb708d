#!/usr/bin/env bash
# Build everything and run the tests; arguments go to ctest.
source "$(dirname "$0")/lib/common.sh"

need python3
build_main all
ctest --test-dir build/main --parallel "$jobs" --output-on-failure --no-tests=error "$@"
