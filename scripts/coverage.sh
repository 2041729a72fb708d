#!/usr/bin/env bash
# Measure the engine's coverage, write it as HTML, and demand 100% of lines and 98% of branches.
source "$(dirname "$0")/lib/common.sh"
source scripts/lib/evidence.sh

need "${build_packages[@]}" lcov
tests=(test_properties test_dynamics test_forces test_trajectory)
build_main math-engine-verify "${tests[@]}"
out=build/coverage
# Forced inlining would count a branch once for every place that it is copied to.
configure $out -DMATH_ENGINE_BUILD_VERIFY=OFF -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=g++ \
    -DCMAKE_CXX_FLAGS='-O0 --coverage -fprofile-abs-path -Dalways_inline=unused'
build $out math_engine
find $out -name '*.gcda' -delete

# Only the engine is built again: the programs that drive it load it in place of their own.
verify=(build/main/math-engine-verify run --engine "$out/libmath_engine.so" --profile quick
    --jobs "$jobs" --out "$out/report")
"${verify[@]}" &
verifier=$!
for test in "${tests[@]}"; do
    LD_LIBRARY_PATH=$PWD/$out RC_PARAMS='seed=1 max_success=100' \
        "$(find build/main/tests -type f -name "$test")" --gtest_brief=1
done
wait "$verifier"
# A single step, run or query has no switch for the path of a processor without AVX2 and fma.
if [[ $(uname -m) == x86_64 ]]; then
    need qemu-user
    qemu-x86_64 -cpu Nehalem "${verify[@]}" --only 'contract.faults.second_order*' \
        --only 'contract.faults.rigid*.cancel' --only 'dynamics.second_order.*.rounding' \
        --only 'contract.faults.ode*.dense' --only 'trajectory.*.plane' --only 'ode.radau.band.*' \
        --only 'motion.*.full.everyday' --only 'motion.*.full.wide' \
        --only 'model.taylor.flat_starts' --only 'certified.radii'
fi

# lcov 2 has dropped the prefix from these settings.
prefix=
[[ $(lcov --version) != *"version 1."* ]] || prefix=lcov_
lcov --quiet --rc ${prefix}branch_coverage=1 --rc ${prefix}function_coverage=0 \
    --capture --directory $out --include "$PWD/src/*" --output-file $out/instances.info \
    2> >(grep -v "^Subroutine .* redefined" >&2)
awk -f scripts/lib/fold_instances.awk $out/instances.info >$out/engine.info
# lcov 2 calls a line "inconsistent" if it ran and none of its branches did. In a template that is
# no fault: the instances that ran may have no branch there. Such branches count as not taken.
genhtml --quiet --rc check_data_consistency=0 --branch-coverage --no-function-coverage \
    --title 'Math Engine' --output-directory $out/html $out/engine.info

awk -F '[:,]' -v root="$PWD/" '
    $1 == "SF" { file = substr($0, 4 + length(root)) }
    $1 == "DA" && $3 == 0 { print file ":" $2 ": never run" }
    $1 == "BRDA" && $5 + 0 == 0 && !seen[file, $2]++ { print file ":" $2 ": a branch never taken" }
' $out/engine.info

# reached KIND: how many records of that kind have a count above 0, and how many there are.
reached() {
    awk -F '[:,]' -v kind="$1" '$1 == kind { all++; hit += $NF > 0 }
                                END { print "[" hit ", " all "]" }' $out/engine.info
}
mkdir -p build/evidence
jq -n --argjson lines "$(reached DA)" --argjson branches "$(reached BRDA)" \
    --argjson exclusions "$(grep -rE 'LCOV_EXCL_(BR_)?(LINE|START)' src | wc -l)" '
    def figure($name; $target): {$name, value: ((1000 * .[0] / .[1] | floor) / 10), unit: "%",
                                 $target, note: "\(.[0]) of \(.[1])"};
    [($lines | figure("Lines"; 100)), ($branches | figure("Branches"; 98))] as $figures
    | {kind: "coverage", passed: ($figures | all(.value >= .target)),
       summary: ("The verifier and the tests run \($figures[0].value)% of the lines and "
                 + "\($figures[1].value)% of the branches of the engine."),
       figures: ($figures + [{name: "Exclusions", value: $exclusions}])}' \
    >build/evidence/coverage.json
record_evidence coverage
jq --raw-output .summary build/evidence/coverage.json
echo "Report: $out/html/index.html"
if ! jq --exit-status .passed build/evidence/coverage.json >/dev/null; then
    echo "dev: coverage must be 100% of lines and at least 98% of branches" >&2
    exit 1
fi
