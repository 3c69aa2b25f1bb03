# The NES's assembly with every option off, on a small map with an animated tile.
name: plain
start: small
fades: false
capacity: { actors: 60 }
actors:
  player: { sprite: art/pair.png, faces: right }
  marker: {}
  odd: { sprite: art/odd.png, frame: [24, 20], box: [10, 6], box_at: [-50, -54], faces: right }
vars: { step: u8, crowd: u8, rounds: u16, wrong: u16, sprites_seen: u16, full_tables: u16 }
on_tick: check
