/* Each file operation of a solve fails in turn. The solve must report it and leave no open or
 * partial file, and the same call must then produce the usual bytes. The linker's --wrap option
 * redirects the operations here. */
#include "base/os_files.h"
#include "solver/solver_helpers.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdatomic.h>
#include <stdio.h>

/* The operations until the injected failure; negative for none. Several threads sync files. */
static atomic_long countdown = -1;
static atomic_bool has_failed;
static bool fails_repeatedly;

static bool must_fail(void)
{
    bool is_failure = countdown-- == 0 || (has_failed && fails_repeatedly);
    if (is_failure)
        has_failed = true;
    return is_failure;
}

/* Whether each descriptor was written after its last sync, and whether the last closed file was. A
 * file is renamed right after it is closed. */
static atomic_bool is_dirty[256];
static bool was_closed_dirty;

/* Records the sync without waiting for the disk, which would make the test take minutes. */
static int record_sync(mrs_file file)
{
    is_dirty[file] = false;
    return 0;
}

#define WRAP(name, parameters, ...)                         \
    int __real_##name parameters, __wrap_##name parameters; \
    int __wrap_##name parameters                            \
    {                                                       \
        return __VA_ARGS__;                                 \
    }

WRAP(mrs_create_directories, (const char *path),
     must_fail() ? ENOSPC : __real_mrs_create_directories(path))
WRAP(mrs_open_directory, (const char *path, mrs_file *directory),
     must_fail() ? (*directory = MRS_NO_FILE, EMFILE) : __real_mrs_open_directory(path, directory))
WRAP(mrs_open_file, (mrs_file directory, const char *name, mrs_file *file, uint64_t *size),
     must_fail() ? (*file = MRS_NO_FILE, EMFILE)
                 : __real_mrs_open_file(directory, name, file, size))
WRAP(mrs_read_file, (mrs_file file, uint64_t offset, void *bytes, size_t count),
     must_fail() ? EIO : __real_mrs_read_file(file, offset, bytes, count))
WRAP(mrs_create_file, (mrs_file directory, const char *name, mrs_file *file),
     must_fail() ? (*file = MRS_NO_FILE, ENOSPC) : __real_mrs_create_file(directory, name, file))
WRAP(mrs_write_file, (mrs_file file, uint64_t offset, const void *bytes, size_t count),
     must_fail()
         ? (__real_mrs_write_file(file, offset, bytes, count / 2), ENOSPC)
         : (atomic_store(&is_dirty[file], true), __real_mrs_write_file(file, offset, bytes, count)))
WRAP(mrs_sync_file, (mrs_file file), must_fail() ? EIO : record_sync(file))

static int check_and_rename(int (*rename_file)(mrs_file, const char *, const char *),
                            mrs_file directory, const char *name, const char *new_name)
{
    assert_false(was_closed_dirty);
    return must_fail() ? ENOSPC : rename_file(directory, name, new_name);
}

WRAP(mrs_rename_file, (mrs_file directory, const char *name, const char *new_name),
     check_and_rename(__real_mrs_rename_file, directory, name, new_name))

/* A network file system may report a failed write only now. That does not matter for a file that is
 * discarded without a sync. */
static int close_or_fail(int (*close_file)(mrs_file), mrs_file file)
{
    bool written = file != MRS_NO_FILE && (fcntl((int)file, F_GETFL) & O_ACCMODE) == O_WRONLY;
    was_closed_dirty = written && atomic_exchange(&is_dirty[file], false);
    int code = close_file(file);
    return written && !was_closed_dirty && must_fail() ? EIO : code;
}

WRAP(mrs_close_file, (mrs_file file), close_or_fail(__real_mrs_close_file, file))

static int count_open_files(void)
{
    int count = 0;
    for (int file = 0; file < 64; file++)
        count += fcntl(file, F_GETFD) >= 0;
    return count;
}

static bool has_partial_file(const char *directory)
{
    glob_t paths;
    int result = glob(join_path(directory, "*.part"), 0, nullptr, &paths);
    globfree(&paths);
    return result != GLOB_NOMATCH;
}

/* Tiny games with summaries, and with a state file. */
#define GAME                                                                                \
    "points: [a, b, c, d, e, f]\nedges: [[a, b, c, d, e, f, a]]\nlines: [[a, b], [c, d]]\n" \
    "on_line: remove\nlose_below: 1\n"
static const char *const games[] = {GAME "hand: {white: 3, black: 2}",
                                    GAME "hand: 2\nreuse_lines: false"};

/* The solve extends a directory, so that it also reads. Returns false once `failure_index` is past
 * its end.
 */
static bool fail_in_solve(const morris_rules *rules, const char *directory, long failure_index,
                          uint64_t expected)
{
    const morris_solve_options *options = SOLVE_OPTIONS(.threads = 1);
    assert_ok(
        solve_with_summaries(rules, directory, SOLVE_OPTIONS(.threads = 1, .max_men = 3), nullptr));
    int open_file_count = count_open_files();
    morris_error *error = nullptr;
    countdown = failure_index;
    fails_repeatedly = failure_index % 2;
    morris_status status = solve_with_summaries(rules, directory, options, &error);
    bool failed = has_failed;
    countdown = -1;
    has_failed = false;

    if (failed)
        assert_failed(status, &error, MORRIS_E_IO, directory);
    else
        assert_ok(status);
    assert_int_equal(count_open_files(), open_file_count);
    assert_false(has_partial_file(directory));
    assert_ok(solve_with_summaries(rules, directory, options, nullptr));
    assert_true(hash_directory(directory) == expected);
    assert_int_equal(remove_directory_tree(directory), 0);
    return failed;
}

static void a_solve_survives_each_failure(void **state)
{
    char directory[PATH_SIZE];
    format_subdirectory(directory, *state, "tables");
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        morris_rules *rules = load_rules(games[i], nullptr);
        assert_ok(solve_with_summaries(rules, directory, nullptr, nullptr));
        uint64_t expected = hash_directory(directory);
        assert_int_equal(remove_directory_tree(directory), 0);
        long failure_index = 0;
        while (fail_in_solve(rules, directory, failure_index, expected))
            failure_index++;
        assert_true(failure_index > 100);
        morris_rules_free(rules);
    }
}

static void a_probe_works_again_after_each_failure(void **state)
{
    morris_tables *solved = solve_game("achi", nullptr, *state, nullptr);
    morris_game *start = make_game("achi", nullptr, nullptr, nullptr);
    long failure_index = 0;
    for (morris_status status = MORRIS_E_IO; status != MORRIS_OK; failure_index++) {
        morris_tables *tables = nullptr;
        morris_error *error = nullptr;
        morris_value value = MORRIS_VALUE_DRAW;
        assert_ok(morris_tables_open(morris_game_rules(start), *state, nullptr, &tables, nullptr));
        countdown = failure_index;
        fails_repeatedly = false;
        status = morris_tables_probe(tables, start, &value, nullptr, &error);
        countdown = -1;
        assert_int_equal(value, has_failed ? MORRIS_VALUE_UNKNOWN : MORRIS_VALUE_WIN);
        if (has_failed)
            assert_failed(status, &error, MORRIS_E_IO, "hands-4-4-men-0-0.mtb");
        has_failed = false;
        assert_string_equal(get_game_value_text(tables, start), "win 11");
        morris_tables_free(tables);
    }
    assert_true(failure_index > 4);
    morris_game_free(start);
    morris_tables_free(solved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        directory_test(a_solve_survives_each_failure),
        directory_test(a_probe_works_again_after_each_failure),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
