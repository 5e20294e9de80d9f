#!/usr/bin/env bash
# run.sh BUILD_DIRECTORY [SECONDS] [TARGET...]: runs fuzz targets, one after another.
# Without SECONDS each makes a fixed number of seeded runs, from its seeds alone. With them it
# keeps its corpus in the build directory, where any failing input is written too.
set -euo pipefail
script_directory=$(cd "$(dirname "$0")" && pwd)
cd "$1"
shift

if [[ ${1:-} =~ ^[0-9]+$ ]]; then
    corpus=corpus
    limit=("-max_total_time=$1")
    shift
else
    corpus=seeded_corpus
    limit=(-seed=1 -runs=2000)
    rm -rf "$corpus"
fi
(($#)) || set -- "$script_directory"/targets/*.c

for target; do
    target=$(basename "$target" .c)
    seeds=("$script_directory/seeds/$target")
    [[ $target != definition ]] || seeds+=("$script_directory/../../lib/definition/games")
    mkdir -p "$corpus/$target"
    if ! "bin/fuzz-$target" "${limit[@]}" -dict="$script_directory/words.dict" -max_len=4096 \
        -timeout=20 -malloc_limit_mb=512 -artifact_prefix="$PWD/$target-" "$corpus/$target" \
        "${seeds[@]}" 2>"$target.log"; then
        tail -n 80 "$target.log"
        exit 1
    fi
    echo "$target: $(tail -n 1 "$target.log")"
done
