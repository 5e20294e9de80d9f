/* Each extended rule in the cases that are easy to get wrong, with its refusals and position text.
 * The expected results are worked out from docs/definitions.md. */
#include "game/asserts.h"

static void assert_outcome_text(const morris_game *game, const char *expected)
{
    char text[128];
    morris_game_outcome_text(game, text, sizeof text);
    assert_string_equal(text, expected);
}

static void gravity_allows_the_lowest_empty_point_of_each_column(void **)
{
    morris_game *game = make_game("connect-four", nullptr, nullptr, "d1 d2");
    assert_turns(game, "", "d3 a1 b1 c1 e1 f1 g1");
    assert_refused(game, "d4", MORRIS_REFUSAL_GRAVITY, "d4");
    morris_game_free(game);
}

static void gravity_columns_may_be_irregular_and_leave_points_out(void **)
{
    morris_game *game =
        make_game("{points: [a, b, c, d, e, f], gravity: [[c, a, b], [d, e]], hand: 3}", nullptr,
                  nullptr, nullptr);
    assert_turns(game, "", "c d f");
    play(game, "c");
    assert_turns(game, "", "a d f");
    assert_refused(game, "b", MORRIS_REFUSAL_GRAVITY, "b");
    morris_game_free(game);
}

static void a_losing_line_loses_unless_the_move_also_wins(void **)
{
    static const char rules[] = "{points: [a, b, c, d, e, f, g], hand: 4, lines: [[a, b, c, d]], "
                                "losing_lines: [[a, b, c]]}";
    morris_game *game = make_game(rules, nullptr, nullptr, "a e b f c");
    assert_ended(game, MORRIS_OUTCOME_BLACK_WINS, MORRIS_ENDING_LOSING_LINE);
    assert_outcome_text(game, "Black wins: White has completed a losing line");
    assert_ok(morris_game_set_position(game, "WWW.BB. b 1 2", nullptr));
    assert_ended(game, MORRIS_OUTCOME_BLACK_WINS, MORRIS_ENDING_LOSING_LINE);
    assert_ok(morris_game_set_position(game, "WW.WBBB w 1 1", nullptr));
    play(game, "c");
    assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_LINE);
    assert_round_trips(game);
    morris_game_free(game);
}

static void an_ignored_overline_neither_wins_nor_invalidates_a_position(void **)
{
    static const char rules[] = "{points: [a, b, c, d, e, f, g, h], hand: 4, overlines: ignore, "
                                "lines: [[a, b, c], [b, c, d]]}";
    morris_game *game = make_game(rules, nullptr, nullptr, "a e b f d g c");
    assert_not_over(game);
    assert_ok(morris_game_set_position(game, "WWWW.B.. w 0 3", nullptr));
    assert_ended(game, MORRIS_OUTCOME_BLACK_WINS, MORRIS_ENDING_BLOCKED);
    assert_ok(morris_game_set_position(game, "WWW..B.. b 1 3", nullptr));
    assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_LINE);
    morris_game_free(game);
}

static void a_line_of_used_points_earns_nothing(void **)
{
    morris_game *game =
        make_game("one-time-mill", nullptr, "WW............W.WBB.BBB. w 0 0", "g4-g7xf2");
    assert_string_equal(get_position_text(game),
                        "WWW.............WBB..BB. b 0 0 used=WWW.....................");
    play(game, "a1-a4 g7-g4 a4-a1");
    assert_turns(game, "g4-g7", "g4-g7");
    morris_game_free(game);
}

static void a_placed_line_takes_from_the_hand_and_then_from_the_board(void **)
{
    morris_game *game = make_game("morris", "placed_lines=hand, removals=per_line",
                                  ".WWBBB...W.......B...W.. w 2 1", "a7");
    assert_string_equal(get_position_text(game), "WWWBBB...W.......B...W.. w 1 0 owed=1");
    morris_game_free(game);
}

