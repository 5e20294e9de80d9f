format: 1
name: nerenchi
title: Nerenchi
description: >-
  Twelve Men's Morris in which mills do not protect, and the side that places last moves
  first.

extends: twelve-mens-morris
protect: never
full_board: blocked
first_mover: last_placer
