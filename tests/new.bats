#!/usr/bin/env bats
# cartwright new.

bats_require_minimum_version 1.5.0

setup() {
    cartwright=$BATS_TEST_DIRNAME/../build/cartwright-checked
    templates=$BATS_TEST_DIRNAME/../templates
    cd "$BATS_TEST_TMPDIR" || return
    cp -r "$BATS_TEST_DIRNAME/maps" 'my maps'
}

@test "a game is its template under the folder's name" {
    for template in topdown platformer; do
        run -0 "$cartwright" new "games/my-$template" --template "$template"
        [[ $output == *"cd games/my-$template"*'cartwright run'* ]]
        diff -r -x build -I '^name:' "$templates/$template" "games/my-$template"
        grep -qx "name: \"my-$template\"" "games/my-$template/game.yaml"
        [[ ! -e games/my-$template/build/desktop ]]
    done
}

@test "any folder name stays text" {
    run -0 "$cartwright" new 'Zoë: "1" #2/'
    grep -qxF 'name: "Zoë: \"1\" #2"' 'Zoë: "1" #2/game.yaml'
    [[ $output == *"cd 'Zoë: \"1\" #2/'"* ]]
}

@test "an empty folder will do, even the current one" {
    mkdir here
    cd here
    "$cartwright" new .
    grep -qx 'name: "here"' game.yaml
}

@test "nothing is overwritten" {
    mkdir taken
    echo mine | tee taken/.notes >file
    ln -s nowhere link
    for folder in taken file link; do
        run -1 "$cartwright" new "$folder"
        [[ $output == "$folder: error: this is already there"* ]]
    done
    [[ $(ls -A taken) == .notes && $(cat file) == mine && ! -e nowhere ]]
}

@test "--from gives a game that plays on a copy of the map and needs nothing outside" {
    mv 'my maps/yard.tmx' 'my maps/Back yard: é.tmx'
    for template in topdown platformer; do
        "$cartwright" new "$template" --template "$template" --from 'my maps/Back yard: é.tmx'
    done
    rm -r 'my maps'
    for game in topdown platformer; do
        [[ $(find "$game/maps" "$game/replays" -type f | wc -l) == 4 ]]
        "$cartwright" preview "$game/maps/Back yard: é.tmx" -o out.png
        compare -metric AE out.png "$BATS_TEST_DIRNAME/maps/yard-drawn.png" null:
        "$cartwright" trace "$game" --replay "$game/replays/tour.replay" >trace.json
        jq -se '.[0].map == "Back yard: é" and ([.[].actors[0].x] | unique | length > 1)' trace.json
    done
}

@test "unknown classes are ignored with a warning, and named layers are kept" {
    run -0 "$cartwright" new game --from 'my maps/yard.tmx' --layer Ground --layer 'Small things'
    [[ $output == *"tiles.tsx:5: warning: the class 'pebble' "* ]]
    [[ $output == *"yard.tmx:24: warning: the class 'gnome' "* ]]
    grep -qxF 'ignore: ["pebble", "gnome"]' game/game.yaml
    grep -qxF '  "yard": { layers: ["Ground", "Small things"] }' game/game.yaml
}

@test "an image will do as the map" {
    "$cartwright" new game --from 'my maps/yard-drawn.png'
    cmp game/maps/yard-drawn.png 'my maps/yard-drawn.png'
}

@test "a map that cannot be used leaves nothing behind" {
    sed 's/tilewidth="8"/tilewidth="24"/' 'my maps/yard.tmx' >'my maps/wide.tmx'
    run -1 "$cartwright" new games/game --from 'my maps/wide.tmx'
    [[ $output == *'wide.tmx: error: '*'24 x 8 px'* ]]
    run -1 "$cartwright" new games/game --from 'my maps/yard.tmx' --layer Grund
    [[ $output == *"did you mean 'Ground'?" && ! -e games ]]
}

@test "a game that fails its last check leaves nothing behind" {
    sed -i 's/^[12,]*,$/2,2,2,2,2,2,2,2,2,/; /Player/d' 'my maps/yard.tmx'
    mkdir empty
    run -1 "$cartwright" new games/game --from 'my maps/yard.tmx'
    run -1 "$cartwright" new empty --from 'my maps/yard.tmx'
    [[ ! -e games && -d empty && -z $(ls -A empty) ]]
}

@test "wrong usage gives status 2" {
    run -2 "$cartwright" new
    run -2 "$cartwright" new game --layer Ground
    run -2 "$cartwright" new game --template platfromer
    [[ $output == *"did you mean 'platformer'?"* && ! -e game ]]
}

@test "a folder name that no ROM could have is made fit" {
    "$cartwright" new '.a\b'
    grep -qx 'name: "_a_b"' '.a\b/game.yaml'
}
