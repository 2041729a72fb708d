#!/usr/bin/env bash
# Drop each term of a certified radius, and see that a claim fails; arguments pick terms by name.
source "$(dirname "$0")/lib/common.sh"

need python3
build_main math-engine-verify
python3 scripts/lib/drop_terms.py --jobs "$jobs" "$@"
