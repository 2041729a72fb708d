# shellcheck shell=bash
# Ties the result of a slow check to the sources that it was run on. Source common.sh first.

# sources_digest: the `sources=` of math_engine_build_info(), for the checkout as it stands.
sources_digest() {
    local header
    header=$(mktemp)
    cmake -DROOT="$PWD" -DOUTPUT="$header" -P cmake/WriteBuildInfo.cmake
    sed -n 's/.* sources=\([0-9a-f]*\) .*/\1/p' "$header"
    rm "$header"
}

# Taken before the check starts, so that an edit made while it runs does not inherit its result.
need cmake jq
evidence_sources=$(sources_digest)
evidence_commit=$(git rev-parse --short=12 HEAD 2>/dev/null || echo unknown)

# record_evidence KIND: stamps build/evidence/KIND.json, which the report then shows.
record_evidence() {
    local file=build/evidence/$1.json stamped
    stamped=$(jq --exit-status --arg kind "$1" --arg commit "$evidence_commit" \
        --arg sources "$evidence_sources" \
        'select(.kind == $kind and (.passed | type) == "boolean") + {$commit, $sources}' "$file") || {
        echo "dev: $file is not evidence of kind '$1' with a verdict" >&2
        exit 2
    }
    echo "$stamped" >"$file"
}
