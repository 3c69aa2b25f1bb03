# A game made of every format. The fuzzers start from these files too.
name: formats
start: west
layers: { top: front }
ignore: [sign]
hud: ["Coins {coins:2}"]
vars:
  coins: { type: u8, saved: true }
  keys: u8[2]
texts:
  paused: { say: Paused, choices: [Go on, Stop] }
pause: paused
cells:
  water: { avoided: true }
maps:
  west: { area: land }
  east: { area: land, scale: 1 }
actors:
  player:
    sprite: art/hero.aseprite
    walk: 1
    animations: { cheer: wave }
  coin:
    sprite: art/tiles.png
    frame: [8, 8]
    animations: { idle: 4 }
    fields: { worth: u8 }
    on_touch: { player: collect }
