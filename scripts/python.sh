#!/usr/bin/env bash
# Build the Python package in build/python, install it outside the checkout, and test it.
# Arguments go to pytest. With --bench alone, it is timed beside SciPy instead.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/wheel.sh

need python3-scipy python3-pytest python3-distributed
export PYTHONDONTWRITEBYTECODE=1

# install_as NAME SOURCE: into a new environment over Debian's packages, pip among them.
install_as() {
    "$python" -m venv --system-site-packages --without-pip "$outside/$1"
    building "$outside/$1/bin/python" "${pip_install[@]}" "$2"
    echo "Installed from $2"
}

build_wheel
install_as wheel build/python/*.whl
if [[ ${1:-} == --bench ]]; then
    "$outside/wheel/bin/python" bench/python/races.py
    exit
fi
"$outside/wheel/bin/python" -m pytest -q "$@"
if (($# == 0)); then
    install_as git "git+file://$outside/source"
    rm -rf "$outside/source"
    "$outside/git/bin/python" -m pytest -q tests/python/{installation,manual}_test.py
fi
