/* What each option and ban does, in the cases that are easy to get wrong. */
#include "game/asserts.h"

#include <stdio.h>
#include <string.h>

static void per_line_removes_a_man_for_each_mill_in_either_order(void **)
{
    morris_game *game =
        make_game("morris", "removals=per_line", nullptr, "d7 b6 g7 f6 a4 c5 a1 e3");
    assert_turns(game, "a7", "a7xb6xf6 a7xb6xc5 a7xb6xe3 a7xf6xc5 a7xf6xe3 a7xc5xe3");
    assert_refused(game, "a7xb6", MORRIS_REFUSAL_MUST_REMOVE, nullptr);
    morris_turn reversed = parse_turn(game, "a7xe3xb6");
    assert_string_equal(get_turn_text(game, morris_game_normalize_turn(game, reversed)),
                        "a7xb6xe3");
    assert_ok(morris_game_play_turn(game, reversed));
    assert_string_equal(get_turn_text(game, morris_game_last_turn(game)), "a7xb6xe3");
    morris_game_free(game);
}

static void protection_is_reevaluated_so_the_canonical_order_need_not_be_sorted(void **)
{
    morris_game *game =
        make_game("morris", "removals=per_line", ".WWBBB...W.......B...W.. w 2 2", nullptr);
    assert_turns(game, "a7", "a7xe3xb6 a7xe3xd6 a7xe3xf6");
    assert_refused(game, "a7xb6xe3", MORRIS_REFUSAL_PROTECTED, "b6");
    morris_game_free(game);
}

static void every_removal_is_made_even_if_the_first_decides(void **)
{
    morris_game *game =
        make_game("morris", "removals=per_line", ".WWB.B...W.......B...W.. w 1 0", "a7 xb6");
    assert_not_over(game);
    assert_turns(game, "", "xf6 xe3");
    play(game, "xe3");
    assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_TOO_FEW_MEN);
    morris_game_free(game);
}

static void a_removal_with_no_eligible_man_lapses(void **)
{
    morris_game *game = make_game("morris", "protect=always", nullptr, "a7 b6 d7 d6 a1 f6xa1 g7");
    assert_string_equal(get_position_text(game), "WWWBBB.................. b 5 6");
    morris_game_free(game);
}

static void no_return_lasts_one_turn_and_survives_as_text(void **)
{
    morris_game *game =
        make_game("morris", "no_return=true", "WWWW.W............BBB.BB w 0 0", "d7-d6xg1");
    assert_string_equal(get_position_text(game),
                        "W.WWWW............BBB.B. b 0 0 white_return=d6-d7");
    morris_game *restored = make_game("morris", "no_return=true", get_position_text(game), "d1-g1");
    assert_refused(restored, "d6-d7xg1", MORRIS_REFUSAL_NO_RETURN, "d7");
    assert_steps(restored, "d6", "d6-d5");
    play(restored, "a7-a4 g1-d1 a4-a7 d1-g1 d6-d7xg1");
    morris_game_free(restored);
    morris_game_free(game);
}

static void the_quiet_limit_counts_both_sides_and_a_removal_resets_it(void **)
{
    morris_game *game =
        make_game("morris", "quiet_limit=3", "WW........W...W....BB.BB w 0 0", "b4-b2 d2-d3");
    assert_string_equal(get_position_text(game), "WW............W.B.W.B.BB w 0 0 quiet=2");
    play(game, "g4-g7xd3");
    assert_not_over(game);
    assert_ok(morris_game_undo_turn(game));
    play(game, "b2-b4");
    assert_ended(game, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_QUIET_LIMIT);
    morris_game_free(game);
}

static void quiet_turns_count_only_at_few_men(void **)
{
    static const char overrides[] = "quiet_limit=2, quiet_limit_at=3";
    morris_game *game =
        make_game("morris", overrides, "W...W.....W..W.....BB.BB w 0 0", "a7-a4 g1-g4");
    assert_not_over(game);
    assert_ok(morris_game_set_position(game, "W...W.....W........BB.BB w 0 0", nullptr));
    play(game, "a7-a4 g1-g4");
    assert_ended(game, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_QUIET_LIMIT);
    morris_game_free(game);
}

static void a_full_board_draws_or_blocks(void **)
{
    static const char turns[] = "b2 a3 c3 a1 a2 c2 b3 b1 c1";
    morris_game *game = make_game("tic-tac-toe", nullptr, nullptr, turns);
    assert_ended(game, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_FULL_BOARD);
    morris_game_free(game);
    game = make_game("tic-tac-toe", "full_board=blocked", nullptr, turns);
    assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_BLOCKED);
    morris_game_free(game);
    game = make_game("tic-tac-toe", "full_board=blocked, blocked=pass", nullptr, turns);
    assert_ended(game, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_BOTH_BLOCKED);
    morris_game_free(game);
}

static void a_ban_on_the_first_plies_is_part_of_the_position(void **)
{
    static const char rules[] = "{points: [a, b, c], hand: 1, bans: [{to: b, first_plies: 2}]}";
    morris_game *game = make_game(rules, nullptr, nullptr, "a");
    assert_string_equal(get_position_text(game), "W.. b 0 1 ply=1");
    assert_refused(game, "b", MORRIS_REFUSAL_BANNED, "b");
    assert_ok(morris_game_set_position(game, "W.. b 0 1 ply=1", nullptr));
    assert_turns(game, "", "c");
    assert_ok(morris_game_set_position(game, "W.. b 0 1", nullptr));
    assert_turns(game, "", "b c");
    morris_game_free(game);
}

static void bans_past_the_first_64_count_too(void **)
{
    /* Of the 220 sets of three points, the 165 without `a` are banned. */
    char rules[8192] = "points: [a, b, c, d, e, f, g, h, i, j, k, l]\nhand: 3\nbans:\n";
    size_t length = strlen(rules);
    for (int i = 'b'; i <= 'l'; i++)
        for (int j = i + 1; j <= 'l'; j++)
            for (int k = j + 1; k <= 'l'; k++)
                length += (size_t)sprintf(rules + length, "- holding: [%c, %c, %c]\n", i, j, k);
    morris_game *game = make_game(rules, nullptr, nullptr, nullptr);
    uint64_t leaves = 0;
    assert_ok(morris_game_perft(game, 5, nullptr, &leaves));
    assert_int_equal(leaves, 3 * 11 * 10 * 9 * 8); /* One of White's three turns takes `a`. */
    play(game, "l b k c");
    assert_turns(game, "", "a");
    assert_refused(game, "j", MORRIS_REFUSAL_BANNED, "j");
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(per_line_removes_a_man_for_each_mill_in_either_order),
        cmocka_unit_test(protection_is_reevaluated_so_the_canonical_order_need_not_be_sorted),
        cmocka_unit_test(every_removal_is_made_even_if_the_first_decides),
        cmocka_unit_test(a_removal_with_no_eligible_man_lapses),
        cmocka_unit_test(no_return_lasts_one_turn_and_survives_as_text),
        cmocka_unit_test(the_quiet_limit_counts_both_sides_and_a_removal_resets_it),
        cmocka_unit_test(quiet_turns_count_only_at_few_men),
        cmocka_unit_test(a_full_board_draws_or_blocks),
        cmocka_unit_test(a_ban_on_the_first_plies_is_part_of_the_position),
        cmocka_unit_test(bans_past_the_first_64_count_too),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
