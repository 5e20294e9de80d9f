/* Tables of format 2: published values, resuming, and the limits of the graph solver. model.c
 * compares random games with the reference model. */
#include "solver/solve.h"
#include "solver/solver_helpers.h"
#include "tables/tables.h"

#include <stdio.h>
#include <string.h>

static const char marking_rules[] =
    "on_line=remove\nplaced_lines=mark\nreuse_lines=false\nfirst_mover=first_line";

static const char *format_connect_four(int column_count, int row_count)
{
    static char definition[128];
    snprintf(definition, sizeof definition,
             "grid: {columns: %d, rows: %d, line_length: 4, gravity: true}\nhand: %d", column_count,
             row_count, column_count * row_count / 2);
    return definition;
}

/* John Tromp's results. 5 by 4 takes seconds, so it runs only with $MORRIS_TEST_SCALE above 1. */
static void small_connect_four_boards_are_draws(void **)
{
    static const int sizes[][2] = {{4, 3}, {4, 4}, {5, 4}};
    for (int i = 0; i < (get_test_scale() > 1 ? 3 : 2); i++) {
        morris_tables *tables =
            solve_game(format_connect_four(sizes[i][0], sizes[i][1]), nullptr, nullptr, nullptr);
        assert_string_equal(get_position_value_text(tables, nullptr), "draw");
        assert_true(verify_tables(tables, 1000) > 1000);
        morris_tables_free(tables);
    }
}

static void misere_tic_tac_toe_is_drawn_only_from_the_center(void **state)
{
    morris_tables *tables =
        reopen_tables(solve_game("misere-tic-tac-toe", nullptr, *state, nullptr), *state);
    assert_int_equal(tables->manifest.version, 2);
    assert_string_equal(get_position_value_text(tables, nullptr), "draw");
    assert_string_equal(get_position_value_text(tables, "....W.... b 4 5"), "draw");
    assert_memory_equal(get_position_value_text(tables, "W........ b 4 5"), "win", 3);
    assert_memory_equal(get_position_value_text(tables, ".W....... b 4 5"), "win", 3);
    assert_string_equal(get_position_value_text(tables, "WWWBB.... b 2 3"), "win 0");
    assert_string_equal(get_position_value_text(tables, "WW.BBWWBB w 1 1"), "loss 1");
    morris_tables_free(tables);
}

/* No sector has these hands. The last empty point completes a line of
 * White and none of Black, and a side with an empty hand is blocked and loses. */
static void a_position_outside_the_sectors_is_solved_on_demand(void **)
{
    morris_tables *tables = solve_game("misere-tic-tac-toe", nullptr, nullptr, nullptr);
    assert_string_equal(get_position_value_text(tables, "WW.BBWWBB w 1 0"), "loss 1");
    assert_string_equal(get_position_value_text(tables, "WW.BBWWBB b 0 1"), "draw");
    assert_string_equal(get_position_value_text(tables, "......... w 1 0"), "win 1");
    morris_tables_free(tables);
}

static bool cancel_solve(void *, uint64_t, uint64_t)
{
    return false;
}

static void extending_and_resuming_give_the_same_bytes(void **state)
{
    morris_rules *rules = load_rules("achi", marking_rules);
    assert_ok(morris_solve(rules, *state, nullptr, nullptr, nullptr));
    uint64_t expected = hash_directory(*state);
    assert_int_equal(remove(join_path(*state, "states.mtb")), 0);
    assert_ok(morris_solve(rules, *state, nullptr, nullptr, nullptr));
    assert_true(hash_directory(*state) == expected);

    empty_directory(*state);
    assert_ok(morris_solve(rules, *state, SOLVE_OPTIONS(.max_men = 7), nullptr, nullptr));
    assert_int_equal(
        morris_solve(rules, *state, SOLVE_OPTIONS(.progress = cancel_solve), nullptr, nullptr),
        MORRIS_E_CANCELLED);
    assert_ok(morris_solve(rules, *state, nullptr, nullptr, nullptr));
    assert_ok(morris_solve(rules, *state, SOLVE_OPTIONS(.max_men = 6), nullptr, nullptr));
    assert_true(hash_directory(*state) == expected);
    morris_rules_free(rules);
}

/* Without the state file, probes solve those positions on demand. */
static void the_state_file_is_verified_but_not_required(void **state)
{
    static const char position[] = "W.X.B.WB. w 1 1";
    morris_tables *tables = reopen_tables(
        solve_game("achi", "on_line=remove\nplaced_lines=mark\nlose_below=2", *state, nullptr),
        *state);
    uint64_t checked_count = verify_tables(tables, 0);
    char expected[32];
    strcpy(expected, get_position_value_text(tables, position));
    assert_string_not_equal(expected, "unknown");
    assert_int_equal(remove(join_path(*state, "states.mtb")), 0);
    tables = reopen_tables(tables, *state);
    assert_string_equal(get_position_value_text(tables, position), expected);
    assert_true(verify_tables(tables, 0) < checked_count);
    morris_tables_free(tables);
}

/* The limit admits the indexed positions and the lower bound on states, but not all the states. */
static void too_many_states_are_refused_by_rule(void **)
{
    morris_rules *rules = load_rules("achi", "on_line=remove\nreuse_lines=false\nlose_below=2");
    morris_error *error = nullptr;
    mrs_solve_thresholds thresholds = {.max_graph_positions = 60000};
    morris_status status = mrs_solve(rules, nullptr, nullptr, thresholds, nullptr, &error);
    assert_non_null(strstr(morris_error_message(error), "and it has more"));
    assert_failed(status, &error, MORRIS_E_UNSUPPORTED, "\"reuse_lines: false\"");
    morris_rules_free(rules);
}

/* White shuttles between a and b while the ban lasts, as in limits.c. The `side` condition changes
 * nothing but the format, whose 8-bit codes end at distance 126. */
static void distances_can_exceed_narrow_codes(void **state)
{
    const char *game = "points: [a, b, c, d, e, f]\n"
                       "edges: [[a, b, c], [e, f]]\n"
                       "own_lines: {white: [[c, d]]}\n"
                       "start: {white: [a, d], black: [e]}\n"
                       "bans: [{to: c, first_plies: 127, side: white}]\n";
    morris_tables *tables = reopen_tables(solve_game(game, nullptr, *state, nullptr), *state);
    assert_string_equal(get_position_value_text(tables, nullptr), "win 131");
    verify_tables(tables, 0);
    morris_tables_free(tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_connect_four_boards_are_draws),
        directory_test(misere_tic_tac_toe_is_drawn_only_from_the_center),
        cmocka_unit_test(a_position_outside_the_sectors_is_solved_on_demand),
        directory_test(extending_and_resuming_give_the_same_bytes),
        directory_test(the_state_file_is_verified_but_not_required),
        cmocka_unit_test(too_many_states_are_refused_by_rule),
        directory_test(distances_can_exceed_narrow_codes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
