# The swarm workload: see docs/performance.md. A replay picks the run in the lobby, so that one
# cartridge serves for all: a tick of A adds a ball, a tick of B moves on a seed, Up picks the arena
# that every screen shows whole, Down has C do the bouncing, and Start begins.
name: swarm
start: lobby
fades: false
stage: [256, 256]
maps:
  lobby: { area: arenas, on_tick: choose }
  arena1: { area: arenas, on_enter: release }
  arena2: { area: arenas, on_enter: release }
  arena3: { area: arenas, on_enter: release }
  arena4: { area: arenas, on_enter: release }
  arena5: { area: arenas, on_enter: release }
  small: { area: arenas, on_enter: release }
actors:
  player:
    sprite: art/player.png
  ball:
    sprite: art/ball.png
    walls: bounce
    on_touch: { player: touch }
  roller:
    sprite: art/ball.png
    fields: { vx: s16, vy: s16 }
    on_tick: roll
    on_touch: { player: touch }
vars:
  count: u8
  seed: u8
  is_small: bool
  is_in_c: bool
  touches: u16
