/* Files that are truncated, changed, swapped or missing give an error, never a wrong value. */
#include "solver/solver_helpers.h"
#include "tables/little_endian.h"
#include "tables/tables.h"

#include <stdio.h>
#include <stdlib.h>
#include <zstd.h>

static const char sector_name[] = "hands-0-0-men-4-4.mtb";
static const char position[] = "WBWBWBBW. w 0 0";

/* Opens the directory afresh and probes one position of the sector. */
static morris_status open_and_probe(const morris_game *game, const char *directory,
                                    morris_error **error)
{
    morris_tables *tables = nullptr;
    morris_value value = MORRIS_VALUE_UNKNOWN;
    morris_status status =
        morris_tables_open(morris_game_rules(game), directory, nullptr, &tables, error);
    if (status == MORRIS_OK)
        status = morris_tables_probe(tables, game, &value, nullptr, error);
    assert_true(status == MORRIS_OK || value == MORRIS_VALUE_UNKNOWN);
    morris_tables_free(tables);
    return status;
}

static void assert_detected(const morris_game *game, const char *directory, const char *name,
                            const unsigned char *bytes, size_t size, morris_status expected)
{
    write_file(join_path(directory, name), bytes, size);
    morris_error *error = nullptr;
    assert_failed(open_and_probe(game, directory, &error), &error, expected, name);
}

static void any_changed_byte_or_length_is_detected(void **state)
{
    morris_tables_free(solve_game("achi", nullptr, *state, nullptr));
    morris_game *game = make_game("achi", nullptr, position, nullptr);
    const char *const names[] = {MRS_MANIFEST_NAME, sector_name};
    for (int i = 0; i < 2; i++) {
        size_t size = 0;
        unsigned char *bytes = read_whole_file(join_path(*state, names[i]), &size);
        bytes[size] = 0;
        assert_detected(game, *state, names[i], bytes, size + 1, MORRIS_E_CORRUPT);
        for (size_t offset = 0; offset < size; offset++) {
            assert_detected(game, *state, names[i], bytes, offset, MORRIS_E_CORRUPT);
            unsigned char flip = (unsigned char)(2 << offset % 7);
            bytes[offset] ^= flip;
            bool in_version = offset >= 8 && offset < 12;
            assert_detected(game, *state, names[i], bytes, size,
                            in_version ? MORRIS_E_UNSUPPORTED : MORRIS_E_CORRUPT);
            bytes[offset] ^= flip;
        }
        write_file(join_path(*state, names[i]), bytes, size);
        assert_ok(open_and_probe(game, *state, nullptr));
        free(bytes);
    }
    morris_game_free(game);
}

static void files_of_other_sectors_or_rules_are_detected(void **state)
{
    char other_directory[PATH_SIZE];
    format_subdirectory(other_directory, *state, "other");
    morris_tables_free(solve_game("achi", nullptr, *state, nullptr));
    morris_tables_free(solve_game("achi", "blocked=lose", other_directory, nullptr));
    morris_game *game = make_game("achi", nullptr, position, nullptr);
    const char *const foreign_names[] = {"hands-1-1-men-3-3.mtb", "other/hands-0-0-men-4-4.mtb"};
    for (int i = 0; i < 2; i++) {
        size_t size = 0;
        unsigned char *bytes = read_whole_file(join_path(*state, foreign_names[i]), &size);
        assert_detected(game, *state, sector_name, bytes, size, MORRIS_E_MISMATCH);
        free(bytes);
    }
    morris_error *error = nullptr;
    assert_failed(open_and_probe(game, other_directory, &error), &error, MORRIS_E_MISMATCH,
                  "other rules");
    morris_game_free(game);
}

