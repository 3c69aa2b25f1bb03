#!/usr/bin/env bats
# Edits and the player's own keys, in the window of a running game.

# shellcheck disable=SC2154 # `window` is support/display's
load support/probe
load support/display

edit() {
    cp "$1" before
    sed -i "$2" "$1"
    run ! cmp -s "$1" before
}

# Waits for the window to show what this replay ends in, in a fresh build of the game as it is now.
shows_the_end_of() {
    rm -rf "$BATS_TEST_TMPDIR/fresh"
    cp -a . "$BATS_TEST_TMPDIR/fresh"
    cartwright capture "$BATS_TEST_TMPDIR/fresh" --replay "$1" -o wanted-now.png
    run ! compare -metric AE wanted-now.png wanted-before.png null:
    cp wanted-now.png wanted-before.png
    eventually shows_above_notes wanted-now.png
}

shows_above_notes() {
    shows "$1" || compare -metric AE 'window.png[512x380+0+0]' 'wanted.png[512x380+0+0]' null: 2>/dev/null
}

has_said() {
    grep -q "$1" "$BATS_TEST_TMPDIR/said"
}

# Whether there is a band of mostly red at the bottom left.
shows_a_mistake() {
    import -silent -window "$window" window.png
    (($(convert window.png -format '%[fx:p{2,h-3}.r > 0.45 && p{2,h-3}.g < 0.3]' info:)))
}

has_colour() {
    import -silent -window "$window" window.png
    convert window.png -depth 8 -unique-colors txt: | grep -q "$1"
}

@test "an edit to a map or to C shows at the same place, and a mistake leaves the game running" {
    cp -a . "$BATS_TEST_TMPDIR/edited"
    cd "$BATS_TEST_TMPDIR/edited"
    replay '20 right' '10 down' '1 -'
    cartwright capture --replay replays/a.replay -o wanted-before.png
    start_display
    start_game --replay replays/a.replay 2>"$BATS_TEST_TMPDIR/said"
    eventually shows wanted-before.png

    edit maps/field.tmx '/^2,/ s/^2,[0-9]*,[0-9]*,/2,2,2,/'
    shows_the_end_of replays/a.replay

    edit src/probe.c 's/^    uint8_t pressed.*/&\n    if (cw_ticks() == 5)\n        cw_spawn(KIND_COIN, 60, 60);/'
    shows_the_end_of replays/a.replay

    edit src/probe.c 's/60, 60);/60, 80)/'
    eventually has_said 'src/probe.c:[0-9]*: error: '
    eventually shows_a_mistake
    xdotool keydown Up
    eventually eval '! shows_above_notes wanted-now.png'
    xdotool keyup Up key 0

    edit src/probe.c 's/60, 80)/60, 80);/'
    shows_the_end_of replays/a.replay
    eventually eval '! shows_a_mistake'
    quit_game
}

@test "the play can be rewound, looked into, and saved as a replay, a screenshot and a GIF" {
    replay '40 right' '1 -'
    cartwright capture --replay replays/a.replay -o last.png
    echo '1 -' >idle.replay
    cartwright capture --replay idle.replay -o first.png
    start_display
    start_game --replay replays/a.replay 2>"$BATS_TEST_TMPDIR/said"
    eventually shows last.png
    xdotool keydown bracketleft
    eventually shows_above_notes first.png
    xdotool sleep 0.5 keyup bracketleft key --repeat 12 period key 1 2 3
    eventually has_said 'Saved captures/play-1.gif'
    xdotool key o
    eventually has_colour '#FFFF00'
    quit_game

    [[ $(grep -v '^#' replays/play-1.replay) == '12 right' ]]
    cartwright capture --replay replays/play-1.replay -o twelfth.png
    compare -metric AE captures/play-1.png twelfth.png null:
    (($(identify captures/play-1.gif | wc -l) > 5))
}
