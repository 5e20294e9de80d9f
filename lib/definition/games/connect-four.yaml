format: 1
name: connect-four
title: Connect Four
aliases: [connect-4, four-in-a-row]
description: >-
  Drop a man into one of seven columns. Four in a row win, and a full board is a draw.

grid: {columns: 7, rows: 6, line_length: 4, gravity: true}
hand: 21
