name: platforms
start: flat
fades: false
stage: [1024, 512]
cells:
  brick: { solid: true, becomes: air, on_bump: note_cell }
  rock: { solid: true }
  coin: { becomes: air, on_enter: note_cell }
  spring: { spring: 90 }
  air: {}
actors:
  player:
    box: [12, 29]
    walk: { speed: 1.5, run: 2.5, accelerate: 12, brake: 6, air: 0.5 }
    jump: { height: 52, time: 22, running: 68, coyote: 4, buffer: 3 }
    fall: 5
    climb: 1
    on_land: count_landing
    on_stomp: { beetle: squash }
    on_touch: { beetle: get_hurt }
    rebound: 40
  ninja:
    box: [10, 14]
    walk: { speed: 1, pad: 2 }
    jump: { height: 32, time: 16, in_air: 1 }
    wall_jump: { push: 2, slide: 0.5, ticks: 8 }
    dash: { speed: 4, ticks: 6, rest: 10 }
    on_jump: count_jump
    on_hazard: count_harm
  beetle: { box: [14, 12], gravity: 0.25, walls: bounce }
  snail: { box: [20, 12], gravity: 0.25, walls: bounce, ledges: turn }
  dart: { box: [4, 4], walls: vanish }
  lift: { box: [32, 8], platform: true, walls: pass }
  ferry: { box: [32, 8], platform: true, walls: pass, patrol: { speed: 1, every: 90 } }
  slab: { box: [32, 16], solid: true, walls: pass }
  crate: { box: [16, 16], gravity: 0.25, pushable: 0.5 }
  flag: { box: [8, 32], checkpoint: true }
vars: { jumps: u8, landings: u8, squashed: u8, hurts: u8, harms: u8, cells: u8, cell_x: s16, cell_y: s16 }
