#!/usr/bin/env bash
# Check in Chromium that the accuracy report renders, and that its first page prints on one sheet.
source "$(dirname "$0")/lib/common.sh"

need chromium python3
build_main math-engine-verify toy_verify toy_engine
export MATH_ENGINE_BUILD=$PWD/build/main
cd tests/verifier
python3 -B -m unittest browser_test
