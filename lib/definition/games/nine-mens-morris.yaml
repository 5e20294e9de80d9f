format: 1
name: nine-mens-morris
title: Nine Men's Morris
aliases: [morris, 9-mens-morris, mills, merels, morelles]
description: >-
  Place nine men each, then slide them. Three in a row, a mill, removes an enemy man. A
  player with three men may fly, and loses with two or with no move.

points: [a7, d7, g7,
         b6, d6, f6,
         c5, d5, e5,
         a4, b4, c4, e4, f4, g4,
         c3, d3, e3,
         b2, d2, f2,
         a1, d1, g1]
# Each entry is a path along which men slide, and also a line.
edges: &rows
  # Across
  - [a7, d7, g7]
  - [b6, d6, f6]
  - [c5, d5, e5]
  - [a4, b4, c4]
  - [e4, f4, g4]
  - [c3, d3, e3]
  - [b2, d2, f2]
  - [a1, d1, g1]
  # Down
  - [a7, a4, a1]
  - [b6, b4, b2]
  - [c5, c4, c3]
  - [d7, d6, d5]
  - [d3, d2, d1]
  - [e5, e4, e3]
  - [f6, f4, f2]
  - [g7, g4, g1]
lines: *rows

hand: 9
on_line: remove
fly_at: 3