static void a_mark_blocks_its_point_until_the_turn_that_ends_placing(void **)
{
    morris_game *game =
        make_game("cheng-san-qi", nullptr, "WW.BB..........B.B...B.. w 2 1", "g7xb6");
    assert_string_equal(get_position_text(game), "WWWXB..........B.B...B.. b 1 1");
    assert_true(morris_game_has_mark(game, 3));
    assert_false(morris_game_has_mark(game, 4));
    assert_int_equal(morris_game_owner(game, 3), MORRIS_SIDE_NONE);
    uint64_t empty_points = 0;
    assert_int_equal(morris_game_get_bitboard(game, MORRIS_SIDE_NONE, &empty_points, 1), 1);
    assert_int_equal(empty_points, 0xdd7fe0);
    assert_refused(game, "b6", MORRIS_REFUSAL_MARKED, "b6");

    assert_ok(morris_game_set_position(game, "WWWXB.........WB.B...B.. w 1 0", nullptr));
    play(game, "g1");
    assert_string_equal(get_position_text(game),
                        "WWWXB.........WB.B...B.W w 0 0 owed=1 last_placing=1");
    assert_round_trips(game);
    play(game, "xd6");
    assert_string_equal(get_position_text(game), "WWW...........WB.B...B.W b 0 0");
    morris_game_free(game);
}

static void a_capture_is_compulsory_in_any_order(void **)
{
    morris_game *game = make_game("mul-mulan", nullptr, "WW......B....W...B.BB.BB w 0 0", nullptr);
    assert_turns(game, "f4-e4", "f4-e4xe5xe3");
    assert_refused(game, "f4-e4xe3", MORRIS_REFUSAL_MUST_REMOVE, nullptr);
    assert_refused(game, "f4-e4xd2", MORRIS_REFUSAL_NOT_CAPTURED, "d2");
    assert_int_equal(morris_game_normalize_turn(game, parse_turn(game, "f4-e4xe3xe5")),
                     parse_turn(game, "f4-e4xe5xe3"));
    play(game, "f4-e4");
    assert_string_equal(get_position_text(game),
                        "WW......B...W....B.BB.BB w 0 0 owed=2 captured=e5,e3");
    assert_round_trips(game);
    play(game, "xe3");
    assert_steps(game, "", "xe5");
    morris_game_free(game);
}

static void a_ban_sees_the_point_that_the_move_vacates(void **)
{
    static const char rules[] = "{points: [a, b, c, d], edges: [[a, b, c, d]], "
                                "start: {white: [a, c], black: [d]}, "
                                "bans: [{to: b, empty: [a], opponent: [d], side: white}]}";
    morris_game *game = make_game(rules, nullptr, nullptr, nullptr);
    assert_turns(game, "", "c-b");
    assert_refused(game, "a-b", MORRIS_REFUSAL_BANNED, "b");
    assert_ok(morris_game_set_position(game, "B..W b 0 0", nullptr));
    assert_turns(game, "", "a-b");
    morris_game_free(game);
}

static void the_last_placer_moves_first_after_a_forced_pass(void **)
{
    morris_game *game =
        make_game("morris", "first_mover=last_placer", "W...W.....W..W.....BB.B. b 0 1", "c3");
    assert_string_equal(get_position_text(game), "W...W.....W..W.B...BB.B. w 0 0 pass=1");
    assert_turns(game, "", "pass");
    assert_refused(game, "a7-d7", MORRIS_REFUSAL_MUST_PASS, nullptr);
    assert_round_trips(game);
    play(game, "pass d1-g1");
    morris_game_free(game);
}

static void a_tally_without_lines_removes_own_men(void **)
{
    morris_game *game = make_game("el-filja", nullptr, "W...W.....W..W.....BB.B. b 0 1", "c3");
    assert_string_equal(get_position_text(game),
                        "W...W.....W..W.B...BB.B. w 0 0 white_removes=own black_removes=own");
    assert_turns(game, "", "xa7 xd6 xb4 xf4");
    assert_refused(game, "xc3", MORRIS_REFUSAL_MUST_REMOVE_OWN, "c3");
    play(game, "xa7 xc3");
    assert_string_equal(get_position_text(game), "....W.....W..W.....BB.B. w 0 0");
    morris_game_free(game);
}

