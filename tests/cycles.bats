#!/usr/bin/env bats
# Emulated cycles are exact, so a slowing shows at once. `make cycles` renews the record.

bats_require_minimum_version 1.5.0

setup_file() {
    cd "$BATS_TEST_DIRNAME/.." || return
    build/benchmark --sample >"$BATS_FILE_TMPDIR/now.json"
}

# Lists the counts that are over 3% above those of a record, or that it lacks.
growth() {
    jq --raw-output --slurpfile record "$1" 'to_entries[] | ($record[0][.key] // 0) as $was
        | select(.value > $was * 1.03) | "\(.key): \(.value) cycles, up from \($was)"' \
        "$BATS_FILE_TMPDIR/now.json"
}

@test "no count of cycles has grown by more than 3%" {
    [[ $(jq length "$BATS_FILE_TMPDIR/now.json") == $(jq length "$BATS_TEST_DIRNAME/../bench/cycles.json") ]]
    run -0 growth "$BATS_TEST_DIRNAME/../bench/cycles.json"
    [[ -z $output ]]
}

@test "a growth of 4% is noticed" {
    jq '.["gb, storm of 8"] /= 1.04' "$BATS_FILE_TMPDIR/now.json" >"$BATS_TEST_TMPDIR/record.json"
    run -0 growth "$BATS_TEST_TMPDIR/record.json"
    [[ ${#lines[@]} == 1 && $output == "gb, storm of 8: "* ]]
}
