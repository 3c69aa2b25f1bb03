# A game that misbehaves on demand, for tests of verify, trace, capture and run. They give it the
# art and map of tests/games/field, and src/console as each console's own code.
name: probe
start: field
on_tick: obey_pad
actors:
  player:
    sprite: art/player.png
    box: [12, 12]
    animations: { idle: 0 }
    walk: { speed: 1.5 }
  coin:
    sprite: art/ball.png
    animations: { idle: 0 }
vars:
  second_pad: u8
  toil: u16