static void removals_that_stand_apart_may_be_separate_turns(void **)
{
    morris_game *game = make_game("el-filja", nullptr, "WWW.W.....W..W.....BB.BB b 0 1", nullptr);
    assert_refused(game, "c3xd2", MORRIS_REFUSAL_NO_REMOVAL, "d2");
    assert_int_equal(morris_game_play(game, "c3xd2", nullptr), MORRIS_E_ILLEGAL);
    play(game, "c3");
    assert_int_equal(morris_game_removals_owed(game), 2);
    assert_false(morris_game_is_mid_turn(game));
    play(game, "xd2");
    assert_true(morris_game_is_mid_turn(game));
    assert_round_trips(game);

    morris_game_reset(game);
    play(game, "c3 xd2 xc3 xa7");
    assert_int_equal(morris_game_played_turns(game, nullptr, 0), 3);
    assert_ok(morris_game_undo_turn(game));
    assert_string_equal(get_turn_text(game, morris_game_last_turn(game)), "xc3xd2");
    morris_game_free(game);
}

static const char row_of_six[] =
    "{points: [a, b, c, d, e, f], edges: [[a, b, c, d, e, f]], "
    "lines: [[a, b], [e, f]], hand: 4, on_line: remove, lose_below: 1}";

static void a_full_board_removal_with_no_eligible_man_is_a_pass(void **)
{
    morris_game *game =
        make_game(row_of_six, "full_board=remove_one, protect=always", "WWWWBB w 0 0", nullptr);
    assert_turns(game, "", "pass");
    play(game, "pass");
    assert_turns(game, "", "xc xd");
    morris_game_free(game);

    game = make_game("{points: [a, b, c, d], lines: [[a, b], [c, d]], hand: 2, on_line: remove, "
                     "lose_below: 1, full_board: remove_each, protect: always}",
                     nullptr, "WWBB w 0 0", nullptr);
    assert_ended(game, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_FULL_BOARD);
    morris_game_free(game);
}

static void a_release_moves_a_neighbor_and_removes_nothing(void **)
{
    morris_game *game = make_game(row_of_six, "blocked=release", "..BWBB w 0 0", "pass");
    assert_string_equal(get_position_text(game), "..BWBB b 0 0 release=1");
    assert_round_trips(game);
    assert_ok(morris_game_set_position(game, "B.BWB. w 0 0", nullptr));
    play(game, "pass");
    assert_turns(game, "", "c-b e-f");
    assert_refused(game, "a-b", MORRIS_REFUSAL_MUST_RELEASE, nullptr);
    assert_refused(game, "c-bxd", MORRIS_REFUSAL_NO_REMOVAL, "d");
    morris_game_free(game);
}

static void marks_break_a_symmetry_of_the_men(void **)
{
    morris_game *game =
        make_game("cheng-san-qi", nullptr, "X....................... w 8 8", nullptr);
    morris_game *image =
        make_game("cheng-san-qi", nullptr, "..X..................... w 8 8", nullptr);
    assert_int_not_equal(morris_game_hash(game), morris_game_hash(image));
    assert_int_equal(morris_game_canonical_hash(game), morris_game_canonical_hash(image));
    morris_game_free(image);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gravity_allows_the_lowest_empty_point_of_each_column),
        cmocka_unit_test(gravity_columns_may_be_irregular_and_leave_points_out),
        cmocka_unit_test(a_losing_line_loses_unless_the_move_also_wins),
        cmocka_unit_test(an_ignored_overline_neither_wins_nor_invalidates_a_position),
        cmocka_unit_test(a_line_of_used_points_earns_nothing),
        cmocka_unit_test(a_placed_line_takes_from_the_hand_and_then_from_the_board),
        cmocka_unit_test(a_mark_blocks_its_point_until_the_turn_that_ends_placing),
        cmocka_unit_test(a_capture_is_compulsory_in_any_order),
        cmocka_unit_test(a_ban_sees_the_point_that_the_move_vacates),
        cmocka_unit_test(the_last_placer_moves_first_after_a_forced_pass),
        cmocka_unit_test(a_tally_without_lines_removes_own_men),
        cmocka_unit_test(removals_that_stand_apart_may_be_separate_turns),
        cmocka_unit_test(a_full_board_removal_with_no_eligible_man_is_a_pass),
        cmocka_unit_test(a_release_moves_a_neighbor_and_removes_nothing),
        cmocka_unit_test(marks_break_a_symmetry_of_the_men),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
