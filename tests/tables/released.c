/* Directories that released versions wrote still open whole. Never write one of them again: add
 * another when the format changes. Each has its game's definition beside its tables. */
#include "solver/solver_helpers.h"
#include "source_directory.h"

#include <stdio.h>

static void check_directory(const char *name, bool distances, int summaries)
{
    char directory[1024];
    snprintf(directory, sizeof directory, TESTS_DIR "/tables/%s", name);
    morris_rules *rules = nullptr;
    morris_tables *stored = nullptr;
    morris_tables *solved = nullptr;
    assert_ok(morris_rules_open(join_path(directory, "game.yaml"), nullptr, &rules, nullptr));
    assert_ok(morris_tables_open(rules, directory, nullptr, &stored, nullptr));
    assert_ok(
        morris_solve(rules, nullptr, SOLVE_OPTIONS(.values_only = !distances), &solved, nullptr));
    assert_same_tables(stored, solved);
    assert_int_equal(count_summaries(stored), summaries);
    assert_true(verify_tables(stored, 0) > 0);
    morris_tables_free(solved);
    morris_tables_free(stored);
    morris_rules_free(rules);
}

static void values_with_summaries_open(void **)
{
    check_directory("written-by-1.0/values", false, 2);
}

static void distances_with_multi_block_runs_open(void **)
{
    check_directory("written-by-1.0/distances", true, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_with_summaries_open),
        cmocka_unit_test(distances_with_multi_block_runs_open),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
