#!/usr/bin/env bash
# use.sh METHOD BUILD_DIRECTORY LIBDIR: installs the build, then uses it as an outside project would.
set -euo pipefail
script_directory=$(cd "$(dirname "$0")" && pwd)
project=$script_directory/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Moving the prefix shows that nothing installed depends on its installation path.
cmake --install "$2" --prefix "$work/first" >/dev/null
prefix=$work/prefix
mv first "$prefix"
libdir=$prefix/$3
export PKG_CONFIG_PATH=$libdir/pkgconfig
read -ra cflags <<<"$(pkg-config --cflags morris)"
read -ra libs <<<"$(pkg-config --libs morris)"
read -ra static_libs <<<"$(pkg-config --static --libs morris)"
strict=(-Wall -Wextra -Wconversion -pedantic-errors -Werror)
consumer=$script_directory/consumer/main.c
perft_2=$((24 * 23))

fail() {
    echo "$*" >&2
    exit 1
}

# expect_last_line TEXT COMMAND...: the command succeeds, and its last line is TEXT.
expect_last_line() {
    local last
    last=$("${@:2}" | tail -n 1)
    [[ $last == "$1" ]] || fail "${*:2} printed '$last', not '$1'"
}

build_consumer() {
    cmake -S "$script_directory/consumer" -B consumer "$@" >/dev/null
    cmake --build consumer -j 2 >/dev/null
    expect_last_line $perft_2 consumer/shared
    expect_last_line $perft_2 consumer/static
}

use_pkg-config() {
    "$CC" "${strict[@]}" "${cflags[@]}" "$project/examples/minimal.c" "${libs[@]}" -o minimal
    LD_LIBRARY_PATH=$libdir ./minimal
    [[ $(readelf -d minimal) == *'[libmorris.so.1]'* ]] || fail "minimal does not need libmorris.so.1"
}

use_static() {
    # Every object of the archive goes in, so morris.pc must name all that any of them needs.
    "$CC" -static "${cflags[@]}" "$consumer" -Wl,--whole-archive "$libdir/libmorris.a" \
        -Wl,--no-whole-archive "${static_libs[@]}" -o whole
    expect_last_line $perft_2 ./whole

    "$CC" "${cflags[@]}" "$consumer" "$libdir/libmorris.a" -lyaml -lm -o player
    expect_last_line $perft_2 ./player
    if nm player | grep -E 'ZSTD_|pthread_|morris_(engine|solve|tables)|mrs_(engine|solve|table)'; then
        fail "a program that only plays games links the above"
    fi
}

use_cmake() {
    build_consumer -DCMAKE_PREFIX_PATH="$prefix"
}

use_subdirectory() {
    build_consumer -DFROM_SOURCE="$project"
}

use_headers() {
    local header
    for header in "$project"/include/morris/*.h; do
        header=morris/${header##*/}
        "$CC" -std=c99 "${strict[@]}" "${cflags[@]}" -fsyntax-only -xc - <<<"#include <$header>"
        [[ $header == morris/morris.h ]] || grep -qF "<$header>" "$prefix/include/morris/morris.h" ||
            fail "morris.h lacks $header"
    done
    "$CC" -std=c99 "${strict[@]}" "${cflags[@]}" "$consumer" "${libs[@]}" -o as-c
    c++ -std=c++11 "${strict[@]}" "${cflags[@]}" -xc++ "$consumer" "${libs[@]}" -o as-c++
    LD_LIBRARY_PATH=$libdir expect_last_line $perft_2 ./as-c
    LD_LIBRARY_PATH=$libdir expect_last_line $perft_2 ./as-c++
}

use_programs() {
    local name
    for name in engine perft play probe replay solve; do
        "$prefix/bin/morris-$name" --help >/dev/null
    done
    expect_last_line $perft_2 "$prefix/bin/morris-perft" morris 2
    expect_last_line $((9 * 8)) "$prefix/bin/morris-perft" "$(find "$prefix/share" -name achi.yaml)" 2
}

"use_$1"
