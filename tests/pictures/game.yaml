# A camera on the pad, over maps and art that tests/support/picture_game.c writes.
name: pictures
start: large
fades: false
on_tick: obey_pad
actors:
  player: { box: [8, 8] }
  marker: { sprite: art/marker.png, box: [16, 16] }
vars:
  step: { type: u8 }
  crowd: { type: u8 }
