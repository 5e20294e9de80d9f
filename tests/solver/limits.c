/* Estimates, refusals, and games at the limits of scores and of memory. */
#include "solver/quick.h"
#include "solver/solver_helpers.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static morris_estimate estimate_game(const char *game, const morris_solve_options *options)
{
    morris_rules *rules = load_rules(game, nullptr);
    morris_estimate estimate = {.struct_size = sizeof estimate};
    assert_ok(morris_solve_estimate(rules, options, &estimate, nullptr));
    morris_rules_free(rules);
    return estimate;
}

static void assert_refused(const char *game, const char *directory,
                           const morris_solve_options *options, morris_status expected,
                           const char *expected_text)
{
    morris_rules *rules = load_rules(game, nullptr);
    morris_tables *tables = nullptr;
    morris_error *error = nullptr;
    assert_failed(morris_solve(rules, directory, options, &tables, &error), &error, expected,
                  expected_text);
    assert_null(tables);
    morris_rules_free(rules);
}

static void morris_is_27_billion_positions_within_12_gb(void **)
{
    morris_estimate estimate = estimate_game("morris", SOLVE_OPTIONS(.threads = 2));
    assert_int_equal(estimate.sectors, 498);
    assert_in_range((int)(estimate.positions / 1e9), 26, 27);
    assert_true(estimate.memory_bytes < 12e9);
    assert_int_equal(estimate_game("morris", SOLVE_OPTIONS(.max_men = 10)).sectors, 15);
}

static void games_that_cannot_fit_are_refused_before_any_work(void **state)
{
    const char *directory = join_path(*state, "never");
    assert_true(estimate_game("qubic", nullptr).positions > 1e26);
    assert_refused("qubic", directory, nullptr, MORRIS_E_LIMIT, "of memory");
    assert_refused("dara", directory, SOLVE_OPTIONS(.memory_mib = 100000), MORRIS_E_LIMIT,
                   "of memory");
    assert_refused("qubic", directory, SOLVE_OPTIONS(.memory_mib = UINT64_MAX), MORRIS_E_LIMIT,
                   "too large");
    assert_refused("morris", directory, SOLVE_OPTIONS(.memory_mib = 1000), MORRIS_E_LIMIT,
                   "1049 MB");
    assert_refused("morabaraba", directory, nullptr, MORRIS_E_UNSUPPORTED, "no_return");
    assert_refused("connect-four", directory, nullptr, MORRIS_E_UNSUPPORTED, "\"gravity\"");
    assert_refused("yavalath", directory, nullptr, MORRIS_E_UNSUPPORTED, "\"losing_lines\"");
    assert_refused("mul-mulan", directory, nullptr, MORRIS_E_UNSUPPORTED, "\"captures\"");
    assert_refused("cham-gonu", directory, nullptr, MORRIS_E_UNSUPPORTED, "\"placed_lines: mark\"");
    assert_refused("one-time-mill", directory, nullptr, MORRIS_E_UNSUPPORTED,
                   "\"reuse_lines: false\"");
    assert_refused("achi", directory, SOLVE_OPTIONS(.threads = 257), MORRIS_E_LIMIT, "threads");
    assert_int_equal(access(directory, F_OK), -1);
}

/* At the minimum memory, layers are evicted and read back from their files. */
static void minimum_memory_gives_the_same_bytes(void **state)
{
    const char *game = "six-mens-morris";
    char directories[2][1024];
    for (int is_tight = 0; is_tight < 2; is_tight++) {
        snprintf(directories[is_tight], sizeof directories[is_tight], "%s/%d", (const char *)*state,
                 is_tight);
        morris_solve_options options = {.struct_size = sizeof options, .threads = 1};
        if (is_tight)
            options.memory_mib =
                (uint64_t)estimate_game(game, &options).memory_bytes / (1 << 20) + 1;
        morris_tables_free(solve_game(game, nullptr, directories[is_tight], &options));
    }
    assert_true(hash_directory(directories[0]) == hash_directory(directories[1]));
}

/* While the ban lasts each side has a single move, so the game can be counted: White stands on b
 * after turns 1, 5, ... 253, and so enters c with turn 259, as turn 255 is still under the ban. */
static void distances_can_exceed_a_byte(void **state)
{
    const char *game = "points: [a, b, c, d, e, f]\n"
                       "edges: [[a, b, c], [e, f]]\n"
                       "own_lines: {white: [[c, d]]}\n"
                       "start: {white: [a, d], black: [e]}\n"
                       "bans: [{to: c, first_plies: 255}]\n";
    morris_tables *tables = solve_game(game, nullptr, *state, nullptr);
    assert_string_equal(get_position_value_text(tables, nullptr), "win 259");
    verify_tables(tables, 0);
    morris_tables_free(tables);

    uint64_t expected_hash = hash_directory(*state);
    assert_int_equal(remove(join_path(*state, "hands-0-0-men-2-1-white-bans-255.mtb")), 0);
    morris_tables_free(solve_game(game, nullptr, *state, nullptr));
    assert_true(hash_directory(*state) == expected_hash);
}

static void only_tiny_games_get_a_quick_solve(void **)
{
    static const char *const games[] = {"achi",   "mu-torere",    "misere-tic-tac-toe",
                                        "morris", "qubic",        "morabaraba",
                                        "teeko",  "connect-four", "shax"};
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        morris_rules *rules = load_rules(games[i], nullptr);
        morris_tables *tables = nullptr;
        assert_ok(mrs_solve_if_quick(rules, &tables));
        assert_int_equal(tables != nullptr, i < 3);
        morris_tables_free(tables);
        morris_rules_free(rules);
    }
}

static void null_arguments_are_refused(void **)
{
    morris_rules *rules = load_rules("achi", nullptr);
    morris_tables *tables = nullptr;
    morris_estimate without_size = {};
    assert_int_equal(morris_solve(nullptr, nullptr, nullptr, &tables, nullptr), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_solve(rules, nullptr, nullptr, nullptr, nullptr), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_solve(rules, nullptr, &(morris_solve_options){}, &tables, nullptr),
                     MORRIS_E_ARGUMENT);
    assert_int_equal(morris_solve_estimate(rules, nullptr, nullptr, nullptr), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_solve_estimate(rules, nullptr, &without_size, nullptr),
                     MORRIS_E_ARGUMENT);
    assert_int_equal(morris_tables_verify(nullptr, nullptr, nullptr, nullptr), MORRIS_E_ARGUMENT);
    morris_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(morris_is_27_billion_positions_within_12_gb),
        directory_test(games_that_cannot_fit_are_refused_before_any_work),
        directory_test(minimum_memory_gives_the_same_bytes),
        directory_test(distances_can_exceed_a_byte),
        cmocka_unit_test(only_tiny_games_get_a_quick_solve),
        cmocka_unit_test(null_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
