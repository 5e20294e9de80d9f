format: 1
name: teeko
title: Teeko
description: >-
  Place four men each, then move them one step in any direction. Four in a row or in a
  small square win.

grid: {columns: 5, rows: 5, line_length: 4, edges: all}
lines:
  # Squares
  - [a5, b5, a4, b4]
  - [b5, c5, b4, c4]
  - [c5, d5, c4, d4]
  - [d5, e5, d4, e4]
  - [a4, b4, a3, b3]
  - [b4, c4, b3, c3]
  - [c4, d4, c3, d3]
  - [d4, e4, d3, e3]
  - [a3, b3, a2, b2]
  - [b3, c3, b2, c2]
  - [c3, d3, c2, d2]
  - [d3, e3, d2, e2]
  - [a2, b2, a1, b1]
  - [b2, c2, b1, c1]
  - [c2, d2, c1, d1]
  - [d2, e2, d1, e1]

hand: 4
