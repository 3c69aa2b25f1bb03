# Gather 30 of the wood's 40 acorns before dark, and keep clear of the squirrels.
name: squirrels
title: Squirrels
start: title
seed: start # the tick on which Start is pressed, so that no two games are alike
pause: paused
capacity: { actors: 20, sprites: 2, timers: 8 }

scenes:
  title:
    text: ["", "Gather 30 acorns", "", "Press Start"]
    next: wood
    new_game: true
  won:
    text: ["", "Score {score:4}", "", "Press Start"]
    on_enter: add_bonus
    next: title
  lost:
    text: ["", "{acorn}{acorns:2}  Score {score:4}", "", "Press Start"]
    next: title

maps:
  wood:
    keep: { red_squirrel: 3, grey_squirrel: 1 }
    on_enter: start_clock

actors:
  player:
    sprite: art/player.png
    layers: 2
    box: [10, 8]
    walk: { speed: 1.5, even_diagonals: true, corners: 5 }
    animations:
      idle: { down: [0], up: [3], right: [6] }
      walk: { down: [1, 0, 2, 0], up: [4, 3, 5, 3], right: [7, 6, 8, 6], ticks: 6 }
    on_touch: { acorn: gather, heart: heal }
    while_touching: { squirrels: get_bitten }

  red_squirrel:
    sprite: art/red.png
    faces: right
    box: [10, 7]
    groups: [squirrels]
    roam: 1
    animations:
      idle: { frames: [0, 1], ticks: 7 }

  grey_squirrel:
    sprite: art/grey.png
    faces: right
    box: [14, 10]
    groups: [squirrels]
    roam: 1
    animations:
      idle: { frames: [0, 1], ticks: 10 }

  acorn:
    sprite: art/acorn.png
    box: [12, 12]
    animations:
      idle: { frames: [0, 1], ticks: [50, 10] }

  heart:
    sprite: art/heart.png
    box: [12, 12]
    animations:
      idle: { frames: [0, 1], ticks: 20 }

sprites:
  sparkle: { sprite: art/sparkle.png, frame: [8, 8], lifetime: 24 }

vars:
  score: { type: u16 }
  acorns: { type: u8 }
  lives: { type: u8, start: 3 }
  seconds: { type: u8, start: 150 }
  blinks: { type: u8 } # left to go after a bite; no squirrel bites meanwhile

font: { ink: "#fed18e" }
icons: { image: art/icons.png, names: [acorn, heart, moon], characters: "♠♥☾" }
gauges:
  hearts: { value: lives, width: 5, full: heart }
hud:
  - "────────────────────"
  - "{acorn}{acorns:2} {moon}{seconds:3} ★{score:4} {hearts}"
texts:
  paused: { say: Paused, centre: true }
