name: terrain
start: land0
fades: false
stage: [512, 512]
actors:
  player: { box: [1, 1], walls: pass }
  stone: { box: [8, 8], gravity: 0.25, fall: 8, on_hazard: note_crush }
  mote: { box: [8, 8] }
  raft: { box: [24, 6], platform: [stone], walls: fly }
  block: { box: [24, 12], solid: [stone], walls: fly }
vars: { crushed: bool }
