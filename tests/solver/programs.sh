#!/usr/bin/env bash
# Runs morris-solve and morris-probe, from the directory $1, as a person would.
set -euo pipefail
PATH=$1:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "FAILED at line $LINENO" >&2' ERR
cd "$scratch"

last() { "$@" | tail -n 1; }
# expect_message STATUS WORDS COMMAND...
expect_message() {
    local status=0
    "${@:3}" >out 2>err </dev/null || status=$?
    [[ $status == "$1" ]] && grep -q -- "$2" err
}

test "$(last morris-solve achi)" = "win 11"
test "$(last morris-solve achi --values-only --threads 2)" = win
test "$(last morris-solve tic-tac-toe --check all)" = draw
test "$(last morris-solve morris ends --max-men 6)" = unknown
test "$(last morris-solve achi --set quiet_limit=2)" = "unsure win 11"
morris-solve morris never --estimate >out
grep -q '24 points, 32 edges, 16 lines, 16 symmetries' out
grep -q '^498 sectors, 27.1 billion positions' out
test ! -e never
morris-solve morris ends --max-men 6 --list >out
grep -q $'^3\t3\t0\t0\t2232160\t4112\t455648\t25\t26\t' out
expect_message 1 'too large to solve' morris-solve qubic
expect_message 1 'other rules' morris-solve achi ends
expect_message 2 'must be a number' morris-solve achi --threads many
expect_message 2 '^usage' morris-solve
expect_message 1 'cannot write to standard output' sh -c 'morris-solve achi >/dev/full'
printf '%s\n' 'extends: achi' 'title: "A\e[2Jb"' >titled.yaml
morris-solve titled.yaml >out 2>err || true
if grep -q $'\e' out err; then false; fi

morris-solve achi damaged >out
: >damaged/hands-0-0-men-4-4.mtb
: >damaged/hands-1-1-men-3-3.mtb
test "$(last morris-solve achi damaged 2>err)" = "win 11"
test "$(grep -c 'is damaged' err)" = 2

morris-solve achi --puzzles 3 --win-in 5 --seed 7 >puzzles.pgn
test "$(grep -c 'to move and win in 5' puzzles.pgn)" = 3
morris-replay puzzles.pgn >out
expect_message 0 'only 0 such puzzles' morris-solve achi --puzzles 1 --win-in 4
expect_message 2 'cannot be combined' morris-solve achi --puzzles 1 --values-only

win='.....B..B....WW...WB.... b 0 0'
test "$(morris-probe morris ends <<<"$win")" = "win 15"
# A byte order mark, CRLF, a blank line, padding, lower case and no last line end.
printf '\xef\xbb\xbf%s\r\n\r\n  %s \r\n%s' "$win" "${win,,}" '........................ w 9 9' >typed
test "$(morris-probe morris ends <typed)" = $'win 15\nwin 15\nunknown'
# A bad line still gets its own line of output.
printf '%s\n' nonsense "$win $(printf '%2000s' '') x" "$win" >typed
status=0
morris-probe morris ends <typed >out 2>err || status=$?
test "$status $(xargs <out)" = "1 error error win 15"
grep -q 'line 2' err
morris-solve achi achi >out
test "$(morris-probe achi achi --turns <<<'WW.BB.... w 2 2' | cut -f 1,2)" = $'win 1\tc3 win 1'
expect_message 1 'other rules' morris-probe tapatan achi
expect_message 1 'nowhere: No such file' morris-probe achi nowhere
