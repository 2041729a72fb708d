#!/usr/bin/env bash
# Build a .deb and a tarball in build/packages, and try each way of using the engine from outside.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/engine_builds.sh
source scripts/lib/snapshot.sh

need git dpkg-dev file
build_main math_engine math-engine math-engine-verify

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cp -r tests/package/consumer "$outside/"

# try WHAT COMMAND...: shows the command's output only if it fails.
try() {
    local status
    set +e
    (
        set -ex
        "${@:2}"
    ) >"$outside/log" 2>&1
    status=$?
    set -e
    if ((status != 0)); then
        cat "$outside/log" >&2
        echo "FAILED  $1" >&2
        exit 1
    fi
    echo "ok      $1"
}

# runs shared|static PROGRAM
runs() {
    local linkage=static needed
    needed=$(readelf --dynamic "$2")
    [[ $needed != *libmath_engine.so.* ]] || linkage=shared
    [[ $linkage == "$1" && $needed != *libstdc++* ]]
    "$2"
}

# with_cmake shared|static CMAKE OPTION...
with_cmake() {
    local directory
    directory=$(mktemp -d -p "$outside")
    cmake -S "$outside/consumer" -B "$directory" -G Ninja "${@:2}"
    cmake --build "$directory" --parallel "$jobs"
    runs "$1" "$directory/consumer"
    # The consumer installs nothing of its own, so whatever appears would be ours.
    cmake --install "$directory" --prefix "$directory/installed"
    [[ ! -e $directory/installed && ! -e $directory/CPackConfig.cmake ]]
}

# with_pkg_config shared|static PREFIX
with_pkg_config() {
    local flags file
    file=$(find "$2" -name math_engine.pc)
    export PKG_CONFIG_LIBDIR=${file%/*}
    read -ra flags < <(pkg-config --cflags --libs math_engine)
    cc -std=c99 "$outside/consumer/main.c" -o "$outside/program" "${flags[@]}" \
        -Wl,-rpath,"$(pkg-config --variable=libdir math_engine)"
    runs "$1" "$outside/program"
}

# verifies PREFIX [OPTION...]: its verifier passes, and judged its engine and no other.
verifies() {
    cd "$outside"
    "$1/bin/math-engine-verify" run --profile quick --jobs "$jobs" --out report "${@:2}"
    grep -F "$(sha256sum <"$(find "$1" -name 'libmath_engine.so.*' -type f)" | cut -c1-64)" \
        report/report.json
}

# solves PREFIX: its command solves one of its examples, with its engine and no other.
solves() {
    cd "$outside"
    ldd "$1/bin/math-engine" | grep -F "libmath_engine.so.1 => $1/"
    "$1/bin/math-engine" solve "$1/share/math_engine/models/batted_ball.ode" --json |
        grep -F '{"t": 4.331564618'
}

# installs BUILD PREFIX: installs elsewhere first, since a moved tree must still work.
installs() {
    cmake --install "$1" --prefix "$outside/staging"
    mv "$outside/staging" "$2"
}

packs() {
    rm -rf build/packages
    cpack --config build/main/CPackConfig.cmake -B build/packages
    rm -r build/packages/_CPack_Packages
    mkdir "$outside/tarball"
    tar -xzf build/packages/*.tar.gz -C "$outside/tarball" --strip-components 1
    dpkg-deb --extract build/packages/*.deb "$outside/deb"
    dpkg-deb --field build/packages/*.deb Depends | grep mpfr
}

# Unoptimised code is the quickest to build, and the likeliest to call the C++ runtime.
build_engine static g++ -O0 -DMATH_ENGINE_STATIC=ON

try "cmake --install, shared" installs build/main "$outside/shared"
try "cmake --install, static" installs build/engines/static "$outside/static"
for linkage in shared static; do
    try "find_package, $linkage" with_cmake "$linkage" -DCMAKE_PREFIX_PATH="$outside/$linkage"
    try "pkg-config, $linkage" with_pkg_config "$linkage" "$outside/$linkage"
done
try "the installed verifier" verifies "$outside/shared"
try "the installed command" solves "$outside/shared"
try "an install of the engine alone has no command" test ! -e "$outside/static/bin"

try "cpack" packs
for prefix in tarball deb/usr; do
    try "find_package, ${prefix%/*}" with_cmake shared -DCMAKE_PREFIX_PATH="$outside/$prefix"
    try "pkg-config, ${prefix%/*}" with_pkg_config shared "$outside/$prefix"
    try "the verifier, ${prefix%/*}" verifies "$outside/$prefix" --only 'cyclic.wrap.*'
    try "the command, ${prefix%/*}" solves "$outside/$prefix"
done

try "a git repository" snapshot "$outside/repository"
fetch=-DREPOSITORY="file://$outside/repository"
try "FetchContent, shared" with_cmake shared "$fetch"
try "FetchContent, static" with_cmake static "$fetch" -DMATH_ENGINE_STATIC=ON
ls build/packages/*
