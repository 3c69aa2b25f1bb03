# The game that `cartwright listen` builds around the author's song or effect.
name: jukebox
title: Listen
start: blank
scenes:
  blank: { text: ["A plays it again"] }
actors:
  player: { box: [8, 8] }
on_start: play_next
on_tick: obey
