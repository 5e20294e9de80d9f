/* The rules of Achi, one test for each. */
#include "game/asserts.h"

static void either_player_may_start_with_four_men_each(void **)
{
    morris_rules *rules = load_rules("achi", nullptr);
    morris_game *game = nullptr;
    assert_ok(morris_game_new(rules, MORRIS_BLACK, &game));
    morris_rules_free(rules);
    assert_string_equal(get_position_text(game), "......... b 4 4");
    play(game, "b2");
    assert_string_equal(get_position_text(game), "....B.... w 4 3");
    morris_game_free(game);
}

static void a_row_column_or_diagonal_wins_at_once_while_placing(void **)
{
    static const char *const games[] = {"a3 a1 b3 b1 c3", "b3 a1 b2 c1 b1", "a1 b1 b2 c1 c3"};
    for (size_t i = 0; i < 3; i++) {
        morris_game *game = make_game("achi", nullptr, nullptr, games[i]);
        assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_LINE);
        assert_int_equal(morris_game_men(game, MORRIS_BLACK), 2);
        morris_game_free(game);
    }
}

static void men_move_from_the_fifth_turn_and_a_line_made_so_wins(void **)
{
    morris_game *game = make_game("achi", nullptr, nullptr, "a3 c3 b3 a2 c2 b1");
    assert_refused(game, "b3-b2", MORRIS_REFUSAL_MUST_PLACE, nullptr);
    play(game, "c1 a1");
    assert_turns(game, "", "a3-b2 b3-b2 c2-b2 c1-b2");
    play(game, "b3-b2");
    assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_LINE);
    morris_game_free(game);
}

static void only_the_two_drawn_diagonals_are_edges(void **)
{
    morris_game *game = make_game("achi", nullptr, "WWB.BWWBB w 0 0", nullptr);
    assert_turns(game, "", "a3-a2 a1-a2");
    assert_refused(game, "b3-a2", MORRIS_REFUSAL_NOT_ADJACENT, "a2");
    morris_game_free(game);
}

static void a_blocked_player_passes(void **)
{
    morris_game *game = make_game("achi", nullptr, ".BWBBWWWB w 0 0", nullptr);
    assert_turns(game, "", "pass");
    play(game, "pass");
    assert_string_equal(get_position_text(game), ".BWBBWWWB b 0 0");
    assert_refused(game, "pass", MORRIS_REFUSAL_PASS_FORBIDDEN, nullptr);
    morris_game_free(game);
}

static void a_set_up_line_ends_the_game_only_for_the_side_that_moved(void **)
{
    morris_game *game = make_game("achi", nullptr, "WWWBB.... b 1 2", nullptr);
    assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_LINE);
    assert_int_equal(morris_game_set_position(game, "WWWBB.... w 1 2", nullptr), MORRIS_E_NOTATION);
    assert_string_equal(get_position_text(game), "WWWBB.... b 1 2");
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_player_may_start_with_four_men_each),
        cmocka_unit_test(a_row_column_or_diagonal_wins_at_once_while_placing),
        cmocka_unit_test(men_move_from_the_fifth_turn_and_a_line_made_so_wins),
        cmocka_unit_test(only_the_two_drawn_diagonals_are_edges),
        cmocka_unit_test(a_blocked_player_passes),
        cmocka_unit_test(a_set_up_line_ends_the_game_only_for_the_side_that_moved),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
