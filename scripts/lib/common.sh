# shellcheck shell=bash
# Shared by every ./dev command: strict mode, the working directory, packages and builds.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

jobs=${MATH_ENGINE_JOBS:-$(getconf _NPROCESSORS_ONLN)}
# Only .ci/run turns this on, so that a newer compiler's new warning does not stop a user.
werror=${MATH_ENGINE_WERROR:-OFF}

# What the engine, the reference, the verifier and the tests are built with.
build_packages=(g++ cmake ninja-build pkg-config libboost-dev libmpfr-dev libssl-dev libfmt-dev
    libcli11-dev nlohmann-json3-dev libcsv-dev libicu-dev libgtest-dev librapidcheck-dev)
# Arb has been part of FLINT since FLINT 3, which came with Debian 13 and Ubuntu 24.04.
case $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null) in
bullseye | bookworm | focal | jammy) build_packages+=(libflint-arb-dev) ;;
*) build_packages+=(libflint-dev) ;;
esac
# shellcheck disable=SC2034 # Read by the commands that compile the benchmarks.
bench_packages=(libbenchmark-dev libgsl-dev libsundials-dev libbullet-dev)

# when_apt_is_free COMMAND...: repeats apt-get while another process holds one of its locks, as on
# a machine that has just booted. apt's own DPkg::Lock::Timeout covers neither the lock of the
# package lists nor that of the downloads.
when_apt_is_free() {
    local patience=${MATH_ENGINE_APT_WAIT:-600} started=$SECONDS errors status told=
    while true; do
        status=0
        { errors=$("$@" 2>&1 >&3) || status=$?; } 3>&1
        if ((status == 0 || SECONDS - started >= patience)) ||
            [[ $errors != *"Could not get lock"* ]]; then
            [[ -z $errors ]] || echo "$errors" >&2
            return "$status"
        fi
        [[ -n $told ]] || echo "dev: waiting up to $patience s for apt's lock" >&2
        told=1
        sleep 1
    done
}

# need PACKAGE...: installs those of these Debian packages that are missing.
need() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "dev: this is not Debian or Ubuntu; install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -cx installed) == 0 ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "dev: sudo is missing; as root, run: apt-get install ${missing[*]}" >&2
            exit 2
        fi
        as_root=(sudo)
    fi
    echo "dev: installing${as_root[*]:+ through sudo}: ${missing[*]}" >&2
    local apt=("${as_root[@]}" env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -qq)
    when_apt_is_free "${apt[@]}" update
    when_apt_is_free "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# configure DIRECTORY [CMAKE OPTION...]: prints CMake's output only if it fails.
configure() {
    local directory=$1 output
    if ! output=$(cmake -S . -B "$directory" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        "${@:2}" 2>&1); then
        echo "$output" >&2
        exit 2
    fi
}

# build DIRECTORY [TARGET...]
build() {
    local targets=("${@:2}")
    cmake --build "$1" --parallel "$jobs" --target "${targets[@]:-all}" || exit 2
}

# build_main [TARGET...]: the release build in build/main.
build_main() {
    need "${build_packages[@]}"
    mkdir -p build
    (
        flock 9 # Two commands may run at once.
        configure build/main -DMATH_ENGINE_WERROR="$werror"
        build build/main "$@"
    ) 9>build/main.lock
}
