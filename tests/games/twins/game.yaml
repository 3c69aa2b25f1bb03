# Runs each hot loop and its twin on the same random states: see src/twins.c. The kinds and cells
# are here only to turn on every feature of the loops.
name: twins
start: yard
fades: false
cells:
  water: {}
  bush: { avoided: true }
actors:
  player:
    sprite: art/player.png
    separate: true
  ball:
    sprite: art/ball.png
    box: [64, 64]
    separate: true
    ease: true
    gravity: 0.25
    animations:
      idle: { frames: [0, 1, 0], ticks: [1, 2, 3] }
      pop: { frames: [1, 0], ticks: 1, loop: false }
  pebble:
    sprite: art/ball.png
    box: [4, 6]
    box_at: [9, 5]
    separate: true
sprites:
  ghost: {}
vars:
  rounds: u16
  wrong_moves: u16
  wrong_cells: u16
  wrong_overlaps: u16
  wrong_seeks: u16
  wrong_strays: u16
  # What the states exercised, so that agreement means something.
  walls_met: u16
  moves_listed: u16
  overlaps_found: u16
  sought: u16
  strays_found: u16
on_tick: compare_twins
