name: maze
start: ground
capacity: { changes: 3 }
maze:
  floors: [ground, attic]
  room: [96, 96]
maps:
  ground: { on_enter: count_room }
cells:
  door: { solid: true }
  rubble: {}
actors:
  player: { box: [12, 8], walk: 2 }
  gem: { box: [16, 16], once: true }
  rock: { box: [8, 8], walls: bounce, fields: { worth: u8 } }
triggers:
  bell: ring
vars: { rooms: u8, rings: u8 }
