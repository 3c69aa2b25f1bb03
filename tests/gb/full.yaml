# The Game Boy's assembly with every option on: pieces far from their actors, over 256 poses and
# blocks, a streamed figure, lift, depth, changed cells and reserved sprites.
name: full
start: large
fades: false
depth: true
capacity: { actors: 64 }
cells:
  bush: { solid: true }
actors:
  player: { sprite: art/hero.png, frame: [32, 32], box: [2, 2], box_at: [60, 61], faces: right }
  marker: { hop: { height: 20 } }
  odd: { sprite: art/odd.png, frame: [24, 20], box: [10, 6], box_at: [-50, -54], faces: right }
  first: { sprite: art/pair.png, faces: right }
  second: { sprite: art/pair.png, faces: right }
  third: { sprite: art/pair.png, faces: right, box: [4, 4], box_at: [-40, 30] }
targets:
  gb: { reserve: { tiles: 100, patterns: 3, sprites: 5 } }
vars:
  mode: u8
  rounds: u16
  wrong_sprites: u16
  wrong_strips: u16
  sprites_seen: u16
  strips_seen: u16
  full_tables: u16
on_tick: check
