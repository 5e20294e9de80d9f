format: 1
name: rota
title: Rota
description: >-
  Place three men each on a wheel of eight spokes, then slide them. Three in a row
  through the hub win.

extends: shisima
start: {} # The board starts empty.
hand: 3
