format: 1
name: umul-gonu
title: Umul Gonu
description: >-
  Two men each slide on five points, starting on the left and the right. A player who
  cannot move loses, and the first turn may not block at once.

extends: pong-hau-ki
start:
  white: [a3, a1]
  black: [c3, c1]
# Either of these moves would win on the first turn.
bans:
  - {first_plies: 1, from: [a3, c3], to: b2}
