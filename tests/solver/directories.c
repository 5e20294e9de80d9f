/* Solving into a directory: cancelling, resuming, extending, and leaving other files alone. */
#include "solver/solver_helpers.h"
#include "support/rng.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#endif

static const char game[] = "five-mens-morris";

static morris_status try_solve(const char *name, const char *directory,
                               const morris_solve_options *options, morris_error **error)
{
    morris_rules *rules = load_rules(name, nullptr);
    morris_status status = solve_with_summaries(rules, directory, options, error);
    morris_rules_free(rules);
    return status;
}

/* The hash of a directory that one call solved, below `parent_directory`. Removes it afterwards. */
static uint64_t hash_uninterrupted_solve(const char *parent_directory, uint32_t values_only)
{
    char directory[PATH_SIZE];
    format_subdirectory(directory, parent_directory, "some/where");
    assert_ok(try_solve(game, directory, SOLVE_OPTIONS(.values_only = values_only, .threads = 1),
                        nullptr));
    uint64_t hash = hash_directory(directory);
    assert_int_equal(remove_directory_tree(join_path(parent_directory, "some")), 0);
    return hash;
}

static void endgames_extend_to_the_same_bytes(void **state)
{
    for (uint32_t values_only = 0; values_only < 2; values_only++) {
        uint64_t expected = hash_uninterrupted_solve(*state, values_only);
        assert_ok(try_solve(game, *state, SOLVE_OPTIONS(.values_only = values_only, .max_men = 7),
                            nullptr));
        assert_int_equal(count_files(*state), 1 + 3);
        assert_ok(try_solve(game, *state, SOLVE_OPTIONS(.values_only = values_only, .max_men = 9),
                            nullptr));
        assert_ok(try_solve(game, *state, SOLVE_OPTIONS(.values_only = values_only, .threads = 4),
                            nullptr));
        assert_true(hash_directory(*state) == expected);
        empty_directory(*state);
    }
}

static void a_missing_file_is_solved_again_and_the_rest_are_kept(void **state)
{
    assert_ok(try_solve(game, *state, nullptr, nullptr));
    uint64_t expected = hash_directory(*state);
    struct stat before;
    struct stat after;
    assert_int_equal(stat(join_path(*state, "hands-0-0-men-4-4.mtb"), &before), 0);
    assert_int_equal(remove(join_path(*state, "hands-1-1-men-4-4.mtb")), 0);
    assert_int_equal(remove(join_path(*state, "hands-0-0-men-5-4.mtb")), 0);
    write_file(join_path(*state, "hands-0-0-men-5-4.mtb.part"), "half a file", 11);
    assert_ok(try_solve(game, *state, nullptr, nullptr));
    assert_true(hash_directory(*state) == expected);
    assert_int_equal(stat(join_path(*state, "hands-0-0-men-4-4.mtb"), &after), 0);
    assert_true(before.st_ino == after.st_ino);
}

#ifndef _WIN32
/* Returns the number of kills. Their delays grow, so that the solve finishes on any machine. */
static int kill_until_solved(const char *directory, rng_state *rng)
{
    int kill_count = 0;
    for (int max_delay_us = 2000;; max_delay_us += max_delay_us / 4, kill_count++) {
        int delay_us = rng_get_int_between(rng, 0, max_delay_us);
        pid_t child = fork();
        if (child == 0)
            _exit(try_solve(game, directory, SOLVE_OPTIONS(.threads = 1), nullptr));
        nanosleep(&(struct timespec){delay_us / 1000000, delay_us % 1000000 * 1000L}, nullptr);
        kill(child, SIGKILL);
        int status = 0;
        assert_int_equal(waitpid(child, &status, 0), child);
        if (WIFEXITED(status)) {
            assert_int_equal(WEXITSTATUS(status), MORRIS_OK);
            return kill_count;
        }
    }
}

static void a_solve_killed_at_random_moments_resumes(void **state)
{
    uint64_t expected = hash_uninterrupted_solve(*state, 0);
    for (uint64_t seed = 0; seed < 3; seed++) {
        assert_true(kill_until_solved(*state, &(rng_state){seed}) > 0);
        assert_true(hash_directory(*state) == expected);
        empty_directory(*state);
    }
}

