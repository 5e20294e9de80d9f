format: 1
name: five-mens-morris
title: Five Men's Morris
aliases: [5-mens-morris]
description: >-
  Morris on two squares with five men each. Three along a side of a square remove an
  enemy man. Nobody flies.

extends: six-mens-morris
hand: 5
