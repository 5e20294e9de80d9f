#!/usr/bin/env bash
# Tests morris-perft.
# shellcheck source=expect.sh
source "${BASH_SOURCE%/*}/expect.sh"

expect 0 '^255024$' '' morris-perft morris 4
expect 0 '^324$' '' morris-perft morris 2 '......W.....B.W...BB.WW. w 0 0'
expect 0 '^a3 8;.*;c1 8;72$' '' morris-perft --divide achi 2
expect 0 '^13552$' '' morris-perft morris 3 --set hand=10 --set move_early=true --play-leaves
expect 1 'achi' '' morris-perft acchi 1
expect 1 '9 points' '' morris-perft achi 1 'W.. w 3 3'
expect 2 'DEPTH must be a number' '' morris-perft achi deep
expect 0 '^usage' '' morris-perft --help
expect 0 '^xb6 20;xd6 20;40$' '' morris-perft morris 2 --divide 'WWWBB................... w 6 7 owed=1'
