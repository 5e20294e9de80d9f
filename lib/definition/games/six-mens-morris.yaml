format: 1
name: six-mens-morris
title: Six Men's Morris
aliases: [6-mens-morris]
description: >-
  Morris on two squares with six men each. Three along a side of a square remove an
  enemy man. Nobody flies.

points: [a5, c5, e5,
         b4, c4, d4,
         a3, b3, d3, e3,
         b2, c2, d2,
         a1, c1, e1]
edges:
  # A path that ends where it starts is a ring.
  - [a5, c5, e5, e3, e1, c1, a1, a3, a5]
  - [b4, c4, d4, d3, d2, c2, b2, b3, b4]
  # The joins between the squares
  - [c5, c4]
  - [a3, b3]
  - [d3, e3]
  - [c2, c1]
lines:
  - [a5, c5, e5]
  - [b4, c4, d4]
  - [b2, c2, d2]
  - [a1, c1, e1]
  - [a5, a3, a1]
  - [b4, b3, b2]
  - [d4, d3, d2]
  - [e5, e3, e1]

hand: 6
on_line: remove
