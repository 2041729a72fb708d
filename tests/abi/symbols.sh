#!/usr/bin/env bash
# usage: symbols.sh exports|imports LIBRARY
set -euo pipefail
library=$2
include=$(dirname "$0")/../../include

# Exactly the functions that math_engine.h declares, each with a symbol version.
exports() {
    diff --label declared --label exported --unified=0 \
        <(cc -E -P "$include/math_engine/math_engine.h" |
            grep -oP '\bmath_engine_\w+(?=\((?!\*))' | sort) \
        <(nm --dynamic --defined-only --with-symbol-versions "$library" |
            awk '$2 != "A" { if (!sub(/@@MATH_ENGINE_[0-9.]+$/, "", $3)) $3 = $3 " (unversioned)"
                             print $3 }' | sort)
}

# A list of what is allowed, since no list of allocators, locks and I/O could be complete.
imports() {
    local allowed='(__)?mem(cpy|move|set|cmp)(_chk)?|bcmp|__stack_chk_(fail|guard)'
    local start_up='__cxa_finalize|__gmon_start__|_ITM_(de)?registerTMCloneTable'
    local symbols libraries
    symbols=$(nm --dynamic --undefined-only --without-symbol-versions "$library")
    libraries=$(readelf --dynamic "$library")
    ! {
        awk '{ print $2 }' <<<"$symbols" | grep -vxE "$allowed|$start_up" || true
        sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' <<<"$libraries" |
            grep -vE '^(libc|libm|ld-linux[^.]*)\.so' || true
    } | sed 's/^/the engine must not import /' | grep .
}

"$1"
