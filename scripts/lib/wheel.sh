# shellcheck shell=bash
# Builds the Python package from Debian's own packages, with no index.
source scripts/lib/snapshot.sh

# Another python3 on the PATH would not see Debian's NumPy.
python=/usr/bin/python3
# shellcheck disable=SC2034 # Read by the commands that install the package.
pip_install=(-m pip --disable-pip-version-check install --no-index --no-build-isolation)

need git g++ cmake ninja-build ccache python3-dev python3-venv python3-pip python3-build \
    python3-setuptools python3-wheel python3-pybind11 python3-numpy

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    "$@" >"$outside/log" 2>&1 || {
        cat "$outside/log" >&2
        exit 1
    }
}

# building COMMAND...: pip and build compile in a new directory each time, so a cache that ignores
# the directory lets one compilation serve them all.
building() {
    # shellcheck disable=SC2154 # common.sh sets them.
    quietly env TMPDIR="$outside" CMAKE_GENERATOR=Ninja CMAKE_CXX_COMPILER_LAUNCHER=ccache \
        CCACHE_DIR="${CCACHE_DIR:-$PWD/build/python-cache}" CCACHE_BASEDIR="$outside" \
        CCACHE_NOHASHDIR=1 MATH_ENGINE_JOBS="$jobs" MATH_ENGINE_WERROR="$werror" "$@"
}

# build_wheel: leaves a source archive, and the wheel made from it, in build/python. They come from
# $outside/source, a repository of the working tree as it is now.
build_wheel() {
    snapshot "$outside/source"
    rm -rf build/python
    building "$python" -m build --no-isolation --outdir build/python "$outside/source"
}