/* A limit on the size of files fails a write part of the way through, as a full disk does. */
static void a_failed_write_leaves_no_partial_file(void **state)
{
    uint64_t expected = hash_uninterrupted_solve(*state, 0);
    struct rlimit original_limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &original_limit), 0);
    signal(SIGXFSZ, SIG_IGN);
    morris_error *error = nullptr;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8000, original_limit.rlim_max});
    morris_status status = try_solve(game, *state, nullptr, &error);
    setrlimit(RLIMIT_FSIZE, &original_limit);
    assert_int_equal(status, MORRIS_E_IO);
    char partial_name[256];
    assert_int_equal(sscanf(strrchr(morris_error_message(error), '/'), "/%200[^:]", partial_name),
                     1);
    assert_failed(status, &error, MORRIS_E_IO, "cannot write");
    assert_int_equal(access(join_path(*state, partial_name), F_OK), -1);
    assert_int_equal(access(join_path(*state, strcat(partial_name, ".part")), F_OK), -1);
    assert_true(count_files(*state) > 1);
    assert_ok(try_solve(game, *state, nullptr, nullptr));
    assert_true(hash_directory(*state) == expected);
}
#endif

static bool cancel_solve(void *context, uint64_t done, uint64_t total)
{
    assert_true(done < total);
    ++*(int *)context;
    return false;
}

static void a_callback_can_cancel(void **state)
{
    int call_count = 0;
    morris_error *error = nullptr;
    morris_status status = try_solve(
        game, *state, SOLVE_OPTIONS(.progress = cancel_solve, .context = &call_count), &error);
    assert_failed(status, &error, MORRIS_E_CANCELLED, "cancelled");
    assert_int_equal(call_count, 1);
    assert_int_equal(count_files(*state), 1);
    assert_ok(try_solve(game, *state, nullptr, nullptr));
}

static bool try_concurrent_solve(void *context, uint64_t done, uint64_t total)
{
    (void)done;
    (void)total;
    morris_error *error = nullptr;
    assert_failed(try_solve("achi", context, nullptr, &error), &error, MORRIS_E_IO,
                  "another solve");
    return true;
}

static void a_directory_takes_one_solve_at_a_time(void **state)
{
    morris_tables *tables =
        solve_game("achi", nullptr, *state,
                   SOLVE_OPTIONS(.progress = try_concurrent_solve, .context = *state));
    assert_ok(try_solve("achi", *state, nullptr, nullptr));
    morris_tables_free(tables);
}

static void foreign_files_are_never_modified(void **state)
{
    static const char *const names[] = {"manifest.mtb", "hands-0-0-men-4-4.mtb"};
    morris_error *error = nullptr;
    write_file(join_path(*state, "notes.txt"), "mine", 4);
    for (int i = 0; i < 2; i++) {
        write_file(join_path(*state, names[i]), "also mine", 9);
        uint64_t before = hash_directory(*state);
        assert_failed(try_solve("achi", *state, nullptr, &error), &error, MORRIS_E_CORRUPT,
                      names[i]);
        assert_true(hash_directory(*state) == before);
        remove(join_path(*state, names[i]));
    }
#ifndef _WIN32
    assert_int_equal(symlink("notes.txt", join_path(*state, "manifest.mtb.part")), 0);
#endif
    assert_ok(try_solve("achi", *state, nullptr, nullptr));
    size_t size = 0;
    unsigned char *bytes = read_whole_file(join_path(*state, "notes.txt"), &size);
    assert_int_equal(size, 4);
    assert_memory_equal(bytes, "mine", 4);
    free(bytes);
}

static void a_directory_holds_one_game_and_one_kind_of_table(void **state)
{
    morris_error *error = nullptr;
    assert_ok(try_solve("achi", *state, nullptr, nullptr));
    uint64_t before = hash_directory(*state);
    assert_failed(try_solve("tapatan", *state, nullptr, &error), &error, MORRIS_E_MISMATCH,
                  "other rules");
    assert_failed(try_solve("achi", *state, SOLVE_OPTIONS(.values_only = 1), &error), &error,
                  MORRIS_E_MISMATCH, "with distances");
    assert_true(hash_directory(*state) == before);
    assert_failed(try_solve("achi", join_path(*state, "manifest.mtb"), nullptr, &error), &error,
                  MORRIS_E_IO, "not a directory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        directory_test(endgames_extend_to_the_same_bytes),
        directory_test(a_missing_file_is_solved_again_and_the_rest_are_kept),
#ifndef _WIN32
        directory_test(a_solve_killed_at_random_moments_resumes),
        directory_test(a_failed_write_leaves_no_partial_file),
#endif
        directory_test(a_callback_can_cancel),
        directory_test(a_directory_takes_one_solve_at_a_time),
        directory_test(foreign_files_are_never_modified),
        directory_test(a_directory_holds_one_game_and_one_kind_of_table),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
