name: platformer
start: field
on_tick: tick
actors:
  player:
    sprite: art/player.png
    box: [12, 12]
    walk: 1.5
    jump: { height: 40, time: 20 }
