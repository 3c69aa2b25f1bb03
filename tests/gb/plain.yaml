# The Game Boy's assembly with every option off. tests/gb_test.c writes the maps and art.
name: plain
title: Café no. 9, the long one
start: small
fades: false
actors:
  player: { sprite: art/pair.png, faces: right }
  marker: {}
  odd: { sprite: art/odd.png, frame: [24, 20], box: [10, 6], faces: right }
vars:
  mode: u8
  rounds: u16
  wrong_sprites: u16
  wrong_strips: u16
  sprites_seen: u16
  strips_seen: u16
  full_tables: u16
on_tick: check
