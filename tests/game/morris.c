/* The rules of Nine Men's Morris, one test for each. */
#include "game/asserts.h"

static morris_game *make_game_after(const char *turns)
{
    return make_game("nine-mens-morris", nullptr, nullptr, turns);
}

static morris_game *make_game_at(const char *position)
{
    return make_game("nine-mens-morris", nullptr, position, nullptr);
}

static void the_board_starts_empty_with_nine_men_in_each_hand(void **)
{
    morris_game *game = make_game_after(nullptr);
    assert_string_equal(get_position_text(game), "........................ w 9 9");
    assert_turns(game, "",
                 "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1");
    assert_int_equal(morris_game_phase(game, MORRIS_BLACK), MORRIS_PHASE_PLACING);
    morris_game_free(game);
}

static void players_take_turns_to_place_on_empty_points(void **)
{
    morris_game *game = make_game_after("a7 d6");
    assert_string_equal(get_position_text(game), "W...B................... w 8 8");
    assert_int_equal(morris_game_owner(game, 0), MORRIS_WHITE);
    assert_int_equal(morris_game_owner(game, 4), MORRIS_BLACK);
    assert_int_equal(morris_game_owner(game, 1), MORRIS_SIDE_NONE);
    uint64_t black_men = 0;
    assert_int_equal(morris_game_get_bitboard(game, MORRIS_BLACK, &black_men, 1), 1);
    assert_int_equal(black_men, 1 << 4);
    assert_refused(game, "d6", MORRIS_REFUSAL_OCCUPIED, "d6");
    assert_refused(game, "pass", MORRIS_REFUSAL_PASS_FORBIDDEN, nullptr);
    morris_game_free(game);
}

static void no_man_moves_while_its_side_has_men_in_hand(void **)
{
    morris_game *game = make_game_after("a7 d7");
    assert_refused(game, "a7-g1", MORRIS_REFUSAL_MUST_PLACE, nullptr);
    assert_refused(game, "a7-a4", MORRIS_REFUSAL_MUST_PLACE, nullptr);
    morris_game_free(game);
}

static void three_men_with_more_in_hand_do_not_fly(void **)
{
    morris_game *game = make_game_after("a7 b6 d7 d6 a1 f2");
    assert_int_equal(morris_game_legal_steps(game, nullptr, 0), 18);
    assert_steps(game, "a7", "");
    morris_game_free(game);
}

static void with_an_empty_hand_a_man_slides_to_an_empty_neighbor(void **)
{
    morris_game *game = make_game_at("WB..W.....W..W.....BB.B. w 0 0");
    assert_int_equal(morris_game_phase(game, MORRIS_WHITE), MORRIS_PHASE_MOVING);
    assert_turns(game, "a7", "a7-a4");
    assert_turns(game, "d6", "d6-b6 d6-f6 d6-d5");
    assert_refused(game, "g7", MORRIS_REFUSAL_EMPTY_HAND, nullptr);
    assert_refused(game, "a7-b6", MORRIS_REFUSAL_NOT_ADJACENT, "b6");
    assert_refused(game, "a7-d7", MORRIS_REFUSAL_OCCUPIED, "d7");
    assert_refused(game, "d7-g7", MORRIS_REFUSAL_NOT_OWN_MAN, "d7");
    play(game, "a7-a4");
    assert_refused(game, "a7-a4", MORRIS_REFUSAL_NOT_OWN_MAN, "a7");
    morris_game_free(game);
}

static void a_mill_must_remove_an_enemy_man(void **)
{
    morris_game *game = make_game_after("a7 b6 d7 d6");
    assert_turns(game, "g7", "g7xb6 g7xd6");
    assert_refused(game, "g7", MORRIS_REFUSAL_MUST_REMOVE, nullptr);
    assert_refused(game, "g7xa7", MORRIS_REFUSAL_NOT_ENEMY_MAN, "a7");
    assert_refused(game, "g7xb6xd6", MORRIS_REFUSAL_NO_REMOVAL, "d6");
    assert_refused(game, "g1xb6", MORRIS_REFUSAL_NO_REMOVAL, "b6");
    assert_ok(morris_game_play_step(game, parse_turn(game, "g7")));
    assert_int_equal(morris_game_side(game), MORRIS_WHITE);
    assert_int_equal(morris_game_removals_owed(game), 1);
    assert_refused(game, "g1", MORRIS_REFUSAL_MUST_REMOVE, nullptr);
    play(game, "xb6");
    assert_string_equal(get_position_text(game), "WWW.B................... b 6 7");
    morris_game_free(game);
}

static void the_last_placing_can_close_a_mill(void **)
{
    morris_game *game = make_game_after("d5 c3 f2 b6 a4 f4 c5 d3 b4 d7 a1 b2 g1 d2 g4 g7 c4");
    assert_int_equal(morris_game_removals_owed(game), 1);
    assert_int_equal(morris_game_side(game), MORRIS_WHITE);
    play(game, "xd7");
    assert_int_equal(morris_game_hand(game, MORRIS_BLACK), 1);
    assert_int_equal(morris_game_phase(game, MORRIS_BLACK), MORRIS_PHASE_PLACING);
    assert_int_equal(morris_game_phase(game, MORRIS_WHITE), MORRIS_PHASE_MOVING);
    morris_game_free(game);
}

static void a_man_in_a_mill_is_safe(void **)
{
    morris_game *game = make_game_after("a7 b6 d7 d6 a1 f6xa1 a1 c3 g7");
    assert_steps(game, "", "xc3");
    assert_refused(game, "xd6", MORRIS_REFUSAL_PROTECTED, "d6");
    char why[64];
    morris_refusal_text(morris_game_rules(game), MORRIS_REFUSAL_PROTECTED, 4, why, sizeof why);
    assert_string_equal(why, "d6 is in a mill");
    morris_game_free(game);
}

