format: 1
name: tsoro-yematatu
title: Tsoro Yematatu
description: >-
  Place three men each on a triangle of seven points, then slide or jump to the empty
  one. Three in a row win.

points: [c3,
         b2, c2, d2,
         a1, c1, e1]
# Each path returns to its start: that edge is the jump over the middle point.
edges:
  - [c3, b2, a1, c3]
  - [c3, c2, c1, c3]
  - [c3, d2, e1, c3]
  - [b2, c2, d2, b2]
  - [a1, c1, e1, a1]
lines:
  - [c3, b2, a1]
  - [c3, c2, c1]
  - [c3, d2, e1]
  - [b2, c2, d2]
  - [a1, c1, e1]

hand: 3
