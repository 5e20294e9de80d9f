format: 1
name: twelve-mens-morris
title: Twelve Men's Morris
aliases: [12-mens-morris]
description: >-
  Nine Men's Morris with twelve men each and four diagonals. A full board is a draw.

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
  # Diagonals
  - [a7, b6, c5]
  - [g7, f6, e5]
  - [a1, b2, c3]
  - [g1, f2, e3]
lines: *rows

hand: 12
on_line: remove
fly_at: 3
