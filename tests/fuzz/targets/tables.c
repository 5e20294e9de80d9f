/* Damages one file of a table directory. The input is a byte that selects the file, a byte of
 * flags, and edits of three bytes each: an offset and a value. Damage must never give a wrong
 * result. With the header's checksum recomputed it may, but it must not crash. */
#include "fuzz/fuzz.h"
#include "solver/solve.h"
#include "source_directory.h"
#include "support/temporary_files.h"
#include "tables/format.h"
#include "tables/little_endian.h"
#include "tables/state_file.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef enum input_flag : uint8_t {
    FIX_CHECKSUM = 1,
    TRUNCATE = 2,
    VALUES_ONLY = 4,
    FORMAT_2 = 8
} input_flag;

constexpr size_t MAX_FILE_SIZE = 1 << 14;
constexpr unsigned GAME_COUNT = 3;

static void *temporary_directory;

static struct table_directory {
    char path[64];
    glob_t files;
    morris_tables *intact; /* In memory. */
} directories[4];

static void remove_directories(void)
{
    tear_down_temporary_directory(&temporary_directory);
}

static void solve_once(void)
{
    REQUIRE(set_up_temporary_directory(&temporary_directory) == 0 &&
            atexit(remove_directories) == 0);
    for (uint32_t i = 0; i < 4; i++) {
        struct table_directory *directory = &directories[i];
        /* A tiny game with removals, which has summaries in format 1 and a state file in format 2.
         */
        morris_rules *rules = nullptr;
        REQUIRE(morris_rules_open(TESTS_DIR "/tables/written-by-1.0/values/game.yaml",
                                  i / 2 ? "first_mover=last_placer" : nullptr, &rules,
                                  nullptr) == MORRIS_OK);
        morris_solve_options options = {.struct_size = sizeof options, .values_only = i % 2};
        char pattern[512];
        snprintf(directory->path, sizeof directory->path, "%s/%u",
                 (const char *)temporary_directory, i);
        snprintf(pattern, sizeof pattern, "%.63s/*.mtb", directory->path);
        REQUIRE(mrs_solve(rules, directory->path, &options,
                          (mrs_solve_thresholds){.summary_min_positions = 1}, nullptr,
                          nullptr) == MORRIS_OK);
        REQUIRE(morris_solve(rules, nullptr, &options, &directory->intact, nullptr) == MORRIS_OK);
        REQUIRE(glob(pattern, 0, nullptr, &directory->files) == 0);
        morris_rules_free(rules);
    }
}

static void check_probe(const morris_tables *tables, const morris_tables *intact,
                        const morris_game *game)
{
    morris_value value[2];
    int32_t distance[2];
    morris_error *error = nullptr;
    morris_status status = morris_tables_probe(tables, game, &value[0], &distance[0], &error);
    if (!fuzz_check_status(status, error) || !intact)
        return;
    REQUIRE(morris_tables_probe(intact, game, &value[1], &distance[1], nullptr) == MORRIS_OK);
    REQUIRE(value[0] == value[1] && distance[0] == distance[1]);
}

static void read_tables(const morris_rules *rules, const char *path, const morris_tables *intact)
{
    morris_tables *tables = nullptr;
    morris_game *game = nullptr;
    morris_error *error = nullptr;
    morris_status status = morris_tables_open(rules, path, nullptr, &tables, &error);
    if (!fuzz_check_status(status, error))
        return;
    REQUIRE(morris_game_new(rules, MORRIS_WHITE, &game) == MORRIS_OK);
    for (uint64_t seed = 0, games = 0; games < GAME_COUNT; games++, morris_game_reset(game)) {
        for (int turn = 0; turn < 10 && !morris_game_outcome(game); turn++) {
            check_probe(tables, intact, game);
            REQUIRE(morris_game_play_random(game, &seed, 1) == MORRIS_OK);
        }
    }
    for (size_t i = 0; i < morris_tables_sector_count(tables); i++)
        morris_tables_sector(tables, i, &(morris_sector){.struct_size = sizeof(morris_sector)},
                             nullptr);
    morris_verify_options verify_options = {
        .struct_size = sizeof verify_options, .threads = 1, .samples = 2};
    morris_tables_verify(tables, &verify_options, nullptr, nullptr);
    morris_game_free(game);
    morris_tables_free(tables);
}

/* Returns the file's new size. */
static size_t apply_edits(uint8_t *bytes, size_t size, size_t header_size, const uint8_t *data,
                          size_t length)
{
    uint8_t flags = data[1];
    for (size_t i = 2; i + 3 <= length; i += 3) {
        size_t offset = (size_t)mrs_load_le(data + i, 2) % size;
        bytes[offset] = data[i + 2];
        if (flags & TRUNCATE && i + 6 > length)
            size = offset;
    }
    size_t checked_size = mrs_min(size, header_size);
    if (flags & FIX_CHECKSUM && checked_size >= MRS_CHECKSUM_SIZE) {
        checked_size -= MRS_CHECKSUM_SIZE;
        mrs_store_le(bytes + checked_size, MRS_CHECKSUM_SIZE, XXH3_64bits(bytes, checked_size));
    }
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint8_t original[MAX_FILE_SIZE], damaged[MAX_FILE_SIZE];
    if (size < 2)
        return 0;
    if (!temporary_directory)
        solve_once();
    const struct table_directory *directory =
        &directories[(data[1] & (VALUES_ONLY | FORMAT_2)) / VALUES_ONLY];
    const char *path = directory->files.gl_pathv[data[0] % directory->files.gl_pathc];
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    size_t length = fread(original, 1, sizeof original, file);
    REQUIRE(fclose(file) == 0 && length > 0 && length < sizeof original);

    memcpy(damaged, original, length);
    size_t header_size = strstr(path, MRS_MANIFEST_NAME)     ? length
                         : strstr(path, MRS_STATE_FILE_NAME) ? MRS_STATE_HEADER_SIZE
                                                             : MRS_HEADER_SIZE;
    write_file(path, damaged, apply_edits(damaged, length, header_size, data, size));
    read_tables(morris_tables_rules(directory->intact), directory->path,
                data[1] & FIX_CHECKSUM ? nullptr : directory->intact);
    write_file(path, original, length);
    return 0;
}
