format: 1
name: nine-holes
title: Nine Holes
description: >-
  Place three men each, then move them to any empty point. Three in a row or column win;
  diagonals do not count.

grid: {columns: 3, rows: 3, line_length: 3, lines: orthogonal}
hand: 3
fly_at: 3 # Always, so the board needs no edges.
