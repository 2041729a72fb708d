# shellcheck shell=bash
# The engine for Windows and WebAssembly, and what runs them. Source engine_builds.sh first.

mingw=x86_64-w64-mingw32-g++-posix

# build_for_windows BUILD_TYPE [CMAKE OPTION...]: in build/engines/windows-BUILD_TYPE.
build_for_windows() {
    need cmake ninja-build g++-mingw-w64-x86-64-posix
    build_engine "windows-$1" "$mingw" "" --toolchain cmake/toolchains/mingw.cmake \
        -DCMAKE_BUILD_TYPE="$1" "${@:2}"
}

# build_for_wasm BUILD_TYPE: in build/engines/wasm32-BUILD_TYPE.
build_for_wasm() {
    need cmake ninja-build clang lld wasi-libc libc++-dev-wasm32 libclang-rt-dev-wasm32
    build_engine "wasm32-$1" clang++ "" --toolchain cmake/toolchains/wasm32.cmake \
        -DCMAKE_BUILD_TYPE="$1"
}

# Readies `wine`, with a Windows of its own in build/wine, until the script ends.
start_wine() {
    need wine wine64
    # Without the overrides, wine offers to download Mono and Gecko.
    export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    export LC_ALL=C.UTF-8 # Wine reads file names and arguments in the locale's encoding.
    mkdir -p "$WINEPREFIX"
    # Otherwise each program starts the system's services, which then hold its output open.
    wineserver --persistent || echo "dev: using the wineserver that is already running" >&2
    trap 'wineserver --kill; wineserver --wait' EXIT
    wine wineboot >build/wine.log 2>&1 || {
        cat build/wine.log >&2
        exit 2
    }
}
