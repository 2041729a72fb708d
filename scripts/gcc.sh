#!/usr/bin/env bash
# Build the engine and the verifier with GCC 15 from conda-forge, unoptimised, and run both.
source "$(dirname "$0")/lib/common.sh"

toolchain=$PWD/build/gcc-15/toolchain
directory=build/gcc-15/build

if [[ ! -x $toolchain/bin/g++ ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "dev: GCC 15 is installed with micromamba, which is missing; put it on the PATH" >&2
        exit 2
    fi
    micromamba create --quiet --yes --prefix "$toolchain" --override-channels \
        --channel conda-forge gxx=15
fi
need "${build_packages[@]}"

# That compiler comes with an old C library of its own, but the verifier's libraries are the
# system's. It runs on the compiler's libstdc++, which is the newer.
multiarch=$(gcc -print-multiarch)
flags="--sysroot=/ -B/usr/lib/$multiarch -idirafter /usr/include/$multiarch"
configure "$directory" -DMATH_ENGINE_WERROR="$werror" -DCMAKE_BUILD_TYPE=None \
    -DMATH_ENGINE_PRECOMPILE=ON -DCMAKE_LIBRARY_ARCHITECTURE="$multiarch" \
    -DCMAKE_C_COMPILER="$toolchain/bin/gcc" -DCMAKE_C_FLAGS="$flags" \
    -DCMAKE_CXX_COMPILER="$toolchain/bin/g++" -DCMAKE_CXX_FLAGS="$flags" \
    -DCMAKE_BUILD_RPATH="$toolchain/lib"
build "$directory" math-engine-verify

# The claims are run on the release engine, since an unoptimised one takes many times as long.
build_main math_engine
verify=("$directory/math-engine-verify" run --profile quick --jobs "$jobs")
"${verify[@]}" --only same_bits --out build/gcc-15/same-bits
"${verify[@]}" --engine build/main/libmath_engine.so --out build/gcc-15/report
