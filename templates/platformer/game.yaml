# yaml-language-server: $schema=build/game.schema.json
# A game seen from the side. Play it with `cartwright run`; left and right walk, and A jumps.

name: platformer

# The map to begin on: the name of a file in maps/. Edit maps in Tiled.
start: hills

# Kinds of actor. To place one, give an object in Tiled its name as the class.
actors:
  player:
    sprite: art/player.png # frames of 16 x 16 px, numbered from 0
    faces: right # and is mirrored to face left
    layers: 2 # an MSX sprite has one colour, so stack two; player.msx.png is drawn for that
    box: [10, 14] # what collides, at the foot of the frame
    walk: 1.5 # px a tick
    jump: { height: 54, time: 24 } # px, and ticks to the top; a tap of A jumps lower
    animations:
      idle: { frames: [0, 1], ticks: [120, 8] }
      walk: { frames: [2, 0, 3, 0], ticks: 5 }
      jump: [4]
      fall: [5]
    on_touch: { coin: collect, snail: get_hurt } # functions in src/main.c
    on_tick: sound_jump

  coin:
    sprite: art/coin.png
    layers: 2
    box: [10, 14]
    once: true # when it is removed, it stays away
    animations:
      idle: { frames: [0, 1, 2, 1], ticks: [24, 6, 6, 6] }

  snail:
    sprite: art/snail.png
    faces: right
    layers: 2
    box: [14, 10]
    velocity: [-0.25, 0]
    walls: bounce
    animations:
      idle: { frames: [0, 1], ticks: 16 }

# Pictures that touch nothing.
sprites:
  sparkle: { sprite: art/sparkle.png, frame: [8, 8], velocity: [0, -0.5], lifetime: 24 }

# Rectangles in Tiled that call a function when the player enters them.
triggers:
  pit: start_again

# Each is SFX_NAME in C: a preset, or a sound of your own. Hear one with `cartwright listen NAME`.
effects:
  jump: jump
  coin: coin
  oops: { wave: pulse, pitch: C6, sweep: -24, length: 30, priority: 2 }

# Each is vars.NAME in C, and in the `expect` lines of a replay.
vars:
  coins: { type: u8 }
