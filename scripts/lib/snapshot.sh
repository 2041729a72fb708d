# shellcheck shell=bash
# For the commands that install from a git URL. Source common.sh first.

# snapshot DIRECTORY: makes it a repository of the working tree, so that uncommitted changes are
# tried too.
snapshot() {
    local file
    mkdir "$1"
    git ls-files -z --cached --others --exclude-standard | while read -rd '' file; do
        [[ ! -e $file ]] || printf '%s\0' "$file"
    done | xargs -0 cp --parents -t "$1"
    git -C "$1" init --quiet --initial-branch main
    git -C "$1" add .
    git -C "$1" -c user.name=dev -c user.email= -c commit.gpgsign=false \
        -c core.hooksPath=/dev/null commit --quiet --message Snapshot
}
