#!/usr/bin/env bats
# cartwright run, on a display of the test's own.

load support/probe

start_display() {
    Xvfb -displayfd 4 -screen 0 800x640x24 -nolisten tcp -noreset 4>"$BATS_TEST_TMPDIR/display" 3>&- &>/dev/null &
    server=$!
    eventually test -s "$BATS_TEST_TMPDIR/display"
    DISPLAY=:$(<"$BATS_TEST_TMPDIR/display")
    export DISPLAY SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
}

teardown() {
    kill ${game:+"$game"} ${server:+"$server"} 2>/dev/null || true
    wait ${game:+"$game"} ${server:+"$server"} 2>/dev/null || true
}

eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline))
        sleep 0.1
    done
}

find_window() {
    window=$(xdotool search --onlyvisible --class '^cartwright')
}

start_game() {
    "$BATS_TEST_DIRNAME/../build/cartwright-checked" run "$@" 3>&- &
    game=$!
    eventually find_window
    xdotool windowfocus --sync "$window"
}

quit_game() {
    xdotool key Escape
    wait "$game"
    game=
}

# Whether the window, saved as window.png, is this picture doubled and centred on black.
shows() {
    import -silent -window "$window" window.png
    convert "$1" -scale 200% -background black -gravity center -extent "$(identify -format '%wx%h' window.png)" wanted.png
    compare -metric AE window.png wanted.png null: 2>/dev/null
}

has_changed_from() {
    ! shows "$1"
}

# Whether the window is the same as at the last look.
is_still() {
    mv window.png before.png
    import -silent -window "$window" window.png
    compare -metric AE window.png before.png null: 2>/dev/null
}

@test "keys move the player, and the recording reproduces what the window showed" {
    replay '1 -'
    cartwright capture --replay replays/a.replay -o first.png
    start_display
    start_game --record replays/played.replay
    eventually shows first.png
    xdotool key g keydown Right
    eventually has_changed_from first.png
    xdotool keyup Right sleep 0.5
    eventually is_still
    cp window.png seen.png
    quit_game

    printf 'expect player.x > 98\nexpect player.y == 100\nexpect vars.second_pad == 1\n' >>replays/played.replay
    cartwright verify --target desktop
    cartwright capture --replay replays/played.replay -o last.png
    convert last.png -scale 200% doubled.png
    compare -metric AE seen.png doubled.png null:
}

@test "a replay is not rushed, the window resizes, and recording on keeps the replay's text" {
    replay '# mine' '60 RIGHT' 'expect player.x > 98' '60 down' '1 -'
    cp replays/a.replay typed
    cartwright capture --replay replays/a.replay -o last.png
    start_display
    began=${EPOCHREALTIME/./}
    start_game --replay replays/a.replay --record replays/a.replay
    eventually shows last.png
    xdotool windowsize --sync "$window" 600 500
    eventually shows last.png
    # The picture can be the last one before the replay is over. Keys act only once it is.
    xdotool keydown Up
    eventually has_changed_from last.png
    xdotool keyup Up
    quit_game
    microseconds=$((${EPOCHREALTIME/./} - began))

    cmp -n "$(stat -c %s typed)" typed replays/a.replay
    ticks=$(cartwright trace --replay replays/a.replay | wc -l)
    echo "$ticks ticks in $microseconds microseconds"
    ((ticks > 121))
    ((ticks <= microseconds * 60 / 1000000))
}

@test "a save outlasts the window, and a replay neither reads nor writes it" {
    save=$XDG_DATA_HOME/cartwright/probe/desktop.sav
    replay '1 -' '1 b+select' '30 down' '1 a+select' '1 -'
    cartwright capture --replay replays/a.replay -o replayed.png
    echo '1 -' >idle.replay
    cartwright capture --replay idle.replay -o first.png
    start_display
    start_game
    eventually shows first.png
    xdotool keydown Right
    eventually has_changed_from first.png
    xdotool keyup Right sleep 0.5
    eventually is_still
    convert window.png -sample 50% saved.png
    xdotool keydown x key BackSpace sleep 0.5 keyup x
    quit_game
    cp "$save" kept.sav

    start_game --replay replays/a.replay
    eventually shows replayed.png
    quit_game
    cmp "$save" kept.sav

    start_game
    eventually shows first.png
    xdotool keydown z key BackSpace
    eventually shows saved.png
    xdotool keyup z
    quit_game
}

@test "a cartridge plays in the same window" {
    replay '20 right' '1 -'
    cartwright capture --target nes --replay replays/a.replay -o last.png
    start_display
    start_game --target nes --replay replays/a.replay
    eventually shows last.png
    quit_game
}

@test "with no display, run says so and records nothing" {
    unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
    XDG_RUNTIME_DIR=$BATS_TEST_TMPDIR run -1 cartwright run --record none.replay
    [[ $output == *'error: there is no display'* && ! -e none.replay ]]
}
