format: 1
name: crowded-square
points: [a4, b4, c4, d4, a3, b3, c3, d3, a2, b2, c2, d2, a1, b1, c1, d1]
edges:
  - [a4, b4, c4, d4, d3, c3, b3, a3, a2, b2, c2, d2, d1, c1, b1, a1]
  - [a4, a3]
  - [d3, d2]
  - [a2, a1]
  - [b4, b3, b2, b1]
  - [c4, c3, c2, c1]
lines: [[a4, b3, c2, d1], [a1, b2, c3, d4]]
start:
  white: [a4, c4, b3, d3, c3, a2, b1, d2]
  black: [b4, d4, a3, b2, c2, c1, d1]
