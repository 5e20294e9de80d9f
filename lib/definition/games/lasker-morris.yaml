format: 1
name: lasker-morris
title: Lasker Morris
description: >-
  Nine Men's Morris with ten men each, in which a player may slide a man instead of
  placing one.

extends: nine-mens-morris
hand: 10
move_early: true
