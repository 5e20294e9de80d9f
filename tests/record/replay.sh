#!/bin/sh
# replay.sh PROGRAM: morris-replay as a person runs it.
set -u
replay=$1
tab=$(printf '\t')
failures=0

# expect STATUS TEXT INPUT ARGUMENT...: the program exits with STATUS, and prints TEXT.
expect() {
    status=$1 text=$2 input=$3
    shift 3
    output=$(printf '%b' "$input" | "$replay" "$@" 2>&1)
    actual_status=$?
    case $actual_status:$output in
    "$status":*"$text"*) ;;
    *)
        printf 'morris-replay %s: expected %s and "%s", got %s and:\n%s\n' \
            "$*" "$status" "$text" "$actual_status" "$output"
        failures=$((failures + 1))
        ;;
    esac
}

three='1. d6 *\n1. d6 d6 *\n1. a7 0-1\n'
expect 0 "*$tab....W................... b 8 9" 'd6' -
expect 0 "1-0${tab}WWW...BB. b 1 2" 'a3 a1 b3 b1 c3' --game achi -
expect 0 "b 2 3" 'b2' --game achi --set hand=3 -
expect 0 "1/2-1/2${tab}BW.W b 0 0" '' "$(dirname "$0")/files/written-by-1.0.pgn"
expect 1 "line 2, column 7: game 2: d6 is not legal" "$three" -
expect 1 "0-1${tab}W....................... b 8 9" "$three" -
expect 0 "0-1$tab" "$three" --number 3 -
expect 1 "holds 3 games" "$three" --number 4 -
expect 1 "holds 0 games" '' -
expect 1 "column 4: game 1: a zero byte" 'd6 \0000 f4' -
expect 1 "no-such-file" '' no-such-file
expect 1 "--force" '[Variant "Fanorona"] d6' -
expect 0 "b 8 9" '[Variant "Fanorona"] d6' --force -
expect 0 "1. d6 f4 2. b4 *" 'D6\r\nF4\r\nB4' --pgn -
expect 0 "White resigned" 'd6 0-1' --svg -
expect 0 ">9<" 'd6 f4' --svg --after 1 -
expect 1 "only 2 turns" 'd6 f4' --svg --after 3 -
expect 1 "--number" 'd6 *\nf4 *' --svg -
expect 0 "b3?? {Exact: b3 loses in 6" 'b2 b3' --game tic-tac-toe --review -
expect 1 "no-such-directory" 'd6' --review --tables no-such-directory -
expect 0 "<svg" 'd6 {[%eval 0.5]} f4 {[%eval -1]}' --graph -
expect 2 "--help" '' --svg --pgn -
expect 2 "--help" ''
expect 0 "usage: morris-replay" '' --help
expect 0 "warning: line 1, column 20: game 1: d6 is not legal" '1. d6 f4 2. d2 (2. d6 zz9) b4' -
expect 0 "(2. d6 zz9) 2... b4" '1. d6 f4 2. d2 (2. d6 zz9) b4' --pgn -
expect 1 'variant "?[2J"' '[Variant "\033[2J"] d6' -

if [ -w /dev/full ] && echo d6 | "$replay" - >/dev/full 2>&1; then
    echo 'morris-replay succeeded although standard output is full'
    failures=$((failures + 1))
fi

# Each row has a file, the arguments, and an error text, an output text or the final positions.
forms=$(dirname "$0")/files/forms
while IFS=$tab read -r file arguments expected; do
    [ "$arguments" = - ] && arguments=
    # shellcheck disable=SC2086 # The arguments are separate words.
    set -- $arguments "$forms/$file"
    case $expected in
    expected) ;;
    error:*) expect 1 "${expected#error: }" '' "$@" ;;
    output:*) expect 0 "${expected#output: }" '' "$@" ;;
    *)
        actual=$("$replay" "$@" 2>&1 | cut -f2 | paste -sd'|' | sed 's/|/ | /g')
        if [ "$actual" != "$expected" ]; then
            printf '%s: expected "%s", got "%s"\n' "$file" "$expected" "$actual"
            failures=$((failures + 1))
        fi
        ;;
    esac
done <"$forms/cases.tsv"
[ "$failures" -eq 0 ]
