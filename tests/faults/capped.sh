#!/usr/bin/env bash
# capped.sh PROGRAM...: runs the tests of the library's limits under memory and CPU time limits.
set -euo pipefail
ulimit -d 262144 -s 1024 -t 10
for program; do
    "$program"
done
