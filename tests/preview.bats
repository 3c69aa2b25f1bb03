#!/usr/bin/env bats
# cartwright preview. maps/yard-drawn.png is maps/yard.tmx as Tiled's own tmxrasterizer draws it.

bats_require_minimum_version 1.5.0

setup() {
    cartwright=$BATS_TEST_DIRNAME/../build/cartwright-checked
    cd "$BATS_TEST_TMPDIR" || return
    cp "$BATS_TEST_DIRNAME"/maps/* .
}

same_picture() {
    [[ $(identify -format '%wx%h' "$1") == "$(identify -format '%wx%h' "$2")" ]]
    compare -metric AE -channel RGBA "$1" "$2" null:
}

@test "a map is drawn as Tiled draws it" {
    "$cartwright" preview yard.tmx -o out.png
    same_picture out.png yard-drawn.png
}

@test "--layer draws only the named layers" {
    "$cartwright" preview yard.tmx --layer 'small THINGS' -o out.png
    convert -size 72x40 xc:none -fill white -draw 'rectangle 50,10 53,13' expected.png
    same_picture out.png expected.png
    run -1 "$cartwright" preview yard.tmx --layer Grund -o out.png
    [[ $output == "yard.tmx: error: there is no layer 'Grund'; did you mean 'Ground'?" ]]
}

@test "each console shows a map at the map's own size, in colours near its own" {
    for target in nes gb msx; do
        "$cartwright" preview yard.tmx --target "$target" -o out.png
        [[ $(identify -format '%wx%h %[opaque]' out.png) == '72x40 '[Tt]rue ]]
        run -1 same_picture out.png yard-drawn.png
        distance=$(convert out.png yard-drawn.png -alpha off -compose difference -composite \
            -format '%[fx:round(100*mean)]' info:)
        ((distance < 20))
    done
}

@test "--changes marks only what does not fit" {
    convert -size 8x8 xc:black -fill white -draw 'line 0,0 3,0' -fill red -draw 'point 5,0' row.png
    "$cartwright" preview row.png --target msx --changes -o out.png
    [[ $(convert out.png -depth 8 txt: | grep FF00FF) == 5,0:* ]]
    "$cartwright" preview row.png --target nes --changes -o out.png
    [[ $(convert out.png -depth 8 txt:) != *FF00FF* ]]
}

@test "--shades gives at most four greys" {
    "$cartwright" preview yard.tmx --target gb --shades -o out.png
    [[ $(identify -format '%k' out.png) == [234] ]]
    convert out.png -colorspace gray grey.png
    same_picture out.png grey.png
}

@test "a target's own art replaces the shared art" {
    convert -size 24x8 xc:white tiles.msx.png
    "$cartwright" preview yard.tmx --target msx -o msx.png
    "$cartwright" preview yard.tmx --target nes -o nes.png
    (($(identify -format '%k' msx.png) == 1 && $(identify -format '%k' nes.png) > 1))
}

@test "a map with another grid is converted as a picture" {
    sed -i 's/tilewidth="8" tileheight="8"/tilewidth="24" tileheight="8"/' yard.tmx
    "$cartwright" preview yard.tmx --target nes -o out.png
    [[ $(identify -format '%wx%h' out.png) == 216x40 ]]
}

@test "a 17 x 16 image is shown as it is, and refused for a console" {
    convert yard-drawn.png -crop 17x16+0+0 +repage odd.png
    "$cartwright" preview odd.png -o out.png
    same_picture out.png odd.png
    run -1 "$cartwright" preview odd.png --target nes -o nes.png
    [[ $output == 'odd.png: error: this is 17 x 16 px'* && ! -e nes.png ]]
}

@test "a preview never replaces the art that it shows" {
    run -1 "$cartwright" preview yard.tmx -o ./tiles.png
    cmp tiles.png "$BATS_TEST_DIRNAME/maps/tiles.png"
}

@test "wrong usage gives status 2" {
    run -2 "$cartwright" preview -o out.png
    run -2 "$cartwright" preview yard.tmx
    run -2 "$cartwright" preview yard.tmx -o out.gif
    run -2 "$cartwright" preview yard.tmx --target snes -o out.png
    run -2 "$cartwright" preview yard.tmx --target nes --shades -o out.png
}
