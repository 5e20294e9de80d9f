format: 1
name: el-filja
title: El Filja
description: >-
  Twelve men each fill the Nine Men's Morris board. The mills are then counted, and decide
  how many men each side removes.

extends: nine-mens-morris
hand: 12
placed_lines: tally
protect: never
fly_at: 0
