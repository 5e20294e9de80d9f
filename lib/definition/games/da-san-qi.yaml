format: 1
name: da-san-qi
title: Da San Qi
description: >-
  Cham Gonu in which each mill removes a man, and the side that places last moves first.

extends: twelve-mens-morris
placed_lines: mark
protect: never
fly_at: 0
full_board: blocked
removals: per_line
first_mover: last_placer
