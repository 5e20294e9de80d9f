format: 1
name: small-mill
points: [a3, b3, c3, a2, b2, c2, a1, b1, c1]
edges:
  - [a3, b3, c3, c2, c1, b1, a1, a2, a3]
  - [b3, b2, b1]
  - [a2, b2, c2]
lines: [[a3, b3, c3], [a1, b1, c1], [a3, a2, a1], [c3, c2, c1]]
start:
  white: [a3, b3, c1]
  black: [a1, b1, c3]
hand: 1
on_line: remove