static void a_man_in_a_mill_is_removable_if_all_are_in_mills(void **)
{
    morris_game *game = make_game_after("a7 b6 d7 d6 a1 f6xa1 g7");
    assert_steps(game, "", "xb6 xd6 xf6");
    size_t line = 0;
    morris_point points[3];
    assert_int_equal(morris_game_complete_lines(game, MORRIS_BLACK, &line, 1), 1);
    assert_int_equal(morris_rules_line(morris_game_rules(game), line, points, 3), 3);
    assert_memory_equal(points, ((morris_point[]){3, 4, 5}), sizeof points);
    morris_game_free(game);
}

static void two_mills_at_once_remove_one_man(void **)
{
    morris_game *game = make_game_after("d7 b6 g7 f6 a4 c5 a1 e3 a7");
    assert_int_equal(morris_game_complete_lines(game, MORRIS_WHITE, nullptr, 0), 2);
    assert_int_equal(morris_game_removals_owed(game), 1);
    morris_game_free(game);
}

static void a_standing_mill_removes_nothing_until_it_is_closed_again(void **)
{
    morris_game *game = make_game_at("WWW.......W........BB.BB w 0 0");
    assert_turns(game, "b4-b6", "b4-b6");
    play(game, "d7-d6 f2-f4");
    assert_turns(game, "d6-d7", "d6-d7xf4 d6-d7xd2 d6-d7xd1 d6-d7xg1");
    morris_game_free(game);
}

static void a_man_sliding_along_a_line_does_not_count_twice(void **)
{
    morris_game *game = make_game_at("WW........W..W.....BB.BB w 0 0");
    assert_turns(game, "d7-g7", "d7-g7");
    morris_game_free(game);
}

static void only_the_player_with_three_men_flies(void **)
{
    morris_game *game = make_game_at("W...W.....W........BB.BB w 0 0");
    assert_int_equal(morris_game_phase(game, MORRIS_WHITE), MORRIS_PHASE_FLYING);
    assert_int_equal(morris_game_legal_steps(game, nullptr, 0), 3 * 17);
    play(game, "a7-e3");
    assert_refused(game, "g1-a7", MORRIS_REFUSAL_NOT_ADJACENT, "a7");
    morris_game_free(game);
}

static void a_player_with_two_men_has_lost(void **)
{
    morris_game *game = make_game_at("WW........W........BB.B. w 0 0");
    play(game, "b4-g7xd1");
    assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_TOO_FEW_MEN);
    assert_refused(game, "d2-d1", MORRIS_REFUSAL_GAME_OVER, nullptr);
    char text[64];
    morris_game_outcome_text(game, text, sizeof text);
    assert_string_equal(text, "White wins: Black has fewer than 3 men");
    assert_ok(morris_game_set_position(game, "WWW................BB... w 0 0", nullptr));
    assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_TOO_FEW_MEN);
    morris_game_free(game);
}

static void a_player_who_cannot_move_has_lost(void **)
{
    static const char turns[] = "a1 a7 a4 b2 b4 c4 b6 d3 c5 d7 d1 e5 d2 f2 d5 f6 d6 g1";
    morris_game *game = make_game_after(turns);
    assert_ended(game, MORRIS_OUTCOME_BLACK_WINS, MORRIS_ENDING_BLOCKED);
    morris_game_free(game);

    game = make_game("nine-mens-morris", "blocked=pass", nullptr, turns);
    assert_turns(game, "", "pass");
    play(game, "pass");
    assert_int_equal(morris_game_side(game), MORRIS_BLACK);
    morris_game_free(game);

    game = make_game("nine-mens-morris", "blocked=draw", nullptr, turns);
    assert_ended(game, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_BLOCKED);
    morris_game_free(game);
}

static void the_third_occurrence_of_a_position_is_a_draw(void **)
{
    morris_game *game = make_game_at("W...W.....W..W.....BB.BB w 0 0");
    play(game, "a7-a4 g1-g4 a4-a7 g4-g1 a7-a4 g1-g4 a4-a7");
    assert_int_equal(morris_game_occurrences(game), 2);
    assert_not_over(game);
    play(game, "g4-g1");
    assert_ended(game, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_REPETITION);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_board_starts_empty_with_nine_men_in_each_hand),
        cmocka_unit_test(players_take_turns_to_place_on_empty_points),
        cmocka_unit_test(no_man_moves_while_its_side_has_men_in_hand),
        cmocka_unit_test(three_men_with_more_in_hand_do_not_fly),
        cmocka_unit_test(with_an_empty_hand_a_man_slides_to_an_empty_neighbor),
        cmocka_unit_test(a_mill_must_remove_an_enemy_man),
        cmocka_unit_test(the_last_placing_can_close_a_mill),
        cmocka_unit_test(a_man_in_a_mill_is_safe),
        cmocka_unit_test(a_man_in_a_mill_is_removable_if_all_are_in_mills),
        cmocka_unit_test(two_mills_at_once_remove_one_man),
        cmocka_unit_test(a_standing_mill_removes_nothing_until_it_is_closed_again),
        cmocka_unit_test(a_man_sliding_along_a_line_does_not_count_twice),
        cmocka_unit_test(only_the_player_with_three_men_flies),
        cmocka_unit_test(a_player_with_two_men_has_lost),
        cmocka_unit_test(a_player_who_cannot_move_has_lost),
        cmocka_unit_test(the_third_occurrence_of_a_position_is_a_draw),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
