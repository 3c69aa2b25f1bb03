name: thick-walls
start: keep
maze: { floors: [keep], room: [128, 128], walls: { left: 2, right: 2, up: 2, down: 2 } }
actors:
  player: { box: [12, 8], walk: 1 }
