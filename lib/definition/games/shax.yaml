format: 1
name: shax
title: Shax
description: >-
  Twelve men each fill the Nine Men's Morris board, and each side removes one. The side that
  made the first mill goes first, and a blocked side must be released.

extends: nine-mens-morris
hand: 12
placed_lines: ignore
protect: never
fly_at: 0
blocked: release
full_board: remove_each
first_mover: first_line
