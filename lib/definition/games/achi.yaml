format: 1
name: achi
title: Achi
aliases: [care]
description: >-
  Place four men each, then slide them to the one empty point. Three in a row win. A
  player who cannot move passes.

grid: {columns: 3, rows: 3, line_length: 3, edges: orthogonal}
edges:
  # The long diagonals
  - [a3, b2, c1]
  - [a1, b2, c3]

hand: 4
on_line: win
blocked: pass
