#!/usr/bin/env bash
# Tests morris-play.
# shellcheck source=expect.sh
source "${BASH_SOURCE%/*}/expect.sh"

expect 0 '^usage' '' morris-play --help
expect 0 'tapatan' '' morris-play --list
expect 0 'White wins: White has completed a line' 'a3;a1;B3; b1 ;c3' morris-play achi -2
expect 0 'd6 is in a mill.*WWWBBB\.{15}W\.\. b 4 5' 'a7 b6 d7 d6 a1 f6xa1 a1 c3;g7;xd6;xc3;position' \
    morris-play -2
expect 0 'b2 is occupied.*no point "z9".*\.{9} w 4 4.*nothing to take back' \
    'b2;b2;z9;undo;position;undo' morris-play achi --random --seed 1
expect 0 '\.{9} b 2 2' 'position' morris-play achi -2 --first black --set hand=2
expect 0 'Black wins: White resigned' 'resign' morris-play --level 1
expect 0 'Hint: c3, which completes a line. You win at once.' 'hint' morris-play achi --position 'WW.BB.... w 2 2'
expect 0 'White plays c3.*White wins' '' morris-play achi --side black --position 'WW.BB.... w 2 2'
expect 0 'Black plays.*nothing to take back' 'undo' morris-play achi --first engine
expect 0 'after the turn' 'a3 b3' morris-play achi
expect 1 'repetition' '' morris-play --set repetiton=0
expect 2 'from 1 to 10' '' morris-play --level 11

# The level.
expect 0 'against level 3 of 10.*against level 7 of 10.*from 1 to 10' 'level 7;level 11' morris-play
expect 0 'against level 10 of 10' '' morris-play --time 5

# Abbreviations.
expect 0 'White to remove> ;.*WWW\.B\.{19} b 6 7' 'a7 b6 d7 d6 g7;b6;position' morris-play -2
expect 0 'a1 .*White to remove> $' 'a7 b6 d7 d6 g7;a1' morris-play -2
expect 0 'W\.WBB\.{4} b 0 0' 'b3 c3;position' morris-play achi -2 --position 'WW.BB.... w 0 0'

# Hints.
expect 0 'Hint: c3, which blocks a line of White\. With best play the game is a draw' \
    'a3 b2 b3;hint' morris-play tic-tac-toe -2
expect 0 'Hint: c1, which prepares several lines.*win after 2 turns of yours' 'hint' \
    morris-play tic-tac-toe --position 'WBW...B.. w 3 3'
expect 0 'Hint: .*The game looks even' 'hint' morris-play --time 5

# History, undo and redo.
expect 0 'no turns yet.*History: 1\. a7 b6 2\. d7 d6 3\. g7xb6;' \
    'history;a7 b6 d7 d6 g7;b6;history' morris-play -2
expect 0 'History: 1\. a7;.*History: 1\. a7 b6 2\. d7;.*nothing to redo' \
    'a7 b6 d7;undo;undo;history;redo;redo;history;redo' morris-play -2
expect 0 'no turns yet.*History: 1\. d6 [a-g][1-7];' 'd6;undo;history;redo;history' morris-play
expect 0 'nothing to redo.*History: 1\. a7 g1;' 'a7 b6 d7;undo;undo;g1;redo;history' morris-play -2
expect 0 'History: 1\.\.\. a7 2\. b6;' 'a7 b6;history' morris-play -2 --first black

# Saving and loading.
expect 0 'Saved my game.pgn.*Saved my game.pgn' \
    'a3 b2;save my game.pgn;undo;c1 b2;save "my game.pgn"' morris-play achi -2
expect 0 '1\. a3 c1 \(1\.\.\. b2\) (2\. )?b2 \*' '' cat 'my game.pgn'
expect 0 'Loaded my game.pgn.;Achi\. You are Black.*W\.{3}W\.{3}B b 2 3.*W\.{8} b 3 4' \
    'load my game.pgn;position;undo;position' morris-play
expect 0 'exists\. Repeat.*W\.{3}W\.{3}B b' 'save my game.pgn;load my game.pgn;position' morris-play
expect 0 'exists\. Repeat.*Saved.*\.{24} w 9 9' \
    'save my game.pgn;save my game.pgn;load my game.pgn;position' morris-play
expect 0 'Loaded.*to remove> .*3\. g7xd6;' \
    'a7 b6 d7 d6 g7;save owed.pgn;new;load owed.pgn;d6;history' morris-play -2
expect 0 'Loaded.*Black wins: White resigned.*White to place.*Black wins: White resigned' \
    'd6 f4;resign;save resigned.pgn;new;load resigned.pgn;undo;undo;redo' morris-play -2
expect 0 'omits the turns.*Loaded.*History: 1\. d6;' \
    'd6 f4;undo;save undone.pgn;load undone.pgn;history' morris-play -2
echo '1. d6 d6' >illegal.pgn
expect 0 'missing.pgn.*d6 is occupied.*Cannot save /dev/full.*History: 1\. a1;' \
    'a1;load missing.pgn;load illegal.pgn;save /dev/full;history' morris-play -2

# The review: against a corner, only the center draws.
expect 0 '1\.\.\. b3\?+ +Exact.*b2.*Saved' 'a3 b3 b2;review reviewed.pgn' morris-play tic-tac-toe -2
expect 0 'b3\?\?.\{[^}]*%eval' '' cat reviewed.pgn
expect 0 'no mistakes' 'a3 b2;review' morris-play tic-tac-toe -2

# Draws. Tic-tac-toe is drawn, Achi is won for White, and in the position given Black has two threats.
expect 0 'Draw.*agree' 'draw' morris-play tic-tac-toe
expect 0 'Draw.*agree' 'draw' morris-play achi
expect 0 'Black declines' 'draw' morris-play tic-tac-toe --position 'B.B..WBWW w 2 2'
# Each side can only shuttle one man between two points.
echo '{points: [a1, b1, a2, b2], edges: [[a1, b1], [a2, b2]], start: {white: [a1], black: [a2]},
       repetition: 0}' >shuttle.yaml
expect 0 '^[^!]*Black offers a draw[^!]*Draw.*agree' \
    "$(printf 'a1-b1;b1-a1;%.0s' {1..10})draw" morris-play shuttle.yaml
count_offers() { morris-play shuttle.yaml | grep -c 'offers a draw'; }
expect 1 '^0$' "$(printf 'a1-b1;b1-a1;%.0s' {1..9})a1-b1" count_offers
expect 0 '^2$' "$(printf 'a1-b1;b1-a1;%.0s' {1..21})" count_offers

# Forced passes are played, undone and redone with the turn before them.
echo '{points: [a1, b1, c1], edges: [[a1, b1, c1]], hand: 1, blocked: pass}' >blocked.yaml
expect 0 'White has to pass.*History: 1\. a1 b1 2\. pass;.*History: 1\. a1;.*2\. pass;' \
    'a1;b1;history;undo;history;redo;history' morris-play blocked.yaml -2

# Other games.
expect 0 'tapatan +Tapatan.*Tapatan\. You are White.*achi' 'games;new tapatan;new acchi' morris-play

# Color.
in_terminal() { TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$@"; }
expect 0 $'\e''\[1.33mW' 'b2;quit;' in_terminal env -u NO_COLOR morris-play achi
expect 0 '^[^'$'\e'']*$' 'b2;quit;' in_terminal env NO_COLOR=1 morris-play achi
expect 0 '^[^'$'\e'']*\[W\][^'$'\e'']*$' 'b2' morris-play achi -2
expect 0 $'\e''\[1.33mW' 'b2' morris-play achi --color always
