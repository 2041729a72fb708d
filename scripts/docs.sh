#!/usr/bin/env bash
# Build the API reference in build/docs, and check the manual's programs, links and pictures.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/wheel.sh

need doxygen python3 python3-scipy libgsl-dev
build_main math_engine math-engine-verify math-engine
build_wheel # for the tutorial
rm -rf build/docs
mkdir -p build/docs/images

failed=0
doxygen docs/Doxyfile || failed=1
python3 scripts/lib/check_manual.py build/main || failed=1
python3 -B scripts/lib/check_transcripts.py build/main README.md docs/{audit,solve,tutorial}.md ||
    failed=1
for artist in docs/images/draw_*.py; do
    python3 "$artist" build/main/libmath_engine.so build/docs/images
done
for picture in build/docs/images/*; do
    if ! cmp --quiet "$picture" "docs/images/${picture##*/}"; then
        echo "docs/images/${picture##*/} is out of date: copy $picture over it" >&2
        failed=1
    fi
done
((failed == 0)) || exit 1
echo "The reference is build/docs/html/files.html."