static void truncation_after_opening_is_detected(void **state)
{
    morris_tables *tables = solve_game("achi", nullptr, *state, nullptr);
    write_file(join_path(*state, sector_name), "MORRISTB", 8);
    morris_error *error = nullptr;
    assert_failed(morris_tables_verify(tables, nullptr, nullptr, &error), &error, MORRIS_E_CORRUPT,
                  sector_name);
    morris_tables_free(tables);
}

/* If any sector could be a summary, the one-ply searches of a probe could recurse forever. */
static void only_an_eligible_sector_can_be_a_summary(void **state)
{
    morris_tables *solved = solve_game("achi", nullptr, *state, nullptr);
    mrs_sector_header header = mrs_get_sector_file(solved, 0)->header;
    uint8_t bytes[MRS_HEADER_SIZE];
    header.file_size = sizeof bytes;
    mrs_encode_header(&solved->manifest, solved->sectors.items[0], &header, bytes);
    morris_game *game = make_game("achi", nullptr, position, nullptr);
    assert_detected(game, *state, sector_name, bytes, sizeof bytes, MORRIS_E_CORRUPT);
    morris_game_free(game);
    morris_tables_free(solved);
}

static void verifying_finds_a_missing_sector(void **state)
{
    morris_tables *solved = solve_game("achi", nullptr, *state, nullptr);
    assert_int_equal(remove(join_path(*state, sector_name)), 0);
    morris_tables *tables = nullptr;
    morris_error *error = nullptr;
    assert_ok(morris_tables_open(morris_tables_rules(solved), *state, nullptr, &tables, nullptr));
    assert_string_equal(get_position_value_text(tables, position), "unknown");
    assert_failed(morris_tables_verify(tables, nullptr, nullptr, &error), &error,
                  MORRIS_E_NOT_FOUND, "missing");
    morris_tables_free(tables);
    morris_tables_free(solved);
}

/* Rewrites the start's sector, which has one position, with valid checksums but another code. */
static void verifying_finds_a_wrong_value(void **state)
{
    morris_tables *solved = solve_game("achi", nullptr, *state, nullptr);
    uint32_t last = solved->sectors.count - 1;
    const mrs_sector_file *file = mrs_get_sector_file(solved, last);
    uint8_t bytes[256];
    uint64_t start = mrs_get_index_entry_offset(2);
    uint8_t *frame = bytes + start + MRS_CHECKSUM_SIZE;
    const uint8_t win_in_9 = 10;
    size_t size = ZSTD_compress(frame, 100, &win_in_9, 1, 1);
    mrs_sector_header header = file->header;
    header.file_size = start + MRS_CHECKSUM_SIZE + size;
    mrs_encode_header(&solved->manifest, solved->sectors.items[last], &header, bytes);
    mrs_store_le(bytes + mrs_get_index_entry_offset(0), MRS_OFFSET_SIZE, start);
    mrs_store_le(bytes + mrs_get_index_entry_offset(1), MRS_OFFSET_SIZE, header.file_size);
    mrs_store_le(
        bytes + start, MRS_CHECKSUM_SIZE,
        mrs_compute_block_checksum(&solved->manifest, solved->sectors.items[last], 0, frame, size));
    write_file(join_path(*state, file->name), bytes, (size_t)header.file_size);

    morris_tables *tables = nullptr;
    morris_error *error = nullptr;
    assert_ok(morris_tables_open(morris_tables_rules(solved), *state, nullptr, &tables, nullptr));
    assert_failed(morris_tables_verify(tables, nullptr, nullptr, &error), &error, MORRIS_E_CORRUPT,
                  "holds win 9 for \"......... w 4 4\", but its turns make it win 11");
    morris_tables_free(tables);
    morris_tables_free(solved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        directory_test(any_changed_byte_or_length_is_detected),
        directory_test(files_of_other_sectors_or_rules_are_detected),
        directory_test(truncation_after_opening_is_detected),
        directory_test(only_an_eligible_sector_can_be_a_summary),
        directory_test(verifying_finds_a_missing_sector),
        directory_test(verifying_finds_a_wrong_value),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
