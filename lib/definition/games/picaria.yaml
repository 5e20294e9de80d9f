format: 1
name: picaria
title: Picaria
description: >-
  Place three men each, then slide them along the lines and the diamond that joins the
  middles of the sides. Three in a row win.

grid: {columns: 3, rows: 3, line_length: 3, edges: all}
hand: 3
