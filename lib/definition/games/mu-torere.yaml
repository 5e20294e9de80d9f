format: 1
name: mu-torere
title: Mu Torere
description: >-
  Four men each slide on a ring of eight points and its hub, which a man may enter only
  from beside an enemy. A player who cannot move loses.

extends: shisima
lines: []
start:
  white: [a2, a1, b1, c1]
  black: [a3, b3, c3, c2]
# A man between two of his own may not enter the hub.
bans:
  - {from: a3, to: b2, holding: [a2, b3]}
  - {from: b3, to: b2, holding: [a3, c3]}
  - {from: c3, to: b2, holding: [b3, c2]}
  - {from: c2, to: b2, holding: [c3, c1]}
  - {from: c1, to: b2, holding: [c2, b1]}
  - {from: b1, to: b2, holding: [c1, a1]}
  - {from: a1, to: b2, holding: [b1, a2]}
  - {from: a2, to: b2, holding: [a1, a3]}
