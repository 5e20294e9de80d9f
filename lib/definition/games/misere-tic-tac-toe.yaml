format: 1
name: misere-tic-tac-toe
title: Misere Tic-tac-toe
aliases: [misère-tic-tac-toe]
description: >-
  Take turns to place a man. Three in a row lose, and a full board is a draw.

grid: {columns: 3, rows: 3}
losing_lines:
  - [a3, b3, c3]
  - [a2, b2, c2]
  - [a1, b1, c1]
  - [a3, a2, a1]
  - [b3, b2, b1]
  - [c3, c2, c1]
  - [a3, b2, c1]
  - [a1, b2, c3]

hand: 5
