name: motion
start: yard
fades: false
actors:
  player: { box: [10, 8] }
  mote: { box: [1, 1] }
  crate: { box: [16, 16] }
  slab: { box: [37, 5] }
  ball: { box: [9, 13], walls: bounce, on_wall: count_wall }
  stone: { box: [12, 14], gravity: 0.25, fall: 8, on_land: count_landing }
  jumper: { box: [12, 14], walk: 1.5, jump: { height: 40, time: 20 } }
  skater: { box: [4, 4], ease: true, walls: pass, always_awake: true }
triggers:
  wire: trip
vars: { trips: u8, walls: u8, landings: u8 }
