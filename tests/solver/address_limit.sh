#!/usr/bin/env bash
# Under `ulimit -v`, the default limits of morris-solve, which is $1, solve a game that fits and
# refuse one that does not.
set -euo pipefail
directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
ulimit -v 75000
"$1" morris "$directory" --max-men 7 >/dev/null
message=$("$1" morris "$directory" --max-men 9 2>&1 || true)
grep -q 'the limit on memory is' <<<"$message"
