#!/usr/bin/env bash
# programs.sh BIN_DIRECTORY EMULATOR...: the programs, with a non-ASCII path, through the DLL.
set -euo pipefail
bin_directory=$1
emulator=("${@:2}")
work_directory=$(mktemp -d)
trap 'rm -rf "$work_directory"' EXIT
cd "$work_directory"

# expect_output PATTERN INPUT PROGRAM [ARGUMENT...]
expect_output() {
    local output
    output=$(printf '%b' "$2" | "${emulator[@]}" "$bin_directory/morris-$3.exe" "${@:4}")
    grep -qE "$1" <<<"$output" || {
        echo "morris-${*:3} printed '$output', which does not match '$1'" >&2
        exit 1
    }
}

expect_output '^12144' '' perft morris 3
expect_output '^win 11' '' solve achi Mühle九
[[ -f Mühle九/manifest.mtb ]]
expect_output '^win 11' '......... w 4 4\r\n' probe achi Mühle九
printf '1. d6 f4\r\n' >Mühle九/game.txt
expect_output '1\. d6 f4' '' replay --pgn Mühle九/game.txt
expect_output '^bestmove g7' 'position startpos moves a7 b6 d7\r\ngo depth 4\r\n' engine
expect_output 'b2' 'b2\r\nquit\r\n' play achi
