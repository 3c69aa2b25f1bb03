name: walking
start: yard
actors:
  player:
    sprite: ../../../examples/explorer/art/mira.png
    frame: [16, 32]
    box: [12, 8]
    walk: { speed: 1, corners: 4 }
    animations:
      walk:
        ticks: 11
        down: [0, 1, 2, 3]
        down_left: [4, 5, 6, 7]
        left: [8, 9, 10, 11]
        up_left: [12, 13, 14, 15]
        up: [16, 17, 18, 19]
  even: { box: [12, 8], walk: { speed: 1, even_diagonals: true } }
  block: { box: [16, 16], pushable: 0.5 }
