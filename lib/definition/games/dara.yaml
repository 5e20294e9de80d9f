format: 1
name: dara
title: Dara
description: >-
  Place twelve men each, then slide them across or down. Sliding into a run of exactly
  three removes an enemy man that is not in one. Runs of four are forbidden.

grid: {columns: 6, rows: 5, line_length: 3, lines: orthogonal, edges: orthogonal}
hand: 12
on_line: remove
placed_lines: ignore
protect: always
# No move may make a run of four.
bans:
  - holding: [a5, b5, c5, d5]
  - holding: [b5, c5, d5, e5]
  - holding: [c5, d5, e5, f5]
  - holding: [a4, b4, c4, d4]
  - holding: [b4, c4, d4, e4]
  - holding: [c4, d4, e4, f4]
  - holding: [a3, b3, c3, d3]
  - holding: [b3, c3, d3, e3]
  - holding: [c3, d3, e3, f3]
  - holding: [a2, b2, c2, d2]
  - holding: [b2, c2, d2, e2]
  - holding: [c2, d2, e2, f2]
  - holding: [a1, b1, c1, d1]
  - holding: [b1, c1, d1, e1]
  - holding: [c1, d1, e1, f1]
  - holding: [a5, a4, a3, a2]
  - holding: [b5, b4, b3, b2]
  - holding: [c5, c4, c3, c2]
  - holding: [d5, d4, d3, d2]
  - holding: [e5, e4, e3, e2]
  - holding: [f5, f4, f3, f2]
  - holding: [a4, a3, a2, a1]
  - holding: [b4, b3, b2, b1]
  - holding: [c4, c3, c2, c1]
  - holding: [d4, d3, d2, d1]
  - holding: [e4, e3, e2, e1]
  - holding: [f4, f3, f2, f1]
