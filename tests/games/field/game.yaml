# A walkable map with a little of everything, for tests of the ports.
name: field
start: field
maps:
  field: { keep: { ball: 5 } }
actors:
  player:
    sprite: art/player.png
    box: [12, 12]
    walk: { speed: 1.5, corners: 4 }
  ball:
    sprite: art/ball.png
    roam: 1
    on_touch: { player: bump }
  coin:
    sprite: art/ball.png
    box: [8, 8]
    animations: { idle: 1 }
    on_touch: { player: collect }
vars:
  bumps: u8
  coins: u16
  seconds: u32
on_start: start
