#!/usr/bin/env bats
# A game of 256 KB, whose code alone fills several banks, plays on each console as on the desktop.

bats_require_minimum_version 1.5.0

setup() {
    cartwright=$BATS_TEST_DIRNAME/../build/cartwright
    mkdir -p "$BATS_TEST_TMPDIR"/game/{src,replays}
    cd "$BATS_TEST_TMPDIR/game" || return
    cp -r "$BATS_TEST_DIRNAME"/games/twins/{art,maps} .
    cat >game.yaml <<'YAML'
name: banks
start: yard
ignore: [water, bush, ball]
actors:
  player: { sprite: art/player.png, on_tick: think }
vars:
  stirred: u16
  thoughts: u16
  alarms: u8
on_tick: stir_once
YAML
    {
        echo '#include "game.h"'
        "$BATS_TEST_DIRNAME/link/banked-code"
        cat <<'C'
static void alarm_rings(void) { vars.alarms += 1 + (hook9(vars.alarms) & 2); }
void think(cw_actor actor) { vars.thoughts += hook16(actor + vars.thoughts); }
void stir_once(void)
{
    vars.stirred = stir(vars.stirred);
    if (cw_now() % 8 == 1)
        cw_after(3, alarm_rings);
}
C
    } >src/banks.c
    echo $'50 -\nexpect vars.alarms > 5' >replays/idle.replay
}

plays_across_banks() {
    run -0 "$cartwright" verify --target "$1"
    run -0 "$cartwright" trace --replay replays/idle.replay
    (($(grep -o '"stirred":[0-9]*' <<<"$output" | sort -u | wc -l) > 45))
    (($(stat -c %s "build/$1/banks.$2") >= 256 * 1024))
    # Loads and stores of addresses take two bytes or three, so those alone outgrow two banks.
    (($(awk '/cw_body_/ { own = /cw_body_(step|hook)/ } own && /^(ld|st)[axyh]?[ \t].*[0-9]/' \
        "build/$1/work/link/game.s" | wc -l) * 2 > 2 * 16384))
}

@test "calls, results, callbacks and tables cross banks on the NES" {
    plays_across_banks nes nes
}

@test "calls, results, callbacks and tables cross banks on the Game Boy" {
    plays_across_banks gb gb
}

@test "calls, results, callbacks and tables cross banks on the MSX" {
    plays_across_banks msx rom
}
