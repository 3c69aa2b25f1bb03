#!/usr/bin/env bats
# A game that fills several banks plays on each console as it does on the desktop.

bats_require_minimum_version 1.5.0

setup() {
    cartwright=$BATS_TEST_DIRNAME/../build/cartwright
    mkdir -p "$BATS_TEST_TMPDIR"/game/{src,replays}
    cd "$BATS_TEST_TMPDIR/game" || return
    cp -r "$BATS_TEST_DIRNAME"/games/twins/{art,maps} .
    cat >game.yaml <<'YAML'
name: banks
start: yard
ignore: [water, bush, moss, ball]
actors:
  player: { sprite: art/player.png }
vars:
  stirred: u16
on_tick: stir_once
YAML
    {
        echo '#include "game.h"'
        "$BATS_TEST_DIRNAME/link/banked-code"
        echo 'void stir_once(void) { vars.stirred = stir(vars.stirred); }'
    } >src/banks.c
    echo '100 -' >replays/idle.replay
}

plays_across_banks() {
    run -0 "$cartwright" verify --target "$1"
    run -0 "$cartwright" trace --target "$1" --replay replays/idle.replay
    (($(grep -o '"stirred":[0-9]*' <<<"$output" | sort -u | wc -l) > 90))
    (($(stat -c %s "build/$1/banks.$2") >= 128 * 1024))
}

@test "calls, results, pointers and tables cross banks on the NES" {
    plays_across_banks nes nes
}

@test "calls, results, pointers and tables cross banks on the Game Boy" {
    plays_across_banks gb gb
}

@test "calls, results, pointers and tables cross banks on the MSX" {
    plays_across_banks msx rom
}
