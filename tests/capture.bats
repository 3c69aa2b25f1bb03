#!/usr/bin/env bats
# cartwright capture.

load support/probe

differing_pixels() {
    compare -metric AE "$1" "$2" null: 2>&1 || true
}

@test "a PNG shows the last tick, with the art as drawn" {
    replay '7 down' '1 -'
    cartwright capture --replay replays/a.replay -o 'my shots/é.PNG'
    [[ $(identify -format '%m %wx%h' 'my shots/é.PNG') == 'PNG 256x224' ]]
    cartwright preview maps/field.tmx -o map.png
    read -r left top x y < <(cartwright trace --replay replays/a.replay |
        jq -r 'select(.tick == 8) | [.stage[0, 1], .actors[0].x, .actors[0].y | floor] | @tsv')
    convert map.png \( art/player.png -crop 16x16+0+0 +repage \) -geometry "+$((x - 2))+$((y - 4))" -composite \
        -crop "256x224+$left+$top" +repage wanted.png
    # Only the map's coins are left out, and none is near the player.
    region="64x48+$((x - left - 24))+$((y - top - 16))"
    [[ $(differing_pixels "wanted.png[$region]" "my shots/é.PNG[$region]") == 0 ]]
}

@test "a GIF lasts as long as the run, ends on its last frame and is small" {
    replay '60 right' '60 -' '59 right+down' '1 -'
    cartwright capture --replay replays/a.replay -o run.gif
    cartwright capture --replay replays/a.replay -o last.png
    delays=$(identify -format '%T\n' run.gif)
    (($(sort -n <<<"$delays" | head -n 1) >= 2))
    hundredths=$(($(paste -sd+ <<<"$delays")))
    ((hundredths >= 300 && hundredths <= 306))
    convert run.gif -coalesce -delete 0--2 end.png
    [[ $(differing_pixels end.png last.png) == 0 ]]
    (($(stat -c %s run.gif) < 300000))
}

@test "a scene of 8 px cells shows whole in a game of 16 px cells, on the desktop and the web" {
    cp -r . "$BATS_TEST_TMPDIR/game" && cd "$BATS_TEST_TMPDIR/game"
    convert -size 256x224 gradient:red-blue -depth 8 maps/title.png
    sed -i 's/^start: .*/start: title\nfades: false\nscenes: { title: { next: field } }/' game.yaml
    replay '1 -'
    for target in desktop web; do
        cartwright capture --target "$target" --replay replays/a.replay -o title.png
        [[ $(differing_pixels title.png maps/title.png) == 0 ]]
    done
}

@test "a WAV lasts as long as the run" {
    replay '120 -'
    cartwright capture --replay replays/a.replay -o 'my sounds/é.WAV'
    [[ $(soxi -c 'my sounds/é.WAV') == 1 && $(soxi -D 'my sounds/é.WAV') == 2.0[0-5]* ]]
}
