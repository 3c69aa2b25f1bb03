name: topdown
start: field
on_tick: tick
actors:
  player:
    sprite: art/player.png
    box: [12, 12]
    walk: 1.5
