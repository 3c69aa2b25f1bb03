# field is open but for a wall all round. wood has scattered walls. pen is all wall but for 96 x 64 px
# in the middle, from 144, 144.
name: roaming
start: field
seed: start
fades: false
capacity: { actors: 12 }
scenes:
  title: { next: field }
maps:
  wood: { keep: { red: 4, grey: 3 } }
actors:
  player: { box: [10, 8], walk: 1 }
  red: { box: [10, 7], roam: 1 }
  grey: { box: [14, 10], roam: 1 }
  acorn: { box: [8, 8] }
