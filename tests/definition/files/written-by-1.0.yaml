format: 1
name: every-key
title: "Mühle: every key"
description: "Two lines,\n\"quoted\", 100\x25."
aliases: [all, "7"]
points: [a3, b3, c3, a2, b2, c2, a1, b1, c1, "off"]
edges:
  - [a3, b3]
  - [b3, c3]
  - [b3, b2]
  - [a2, b2]
  - [b2, c2]
  - [b2, b1]
  - [a1, b1]
  - [b1, c1]
  - [c1, "off"]
lines:
  - [a3, b3, c3]
  - [a2, b2, c2]
own_lines:
  white:
    - [a1, b1, c1]
  black:
    - [c1, "off"]
layout:
  a3: [0, 2]
  b3: [1, 2]
  c3: [2, 2]
  a2: [0, 1]
  b2: [1, 1]
  c2: [2, 1]
  a1: [0, 0]
  b1: [1, 0]
  c1: [2, 0]
  "off": [3.25, -0.5]
hand: {white: 5, black: 2}
start:
  white: []
  black: ["off"]
bans:
  - {during: placing, first_plies: 2, to: b2}
  - {from: b1, holding: [c1, "off"]}
on_line: remove
placed_lines: ignore
move_early: true
fly_at: 2
protect: never
removals: per_line
lose_below: 2
no_return: true
blocked: pass
full_board: blocked
repetition: 4
quiet_limit: 9
quiet_limit_at: 3
