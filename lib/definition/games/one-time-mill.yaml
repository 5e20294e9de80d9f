format: 1
name: one-time-mill
title: One-Time Mill
aliases: [russian-mill]
description: >-
  Nine Men's Morris in which each side scores each mill only once.

extends: nine-mens-morris
protect: never
reuse_lines: false
