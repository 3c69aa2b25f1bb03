# The swarm workload: see docs/performance.md. The benchmark copies this game, and sets `start`,
# `seed` and the first value of `count`.
name: swarm
start: arena1
seed: 1
stage: [256, 256]
actors:
  player:
    sprite: art/player.png
  ball:
    sprite: art/ball.png
    walls: bounce
    on_touch: { player: touch }
vars:
  count: { type: u8, start: 12 }
  touches: u16
on_start: start
