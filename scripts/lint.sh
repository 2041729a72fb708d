#!/usr/bin/env bash
# Check format, includes, C++, shell and Python, in the named files and directories or everywhere.
# --no-tidy, given first, leaves out clang-tidy, which takes nearly all of the time.
source "$(dirname "$0")/lib/common.sh"

with_tidy=1
if [[ ${1:-} == --no-tidy ]]; then
    with_tidy=0
    shift
fi
for path in "$@"; do
    if [[ ! -e $path ]]; then
        echo "dev: there is no '$path'; paths start at the root of the checkout" >&2
        exit 2
    fi
done

need git python3 clang-format clang-tidy shellcheck flake8 mypy python3-numpy python3-pybind11
listed=$(git -c core.quotePath=false ls-files --cached --others --exclude-standard -- "$@")
sources=() units=() shell=() python=() typed=()
while read -r file; do
    [[ -f $file ]] || continue
    case $file in
    *.c | *.cpp) sources+=("$file") units+=("$file") ;;
    *.h | *.hpp) sources+=("$file") ;;
    *.sh | dev | .ci/run) shell+=("$file") ;;
    tests/python/*.py) python+=("$file") ;;
    *.py) python+=("$file") typed+=("$file") ;;
    *.pyi) typed+=("$file") ;;
    esac
done <<<"$listed"

# Every tool runs, so that one pass shows all that is wrong.
failed=()
if ((${#sources[@]} > 0)); then
    clang-format --dry-run --Werror "${sources[@]}" || failed+=(clang-format)
    python3 scripts/lib/includes.py "${sources[@]}" || failed+=(includes)
fi
if ((${#shell[@]} > 0)); then
    shellcheck --external-sources --source-path=SCRIPTDIR "${shell[@]}" || failed+=(shellcheck)
fi
if ((${#python[@]} > 0)); then
    flake8 "${python[@]}" || failed+=(flake8)
fi
if ((${#typed[@]} > 0)); then
    MYPYPATH=scripts/lib:tests/verifier:python mypy --strict --cache-dir build/mypy \
        --no-error-summary "${typed[@]}" || failed+=(mypy)
fi
if ((with_tidy && ${#units[@]} > 0)); then
    need "${build_packages[@]}" "${bench_packages[@]}" libclang-dev llvm-dev python3-dev pybind11-dev
    configure build/main -DMATH_ENGINE_BUILD_BENCH=ON
    build_main math_engine # for the compile commands and the generated header
    python3 scripts/lib/tidy.py build/main "$jobs" "${units[@]}" || failed+=(clang-tidy)
fi

if ((${#failed[@]} > 0)); then
    echo "dev: lint failed: ${failed[*]}" >&2
    exit 1
fi
echo "Lint is clean."
