format: 1
name: mul-mulan
title: Mul Mulan
description: >-
  Nine men each, with diagonals and no flying. Besides making mills, a man that arrives
  between two opposing men on a line captures both.

extends: twelve-mens-morris
hand: 9
protect: never
fly_at: 0
# A man that arrives on the middle of a line captures both ends.
captures:
  - {to: d7, remove: [a7, g7]}
  - {to: d5, remove: [c5, e5]}
  - {to: b4, remove: [a4, c4]}
  - {to: f4, remove: [e4, g4]}
  - {to: d3, remove: [c3, e3]}
  - {to: d1, remove: [a1, g1]}
  - {to: a4, remove: [a7, a1]}
  - {to: c4, remove: [c5, c3]}
  - {to: d6, remove: [d7, d5]}
  - {to: d2, remove: [d3, d1]}
  - {to: e4, remove: [e5, e3]}
  - {to: g4, remove: [g7, g1]}
  - {to: b6, remove: [a7, c5]}
  - {to: f6, remove: [g7, e5]}
  - {to: b2, remove: [a1, c3]}
  - {to: f2, remove: [g1, e3]}
  # Where a spoke crosses a side of the middle square, the side captures only if the spoke does not.
  - {to: d6, remove: [b6, f6], holding: [d7]}
  - {to: d6, remove: [b6, f6], empty: [d7]}
  - {to: d6, remove: [b6, f6], holding: [d5]}
  - {to: d6, remove: [b6, f6], empty: [d5]}
  - {to: d2, remove: [b2, f2], holding: [d3]}
  - {to: d2, remove: [b2, f2], empty: [d3]}
  - {to: d2, remove: [b2, f2], holding: [d1]}
  - {to: d2, remove: [b2, f2], empty: [d1]}
  - {to: b4, remove: [b6, b2], holding: [a4]}
  - {to: b4, remove: [b6, b2], empty: [a4]}
  - {to: b4, remove: [b6, b2], holding: [c4]}
  - {to: b4, remove: [b6, b2], empty: [c4]}
  - {to: f4, remove: [f6, f2], holding: [e4]}
  - {to: f4, remove: [f6, f2], empty: [e4]}
  - {to: f4, remove: [f6, f2], holding: [g4]}
  - {to: f4, remove: [f6, f2], empty: [g4]}
