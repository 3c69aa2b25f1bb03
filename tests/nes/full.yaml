# The NES's assembly with every option on: over 256 poses and blocks, a streamed figure, depth,
# lift, changed cells, reserved sprites, saves, and a panel.
name: full
start: large
fades: false
depth: true
capacity: { actors: 64, changes: 64 }
font: { paper: "#3030E0" }
hud: ["Left           right", "The second row"]
texts:
  long: "More lines than the view leaves room for."
cells:
  bush: {}
actors:
  player:
    sprite: art/hero.png
    frame: [16, 32]
    box: [8, 8]
    hop: {}
  marker: {}
  odd: { sprite: art/odd.png, frame: [24, 20], box: [10, 6], box_at: [-50, -54], faces: right }
  large: { sprite: art/large.png, frame: [32, 64] }
  first: { sprite: art/pair.png, faces: right }
  second: { sprite: art/pair.png, faces: right, box: [4, 4], box_at: [-15, -16] }
  third: { sprite: art/pair.png, faces: right, box: [4, 4], box_at: [-12, 30] }
targets:
  nes: { reserve: { tiles: 20, patterns: 3, sprites: 5 } }
vars:
  step: { type: u8, saved: true }
  crowd: u8
  rounds: u16
  wrong: u16
  sprites_seen: u16
  full_tables: u16
on_tick: check_all
