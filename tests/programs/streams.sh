#!/usr/bin/env bash
# Tests how the programs treat their standard streams: encodings, write errors, escape sequences.
# shellcheck source=expect.sh
source "${BASH_SOURCE%/*}/expect.sh"

morris-solve achi tables >/dev/null 2>&1
position='WW.BB.... w 2 2'

# with_input FORMAT COMMAND...: runs COMMAND with the output of printf FORMAT as its input.
with_input() {
    # shellcheck disable=SC2059
    printf "$1" | "${@:2}"
}
with_full_output() { "$@" >/dev/full; }

expect 0 '^win 1;win 1;win 1$' '' \
    with_input "\xef\xbb\xbf$position\r\n\r\n $position \r$position" morris-probe achi tables
expect 0 'readyok.*bestmove b2$' '' with_input '\xef\xbb\xbfisready\rgo\r\n' morris-engine achi

for command in 'morris-probe achi tables' 'morris-engine achi' 'morris-play achi'; do
    read -ra words <<<"$command"
    expect 1 'is UTF-16.*save it as UTF-8' '' with_input '\xff\xfeg\0o\0\n\0' "${words[@]}"
    expect 1 'is UTF-16.*save it as UTF-8' '' with_input '\xfe\xff\0g\0o\0\n' "${words[@]}"
done
expect 1 '^error;.*line 1: .*NUL.*UTF-16.*;win 1$' '' \
    with_input "\0W\0W\n$position\n" morris-probe achi tables
expect 0 'NUL.*bestmove \(none\)$' '' \
    with_input 'position startpos moves b2\0 a1\ngo\n' morris-engine achi

for program in morris-engine morris-perft morris-play morris-probe; do
    expect 1 'cannot write to standard output' '' with_full_output $program --help
done
expect 1 'cannot write to standard output' 'go;' with_full_output morris-engine achi
expect 1 'cannot write to standard output' '' with_full_output morris-perft achi 1
expect 1 'cannot write to standard output' "$position;" with_full_output morris-probe achi tables

expect 2 'not "\?\[2J\?\?"' '' morris-perft achi $'\e[2J\xc2\x9b'
expect 1 'cannot write to standard output' 'b2;' with_full_output morris-play achi

printf '%s\n' 'title: "A\e]0;B\a"' 'description: "C\e[2J\x9b"' 'points: [a1, b1]' 'hand: 1' >escapes.yaml
expect 0 '^A\?\]0.B\?\..*Rules: C\?\[2J\?\?;' 'rules' morris-play escapes.yaml
expect 0 '^[^'$'\e'']*$' $'\e[2J;load \e[2J;save no/\e[2J;new \e[2J' morris-play achi
