format: 1
name: zhi-qi
title: Zhi Qi
description: >-
  Cham Gonu in which a full board makes each side remove one opposing man.

extends: twelve-mens-morris
placed_lines: mark
protect: never
fly_at: 0
full_board: remove_each
