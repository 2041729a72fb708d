#!/usr/bin/env bash
# Solve the example models of Debian's xppaut, and compare with XPPAUT; arguments name some of them.
source "$(dirname "$0")/lib/common.sh"

need xppaut python3
build_main math-engine

examples=/usr/share/doc/xppaut/examples/ode
if [[ ! -f $examples/lorenz.ode ]]; then
    # Small images tell dpkg to leave /usr/share/doc out.
    unpacked=$(mktemp -d)
    trap 'rm -rf "$unpacked"' EXIT
    (cd "$unpacked" && apt-get -qq download xppaut && dpkg-deb --extract xppaut_*.deb .)
    examples=$unpacked$examples
fi
python3 scripts/lib/xppaut.py build/main/math-engine "$examples" "$@"
