#!/usr/bin/env bash
# Tests examples/analysis_board.c.
# shellcheck source=expect.sh
source "${BASH_SOURCE%/*}/expect.sh"

expect 0 'next: 1\.\.\. f4;variation: 1\.\.\. b4;.*1\. d6 f4 \(1\.\.\. b4 \{solid\}\) (2\. )?d2 \*' \
    'd6;f4;d2;back;back;b4;comment solid;back;pgn;quit' analysis_board
expect 0 '1\. d6 b4 \(1\.\.\. f4\) \*' 'd6;f4;back;b4;promote;pgn;quit' analysis_board
expect 0 '1\. d6 b4 \*' 'back;delete;d6;f4;back;b4;back;next;next;delete;pgn;quit' analysis_board
expect 0 'd6 is occupied.*no point "z9".*1\. d6 \*' 'd6;d6;z9;pgn;quit' analysis_board
# The search finishes at the end of the input. A win in one turn scores 30000 - 1.
expect 0 '\+29999  c3;' 'a3;a1;b3;b1' analysis_board achi
expect 0 'White wins: White has completed a line$' 'a3;a1;b3;b1;c3' analysis_board achi
