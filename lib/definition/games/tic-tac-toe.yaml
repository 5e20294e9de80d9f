format: 1
name: tic-tac-toe
title: Tic-tac-toe
description: >-
  Take turns to place a man. Three in a row win, and a full board is a draw.

grid: {columns: 3, rows: 3, line_length: 3}
hand: 5
