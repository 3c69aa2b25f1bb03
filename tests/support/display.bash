# shellcheck shell=bash
# For bats files that play in a window, on a display of their own.

load support/waiting

start_display() {
    Xvfb -displayfd 4 -screen 0 "${1-800x640}x24" -nolisten tcp -noreset 4>"$BATS_TEST_TMPDIR/display" 3>&- &>/dev/null &
    server=$!
    eventually test -s "$BATS_TEST_TMPDIR/display"
    DISPLAY=:$(<"$BATS_TEST_TMPDIR/display")
    export DISPLAY SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
    # Or SDL forks to start a bus, which can deadlock in the sanitizer's allocator.
    export DBUS_SESSION_BUS_ADDRESS=disabled:
}

teardown() {
    kill -- ${game:+"$game"} ${server:+"$server"} 2>/dev/null || true
    wait ${game:+"${game#-}"} ${server:+"$server"} 2>/dev/null || true
}

find_window() {
    window=$(xdotool search --onlyvisible --class "${1-^cartwright}")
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
