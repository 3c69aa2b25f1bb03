# shellcheck shell=bash

# Tries a command until it succeeds, for up to a minute.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || return
        sleep 0.1
    done
}
