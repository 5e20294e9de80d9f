format: 1
name: pong-hau-ki
title: Pong Hau K'i
description: >-
  Two men each slide on five points. A player who cannot move loses.

points: [a3, c3, b2, a1, c1]
edges:
  # Three sides of a square
  - [a3, a1, c1, c3]
  # Its diagonals
  - [a3, b2, c1]
  - [a1, b2, c3]

start:
  white: [a3, c3]
  black: [a1, c1]
