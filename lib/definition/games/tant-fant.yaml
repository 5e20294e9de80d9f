format: 1
name: tant-fant
title: Tant Fant
description: >-
  Three men each start on the back rows and slide along the lines. Three in a row win,
  except on the player's own back row.

grid: {columns: 3, rows: 3, edges: orthogonal}
edges:
  # The long diagonals
  - [a3, b2, c1]
  - [a1, b2, c3]
lines:
  - [a2, b2, c2]
  - [a3, a2, a1]
  - [b3, b2, b1]
  - [c3, c2, c1]
  - [a3, b2, c1]
  - [a1, b2, c3]
# A back row counts only for the side that did not start on it.
own_lines:
  white: [[a3, b3, c3]]
  black: [[a1, b1, c1]]

start:
  white: [a1, b1, c1]
  black: [a3, b3, c3]
