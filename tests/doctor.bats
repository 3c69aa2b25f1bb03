#!/usr/bin/env bats
# cartwright doctor.

bats_require_minimum_version 1.5.0

setup() {
    cartwright=$BATS_TEST_DIRNAME/../build/cartwright-checked
}

@test "with everything installed, every target is ready" {
    run -0 "$cartwright" doctor
    [[ $output == *'To play desktop'*'To play nes'*'To play gb'*'To play msx'*'To play intv'*'To play web'* ]]
    [[ $output != *MISSING* ]]
}

@test "a missing compiler or emulator fails, with the command that installs it" {
    run -1 env PATH="$BATS_TEST_TMPDIR" "$cartwright" doctor
    for package in clang-14 lld-14 cc65 sdcc openmsx; do
        [[ $output == *"apt-get install $package"* ]]
    done
}
