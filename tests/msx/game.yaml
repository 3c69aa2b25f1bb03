# Runs the MSX's video assembly and its twins on the same random states: see src/msx/twins.c.
# tests/msx_test.c writes the maps and art, and may add to the end of this file.
name: video
start: large
on_tick: obey_pad
vars:
  first_pad: u8
  second_pad: u8
  runs: u16
  rounds: u16
  wrong_sprites: u16
  wrong_rows: u16
  # What the states exercised, so that agreement means something.
  full_tables: u16
  off_the_left: u16
  streamed: u16
  rows: u16
actors:
  marker: { sprite: art/marker.png }
  dot: { sprite: art/marker.png, box: [2, 2], box_at: [16, 32] }
  sunk: { sprite: art/marker.png, box: [8, 8], box_at: [-40, -16] }
  far: { sprite: art/marker.png, box: [8, 8], box_at: [60, 60] }
  giant: { sprite: art/giant.png, frame: [48, 48], box: [8, 8] }
  bird: { sprite: art/marker.png, always_awake: true }
  unseen: {}
