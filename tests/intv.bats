#!/usr/bin/env bats
# What is the Intellivision's own: its sprite output, and games that do not fit it.

bats_require_minimum_version 1.5.0

setup() {
    cartwright=$BATS_TEST_DIRNAME/../build/cartwright
    cd "$BATS_TEST_TMPDIR" || return
    cp -r "$BATS_TEST_DIRNAME"/games/twins/{art,maps} "$BATS_TEST_DIRNAME"/intv/* .
}

@test "the sprite output agrees with its twin, and a difference is noticed" {
    printf '150 -\n1 b\n' >a.replay
    "$cartwright" trace --target intv --replay a.replay >states
    tail -n 2 states | jq -se '.[0].vars | .rounds == 150 and .crowded > 10 and .differences == 0'
    tail -n 1 states | jq -e '.vars.differences > 0'
}

@test "a game that is too large is an error that says by how much" {
    echo '__attribute__((used)) char hoard[8000];' >src/hoard.c
    run -1 "$cartwright" build --target intv
    [[ $output == *"hoard.c:1: error: the RAM of the Intellivision is full"*"bytes over"*"'hoard'"* ]]
}

@test "a file that cannot be the EXEC is refused" {
    echo '1 -' >a.replay
    CARTWRIGHT_INTV_EXEC=a.replay run -1 "$cartwright" trace --target intv --replay a.replay
    [[ $output == *"a.replay: error: this has 4 bytes, and that ROM has 8192"* ]]
}
