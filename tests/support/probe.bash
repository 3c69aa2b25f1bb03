# shellcheck shell=bash
# For bats files that play the game in tests/probe. Each file builds it once.

bats_require_minimum_version 1.5.0

setup_file() {
    local game=$BATS_FILE_TMPDIR/probe port
    cp -r "$BATS_TEST_DIRNAME/probe" "$game"
    cp -r "$BATS_TEST_DIRNAME"/games/field/{art,maps} "$game"
    for port in $(consoles); do
        cp -r "$game/src/console" "$game/src/$port"
    done
}

setup() {
    cd "$BATS_FILE_TMPDIR/probe" || return
    rm -rf replays
    export XDG_DATA_HOME=$BATS_TEST_TMPDIR/data
}

cartwright() {
    "$BATS_TEST_DIRNAME/../build/cartwright-checked" "$@"
}

consoles() {
    local header
    for header in "$BATS_TEST_DIRNAME"/../ports/*/machine.h; do
        basename "$(dirname "$header")"
    done | grep -vx desktop
}

# Writes replays/a.replay, from an argument for each line.
replay() {
    mkdir -p replays
    printf '%s\n' "$@" >replays/a.replay
}
