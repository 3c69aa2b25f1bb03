# A camera that wanders and jumps while cells change, in view and out of it.
name: changing
start: wide
fades: false
capacity: { changes: 120 }
cells:
  water: {}
  bush: { solid: true }
actors:
  player: { sprite: art/player.png }
vars:
  changes: u8
  jumps: u8
hud: ["Jumps {jumps:3}"]
on_tick: wander
