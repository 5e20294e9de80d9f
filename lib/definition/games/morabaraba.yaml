format: 1
name: morabaraba
title: Morabaraba
description: >-
  Twelve Men's Morris in which a man may not shuttle straight back between two mills,
  and an ending with three men is drawn after ten turns each without a removal.

extends: twelve-mens-morris
no_return: true
quiet_limit: 20 # Ten turns each,
quiet_limit_at: 3 # once a side is down to three men.
