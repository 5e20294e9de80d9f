format: 1
name: cham-gonu
title: Cham Gonu
description: >-
  Twelve men each, with diagonals and no flying. A man removed during placing leaves a
  marked point that nobody can enter until placing ends.

extends: twelve-mens-morris
placed_lines: mark
protect: never
fly_at: 0
full_board: blocked
