/* One rerun of a solve finds, reports and recomputes every damaged file of a directory. */
#include "solver/solver_helpers.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct warning_log {
    int count;
    char text[1 << 15];
} warning_log;

static void log_warning(void *context, const char *message)
{
    warning_log *log = context;
    size_t length = strlen(log->text);
    snprintf(log->text + length, sizeof log->text - length, "%s\n", message);
    log->count++;
}

/* Solves again. The directory must then have the hash `expected`. Returns a static log. */
static const warning_log *assert_repaired(const morris_rules *rules, const char *directory,
                                          uint64_t expected)
{
    static warning_log log;
    log.count = 0;
    log.text[0] = '\0';
    assert_ok(solve_with_summaries(
        rules, directory, SOLVE_OPTIONS(.warning = log_warning, .context = &log), nullptr));
    assert_true(hash_directory(directory) == expected);
    return &log;
}

/* Overwrites `count` bytes at `offset`, or as many as the file has, with zeros. */
static void zero_bytes(const char *path, size_t offset, size_t count)
{
    size_t size = 0;
    unsigned char *bytes = read_whole_file(path, &size);
    assert_true(offset < size);
    memset(bytes + offset, 0, count < size - offset ? count : size - offset);
    write_file(path, bytes, size);
    free(bytes);
}

static void zeroed_blocks_and_twenty_empty_files_take_one_run(void **state)
{
    static const char zeroed_name[] = "hands-0-0-men-5-5.mtb";
    morris_rules *rules = load_rules("five-mens-morris", nullptr);
    assert_ok(solve_with_summaries(rules, *state, nullptr, nullptr));
    uint64_t expected = hash_directory(*state);
    assert_int_equal(assert_repaired(rules, *state, expected)->count, 0);

    zero_bytes(join_path(*state, zeroed_name), 4096, 8192);
    glob_t paths;
    assert_int_equal(glob(join_path(*state, "hands-*"), 0, nullptr, &paths), 0);
    assert_true(paths.gl_pathc >= 40);
    for (size_t i = 0; i < 20; i++)
        write_file(paths.gl_pathv[paths.gl_pathc - 1 - 2 * i], "", 0);
    const warning_log *log = assert_repaired(rules, *state, expected);
    assert_int_equal(log->count, 21);
    assert_non_null(strstr(log->text, zeroed_name));
    for (size_t i = 0; i < 20; i++)
        assert_non_null(strstr(log->text, paths.gl_pathv[paths.gl_pathc - 1 - 2 * i]));
    globfree(&paths);
    morris_rules_free(rules);
}

/* Flips one byte of each file at a time, at offsets that cover every part of the formats. */
static void any_changed_byte_is_repaired(void **state)
{
    static const char *const names[] = {"manifest.mtb", "hands-1-1-men-3-3.mtb", "states.mtb"};
    morris_rules *rules = load_rules("achi", "first_mover=last_placer");
    assert_ok(solve_with_summaries(rules, *state, nullptr, nullptr));
    uint64_t expected = hash_directory(*state);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        size_t size = 0;
        unsigned char *bytes = read_whole_file(join_path(*state, names[i]), &size);
        for (size_t offset = 0; offset < size; offset += offset < 112 ? 8 : 199) {
            bytes[offset] ^= 0x40;
            write_file(join_path(*state, names[i]), bytes, size);
            bytes[offset] ^= 0x40;
            const warning_log *log = assert_repaired(rules, *state, expected);
            assert_int_equal(log->count, 1);
            assert_non_null(strstr(log->text, names[i]));
        }
        write_file(join_path(*state, names[i]), bytes, size - 1);
        assert_int_equal(assert_repaired(rules, *state, expected)->count, 1);
        free(bytes);
    }
    morris_rules_free(rules);
}

static void a_directory_of_empty_files_is_repaired(void **state)
{
    morris_rules *rules = load_rules("achi", nullptr);
    assert_ok(solve_with_summaries(rules, *state, nullptr, nullptr));
    uint64_t expected = hash_directory(*state);
    glob_t paths;
    assert_int_equal(glob(join_path(*state, "*"), 0, nullptr, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        write_file(paths.gl_pathv[i], "", 0);
    assert_int_equal(assert_repaired(rules, *state, expected)->count, paths.gl_pathc);
    globfree(&paths);
    morris_rules_free(rules);
}

static void copy_file(const char *directory, const char *source_name, const char *target_name)
{
    size_t size = 0;
    unsigned char *bytes = read_whole_file(join_path(directory, source_name), &size);
    write_file(join_path(directory, target_name), bytes, size);
    free(bytes);
}

static void only_files_that_can_be_recomputed_are_replaced(void **state)
{
    char directory[PATH_SIZE];
    format_subdirectory(directory, *state, "achi");
    morris_rules *rules = load_rules("achi", nullptr);
    assert_ok(solve_with_summaries(rules, directory, nullptr, nullptr));
    uint64_t expected = hash_directory(directory);
    copy_file(directory, "hands-1-1-men-3-3.mtb", "hands-0-0-men-4-4.mtb");
    assert_int_equal(assert_repaired(rules, directory, expected)->count, 1);

    morris_tables_free(solve_game("achi", "blocked=lose", *state, nullptr));
    copy_file(*state, "hands-0-0-men-4-4.mtb", "achi/hands-0-0-men-4-4.mtb");
    uint64_t before = hash_directory(directory);
    morris_error *error = nullptr;
    assert_failed(solve_with_summaries(rules, directory, nullptr, &error), &error,
                  MORRIS_E_MISMATCH, "belongs to other tables");
    assert_true(hash_directory(directory) == before);
    morris_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        directory_test(zeroed_blocks_and_twenty_empty_files_take_one_run),
        directory_test(any_changed_byte_is_repaired),
        directory_test(a_directory_of_empty_files_is_repaired),
        directory_test(only_files_that_can_be_recomputed_are_replaced),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
