/* solver_helpers.c: see solver_helpers.h. */
#include "solver/solver_helpers.h"

#include "solver/solve.h"
#include "tables/format.h"
#include "tables/probe.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

morris_tables *solve_game(const char *game, const char *overrides, const char *directory,
                          const morris_solve_options *options)
{
    morris_rules *rules = load_rules(game, overrides);
    morris_tables *tables = nullptr;
    morris_error *error = nullptr;
    if (morris_solve(rules, directory, options, &tables, &error))
        fail_msg("%s: %s", game, morris_error_message(error));
    morris_rules_free(rules);
    return tables;
}

morris_tables *reopen_tables(morris_tables *tables, const char *directory)
{
    morris_tables *reopened = nullptr;
    assert_ok(
        morris_tables_open(morris_tables_rules(tables), directory, nullptr, &reopened, nullptr));
    morris_tables_free(tables);
    return reopened;
}

morris_status solve_with_summaries(const morris_rules *rules, const char *directory,
                                   const morris_solve_options *options, morris_error **error)
{
    return mrs_solve(rules, directory, options, (mrs_solve_thresholds){.summary_min_positions = 1},
                     nullptr, error);
}

static morris_sector get_sector(const morris_tables *tables, size_t index)
{
    morris_sector sector = {.struct_size = sizeof sector};
    assert_ok(morris_tables_sector(tables, index, &sector, nullptr));
    return sector;
}

int count_summaries(const morris_tables *tables)
{
    int count = 0;
    for (size_t i = 0; i < morris_tables_sector_count(tables); i++)
        count += get_sector(tables, i).bytes == MRS_HEADER_SIZE;
    return count;
}

void assert_same_tables(const morris_tables *tables, const morris_tables *expected)
{
    assert_int_equal(morris_tables_sector_count(tables), morris_tables_sector_count(expected));
    for (size_t i = 0; i < morris_tables_sector_count(expected); i++) {
        morris_sector sectors[] = {get_sector(tables, i), get_sector(expected, i)};
        assert_memory_equal(&sectors[0], &sectors[1], offsetof(morris_sector, bytes));
        uint64_t size = 0;
        assert_ok(mrs_get_sector_size(expected, i, &size, nullptr));
        for (uint64_t index = 0; index < size; index++) {
            mrs_position position;
            mrs_probe_result results[2];
            if (!mrs_get_sector_position(expected, i, index, &position))
                continue;
            assert_ok(mrs_probe_position(tables, &position, &results[0], nullptr));
            assert_ok(mrs_probe_position(expected, &position, &results[1], nullptr));
            assert_memory_equal(&results[0], &results[1], sizeof *results);
        }
    }
}

const char *get_game_value_text(const morris_tables *tables, const morris_game *game)
{
    static char text[32];
    morris_value value = -1;
    int32_t distance = -2;
    assert_ok(morris_tables_probe(tables, game, &value, &distance, nullptr));
    morris_value_text(value, distance, text, sizeof text);
    return text;
}

const char *get_position_value_text(const morris_tables *tables, const char *position)
{
    morris_game *game = nullptr;
    assert_ok(morris_game_new(morris_tables_rules(tables), MORRIS_WHITE, &game));
    if (position)
        assert_ok(morris_game_set_position(game, position, nullptr));
    const char *text = get_game_value_text(tables, game);
    morris_game_free(game);
    return text;
}

const char *join_path(const char *directory, const char *name)
{
    static char path[2048];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    return path;
}

void format_subdirectory(char path[static PATH_SIZE], const char *directory, const char *name)
{
    assert_true(snprintf(path, PATH_SIZE, "%s/%s", directory, name) < (int)PATH_SIZE);
}

void empty_directory(const char *directory)
{
    assert_int_equal(remove_directory_tree(directory), 0);
    assert_int_equal(mkdir(directory, 0700), 0);
}

int get_test_scale(void)
{
    const char *scale = getenv("MORRIS_TEST_SCALE");
    return scale ? (int)strtol(scale, nullptr, 10) : 1;
}

uint64_t verify_tables(const morris_tables *tables, uint64_t samples)
{
    morris_verify_options options = {.struct_size = sizeof options, .samples = samples};
    morris_error *error = nullptr;
    uint64_t checked = 0;
    if (morris_tables_verify(tables, &options, &checked, &error)) {
        static char definition[1 << 14];
        morris_rules_definition(morris_tables_rules(tables), definition, sizeof definition);
        fputs(definition, stderr);
        fail_msg("%s", morris_error_message(error));
    }
    return checked;
}

unsigned char *read_whole_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    unsigned char *bytes = malloc(*size + 1);
    assert_int_equal(fread(bytes, 1, *size, file), *size);
    fclose(file);
    return bytes;
}

static int scan_directory(const char *directory, uint64_t *hash)
{
    DIR *stream = opendir(directory);
    assert_non_null(stream);
    int file_count = 0;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        if (entry->d_name[0] == '.')
            continue;
        file_count++;
        char path[2048];
        snprintf(path, sizeof path, "%s/%s", directory, entry->d_name);
        size_t size = 0;
        unsigned char *bytes = read_whole_file(path, &size);
        *hash +=
            XXH3_64bits_withSeed(bytes, size, XXH3_64bits(entry->d_name, strlen(entry->d_name)));
        free(bytes);
    }
    closedir(stream);
    return file_count;
}

uint64_t hash_directory(const char *directory)
{
    uint64_t hash = 0;
    scan_directory(directory, &hash);
    return hash;
}

int count_files(const char *directory)
{
    uint64_t hash = 0;
    return scan_directory(directory, &hash);
}

void assert_failed(morris_status status, morris_error **error, morris_status expected,
                   const char *expected_text)
{
    if (status != expected || !strstr(morris_error_message(*error), expected_text))
        fail_msg("expected status %d and \"%s\", not %d and \"%s\"", expected, expected_text,
                 status, status ? morris_error_message(*error) : "");
    morris_error_free(*error);
    *error = nullptr;
}
