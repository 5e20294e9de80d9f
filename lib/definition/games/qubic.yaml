format: 1
name: qubic
title: Qubic
description: >-
  Tic-tac-toe in a cube of four levels. Four in a straight line win.

# The levels lie side by side, in columns a to d, e to h, i to l and m to p.
points: [a4, b4, c4, d4, e4, f4, g4, h4, i4, j4, k4, l4, m4, n4, o4, p4,
         a3, b3, c3, d3, e3, f3, g3, h3, i3, j3, k3, l3, m3, n3, o3, p3,
         a2, b2, c2, d2, e2, f2, g2, h2, i2, j2, k2, l2, m2, n2, o2, p2,
         a1, b1, c1, d1, e1, f1, g1, h1, i1, j1, k1, l1, m1, n1, o1, p1]
lines:
  # Across a level
  - [a4, b4, c4, d4]
  - [a3, b3, c3, d3]
  - [a2, b2, c2, d2]
  - [a1, b1, c1, d1]
  - [e4, f4, g4, h4]
  - [e3, f3, g3, h3]
  - [e2, f2, g2, h2]
  - [e1, f1, g1, h1]
  - [i4, j4, k4, l4]
  - [i3, j3, k3, l3]
  - [i2, j2, k2, l2]
  - [i1, j1, k1, l1]
  - [m4, n4, o4, p4]
  - [m3, n3, o3, p3]
  - [m2, n2, o2, p2]
  - [m1, n1, o1, p1]
  # Down a level
  - [a4, a3, a2, a1]
  - [b4, b3, b2, b1]
  - [c4, c3, c2, c1]
  - [d4, d3, d2, d1]
  - [e4, e3, e2, e1]
  - [f4, f3, f2, f1]
  - [g4, g3, g2, g1]
  - [h4, h3, h2, h1]
  - [i4, i3, i2, i1]
  - [j4, j3, j2, j1]
  - [k4, k3, k2, k1]
  - [l4, l3, l2, l1]
  - [m4, m3, m2, m1]
  - [n4, n3, n2, n1]
  - [o4, o3, o2, o1]
  - [p4, p3, p2, p1]
  # Diagonals of a level
  - [a4, b3, c2, d1]
  - [e4, f3, g2, h1]
  - [i4, j3, k2, l1]
  - [m4, n3, o2, p1]
  - [d4, c3, b2, a1]
  - [h4, g3, f2, e1]
  - [l4, k3, j2, i1]
  - [p4, o3, n2, m1]
  # Straight through the levels
  - [a4, e4, i4, m4]
  - [b4, f4, j4, n4]
  - [c4, g4, k4, o4]
  - [d4, h4, l4, p4]
  - [a3, e3, i3, m3]
  - [b3, f3, j3, n3]
  - [c3, g3, k3, o3]
  - [d3, h3, l3, p3]
  - [a2, e2, i2, m2]
  - [b2, f2, j2, n2]
  - [c2, g2, k2, o2]
  - [d2, h2, l2, p2]
  - [a1, e1, i1, m1]
  - [b1, f1, j1, n1]
  - [c1, g1, k1, o1]
  - [d1, h1, l1, p1]
  # Slanting through the levels
  - [a4, f4, k4, p4]
  - [a3, f3, k3, p3]
  - [a2, f2, k2, p2]
  - [a1, f1, k1, p1]
  - [d4, g4, j4, m4]
  - [d3, g3, j3, m3]
  - [d2, g2, j2, m2]
  - [d1, g1, j1, m1]
  - [a4, e3, i2, m1]
  - [b4, f3, j2, n1]
  - [c4, g3, k2, o1]
  - [d4, h3, l2, p1]
  - [a1, e2, i3, m4]
  - [b1, f2, j3, n4]
  - [c1, g2, k3, o4]
  - [d1, h2, l3, p4]
  # From corner to corner of the cube
  - [a4, f3, k2, p1]
  - [d4, g3, j2, m1]
  - [a1, f2, k3, p4]
  - [d1, g2, j3, m4]
# The names would do as coordinates, but leave no gap between the levels.
layout: {
  a4: [1, 4], b4: [2, 4], c4: [3, 4], d4: [4, 4],
  a3: [1, 3], b3: [2, 3], c3: [3, 3], d3: [4, 3],
  a2: [1, 2], b2: [2, 2], c2: [3, 2], d2: [4, 2],
  a1: [1, 1], b1: [2, 1], c1: [3, 1], d1: [4, 1],
  e4: [6, 4], f4: [7, 4], g4: [8, 4], h4: [9, 4],
  e3: [6, 3], f3: [7, 3], g3: [8, 3], h3: [9, 3],
  e2: [6, 2], f2: [7, 2], g2: [8, 2], h2: [9, 2],
  e1: [6, 1], f1: [7, 1], g1: [8, 1], h1: [9, 1],
  i4: [11, 4], j4: [12, 4], k4: [13, 4], l4: [14, 4],
  i3: [11, 3], j3: [12, 3], k3: [13, 3], l3: [14, 3],
  i2: [11, 2], j2: [12, 2], k2: [13, 2], l2: [14, 2],
  i1: [11, 1], j1: [12, 1], k1: [13, 1], l1: [14, 1],
  m4: [16, 4], n4: [17, 4], o4: [18, 4], p4: [19, 4],
  m3: [16, 3], n3: [17, 3], o3: [18, 3], p3: [19, 3],
  m2: [16, 2], n2: [17, 2], o2: [18, 2], p2: [19, 2],
  m1: [16, 1], n1: [17, 1], o1: [18, 1], p1: [19, 1]}

hand: 32
