#!/usr/bin/env bats
# Typical game code, lowered, against the same source as cc65 and SDCC compile it.

bats_require_minimum_version 1.5.0

@test "the lowering takes fewer cycles for every piece on every CPU" {
    run -0 --separate-stderr "$BATS_TEST_DIRNAME/../build/benchmark" --compilers
    [[ ${#lines[@]} == 18 ]]
    run -0 jq --compact-output 'select(.lowered_cycles >= .direct_cycles or .lowered_cycles < 20)' <<<"$output"
    [[ -z $output ]]
}
