format: 1
name: cheng-san-qi
title: Cheng San Qi
description: >-
  Nine Men's Morris without flying. A man removed during placing leaves a marked point that
  nobody can enter until placing ends.

extends: nine-mens-morris
placed_lines: mark
fly_at: 0
