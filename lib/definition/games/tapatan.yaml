format: 1
name: tapatan
title: Tapatan
aliases: [three-mens-morris, 3-mens-morris]
description: >-
  Place three men each, then slide them along the lines. Three in a row win.

extends: achi
hand: 3
blocked: lose
