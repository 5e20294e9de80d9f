format: 1
name: dooz
title: Dooz
description: >-
  Twelve Men's Morris in which a mill made by placing takes a man from the opponent's hand.

extends: twelve-mens-morris
placed_lines: hand
protect: never
full_board: remove_one
