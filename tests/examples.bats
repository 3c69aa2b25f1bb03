#!/usr/bin/env bats
# Each example and template plays its own replays alike on every console, and meets their
# expectations.

bats_require_minimum_version 1.5.0

verifies() {
    cd "$BATS_TEST_DIRNAME/.." || return
    cp -r "$1" "$BATS_TEST_TMPDIR/game"
    run -0 build/cartwright verify "$BATS_TEST_TMPDIR/game"
    [[ $output == *"intv (MAME, NTSC): same as desktop"* ]]
    # On the Intellivision only the templates lose no pattern, and only the top-down one no time.
    [[ $1 == templates/* ]] || output=$(grep -v Intellivision <<<"$output")
    [[ $1 == templates/topdown ]] || output=$(grep -v 'intv (' <<<"$output")
    [[ $output != *warning:* && $output == *"web (Chromium): same as desktop"* ]]
    (($(stat -c %s "$BATS_TEST_TMPDIR"/game/build/web/*.html) < 300000))
}

keeps_time() {
    verifies "$1"
    [[ $output == *"no late frame"* && $output != *"the first at tick"* ]]
}

@test "the topdown template" { keeps_time templates/topdown; }
@test "the platformer template" { keeps_time templates/platformer; }
@test "Tagalong" { keeps_time examples/tagalong; }
@test "Explorer" { keeps_time examples/explorer; }
@test "Rrio" { keeps_time examples/rrio; }
@test "Squirrels" { keeps_time examples/squirrels; }
@test "Awake" { keeps_time examples/awake; }
