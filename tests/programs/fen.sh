#!/usr/bin/env bash
# Tests that every program that takes a position also takes Sanmill's FEN.
# shellcheck source=expect.sh
source "${BASH_SOURCE%/*}/expect.sh"

# White is on a7 and Black on d7, and each has 8 men in hand.
opening='********/********/@******O w p p 1 8 1 8 0 0 -1 -1 -1 -1 0 0 2 ids:nodes'
expect 0 '^462$' '' morris-perft morris 2 "$opening"
expect 0 'WB\.{22} w 8 8' 'position' morris-play --position "$opening"
expect 0 '"a7" is not a legal.*"d7" is not a legal.*bestmove g7$' \
    "position fen $opening moves a1 g1;go depth 1 searchmoves a7 d7 g7" morris-engine

# White is on a7, d7 and g4, and wins by g4-g7.
ending='@@******/@*******/O*O****O w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 20 ids:nodes'
morris-solve morris tables --max-men 6 >/dev/null 2>&1
expect 0 '^win 1$' "$ending" morris-probe morris tables
