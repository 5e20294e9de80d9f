/* solver_helpers.h: helpers that solve, probe and compare tables. Each fails the test on an
 * error. */
#ifndef TESTS_SOLVER_HELPERS_H
#define TESTS_SOLVER_HELPERS_H

#include "support/temporary_files.h"
#include "support/testing.h"

constexpr size_t PATH_SIZE = 1024;

#define SOLVE_OPTIONS(...) \
    (&(morris_solve_options){.struct_size = sizeof(morris_solve_options), __VA_ARGS__})

/* A test whose state is the path of an empty directory. */
#define directory_test(function)                                          \
    cmocka_unit_test_setup_teardown(function, set_up_temporary_directory, \
                                    tear_down_temporary_directory)

/* `game` is as for load_rules(), and `directory` may be null. */
morris_tables *solve_game(const char *game, const char *overrides, const char *directory,
                          const morris_solve_options *options);

/* Frees `tables`, and opens a new handle on their `directory`. */
morris_tables *reopen_tables(morris_tables *tables, const char *directory);

/* Solves into `directory` as if the game were large enough to have summaries. */
morris_status solve_with_summaries(const morris_rules *rules, const char *directory,
                                   const morris_solve_options *options, morris_error **error);
int count_summaries(const morris_tables *tables);

/* Compares the statistics of each sector, and the result of each of its positions. */
void assert_same_tables(const morris_tables *tables, const morris_tables *expected);

/* These three return a static buffer. `position` is null for the start. */
const char *get_game_value_text(const morris_tables *tables, const morris_game *game);
const char *get_position_value_text(const morris_tables *tables, const char *position);
const char *join_path(const char *directory, const char *name);

/* As join_path(), into the caller's `path`. */
void format_subdirectory(char path[static PATH_SIZE], const char *directory, const char *name);

/* Removes everything in `directory`. */
void empty_directory(const char *directory);

/* The factor by which to multiply the size of a random test: $MORRIS_TEST_SCALE, or 1. */
int get_test_scale(void);

/* Verifies `samples` positions of each sector, or all if it is 0. Returns the number checked. */
uint64_t verify_tables(const morris_tables *tables, uint64_t samples);

/* A hash of the names and contents of all files in `directory`, and their number. */
uint64_t hash_directory(const char *directory);
int count_files(const char *directory);

/* The contents of a file, with one extra byte at the end. Release them with free(). */
unsigned char *read_whole_file(const char *path, size_t *size);

/* Checks that `status` is `expected` and that the message contains `expected_text`. Frees the
 * error. */
void assert_failed(morris_status status, morris_error **error, morris_status expected,
                   const char *expected_text);

#endif
