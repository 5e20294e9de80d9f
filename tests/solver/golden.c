/* Golden hashes of solver output. Each expected value is the hash of a directory that release 1.0.0
 * wrote. The hash covers the headers and the decompressed blocks, which this file parses without
 * the library, so it does not depend on the version of zstd. */
#include "solver/solver_helpers.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include <xxhash.h>
#include <zstd.h>

static size_t load_offset(const unsigned char *bytes)
{
    uint64_t value = 0;
    for (int i = 7; i >= 0; i--)
        value = value << 8 | bytes[i];
    return (size_t)value;
}

/* Continues `hash` with a sector file. The header's last 16 bytes depend on the compressed size. */
static uint64_t hash_sector_file(uint64_t hash, const unsigned char *bytes, size_t size)
{
    hash = XXH3_64bits_withSeed(bytes, 64, hash);
    for (const unsigned char *entry = bytes + 80; load_offset(entry) < size; entry += 8) {
        unsigned char codes[6144];
        size_t frame_offset = load_offset(entry) + 8;
        size_t length = ZSTD_decompress(codes, sizeof codes, bytes + frame_offset,
                                        load_offset(entry + 8) - frame_offset);
        assert_false(ZSTD_isError(length));
        hash = XXH3_64bits_withSeed(codes, length, hash);
    }
    return hash;
}

static uint64_t hash_decompressed_tables(const char *directory)
{
    glob_t paths;
    assert_int_equal(glob(join_path(directory, "*"), 0, nullptr, &paths), 0);
    uint64_t sum = 0;
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        const char *name = strrchr(paths.gl_pathv[i], '/') + 1;
        uint64_t hash = XXH3_64bits(name, strlen(name));
        size_t size = 0;
        unsigned char *bytes = read_whole_file(paths.gl_pathv[i], &size);
        sum += strcmp(name, "manifest.mtb") == 0 ? XXH3_64bits_withSeed(bytes, size, hash)
                                                 : hash_sector_file(hash, bytes, size);
        free(bytes);
    }
    globfree(&paths);
    return sum;
}

static const struct golden_case {
    const char *game, *overrides;
    uint32_t max_men;
    uint64_t hashes[2]; /* With distances, and with values only. */
} cases[] = {
    {"achi", "", 0, {0x91d3c830acf40596, 0x6cfa8488468bd224}},
    {"tic-tac-toe", "", 0, {0xfe1feb41da0fef48, 0x4599d59fed48b832}},
    {"mu-torere", "", 0, {0xbc0404e0a4361925, 0xeddeaf79b8df1860}},
    {"picaria", "", 0, {0x6fd2b0c6ac6496d2, 0xd234077468996e78}},
    {"five-mens-morris", "", 0, {0x1bb03e0e14eb141f, 0x1b9b805fa39a03da}},
    {"five-mens-morris",
     "hand=4\nprotect=always\nmove_early=true\nfly_at=3",
     0,
     {0x55991fb6619f520b, 0x607be246d896a8cb}},
    {"six-mens-morris",
     "removals=per_line\nblocked=pass",
     12,
     {0x7c8553d6906862a7, 0x4efe6f352d1f147d}},
    {"five-mens-morris",
     "no_return=true\nlose_below=2",
     6,
     {0x3aef4d2bc77ef824, 0xfc809c79ef416fee}},
    {"morris", "", 6, {0x22517f81d3ce9f36, 0xe63c6eafebbd2f20}},
};

static void tables_equal_those_of_release_1_0(void **state)
{
    for (const struct golden_case *test = cases; test < cases + sizeof cases / sizeof *cases;
         test++) {
        for (uint32_t values_only = 0; values_only < 2; values_only++) {
            morris_tables_free(
                solve_game(test->game, test->overrides, *state,
                           SOLVE_OPTIONS(.values_only = values_only, .max_men = test->max_men)));
            if (hash_decompressed_tables(*state) != test->hashes[values_only])
                fail_msg("%s with \"%s\" differs for values_only = %u", test->game, test->overrides,
                         (unsigned)values_only);
            empty_directory(*state);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {directory_test(tables_equal_those_of_release_1_0)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
