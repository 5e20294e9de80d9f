/* Undo, copies, and queries about the history of a game. */
#include "game/asserts.h"

static const char repetition_cycle[] = "a7-a4 g1-g4 a4-a7 g4-g1";
static const char endgame[] = "W...W.....W..W.....BB.BB w 0 0";

static void undo_goes_back_a_step_or_a_turn(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "a7 b6 d7 d6");
    uint64_t hash = morris_game_hash(game);
    play(game, "g7xb6");
    assert_int_equal(morris_game_played_turns(game, nullptr, 0), 5);
    assert_ok(morris_game_undo_step(game));
    assert_string_equal(get_position_text(game), "WWWBB................... w 6 7 owed=1");
    assert_int_equal(morris_game_played_turns(game, nullptr, 0), 4);
    assert_string_equal(get_turn_text(game, morris_game_last_turn(game)), "g7");
    play(game, "xd6");
    assert_ok(morris_game_undo_turn(game));
    assert_string_equal(get_position_text(game), "WW.BB................... w 7 7");
    assert_int_equal(morris_game_hash(game), hash);
    morris_game_free(game);
}

static void every_game_can_be_undone_from_its_ending_to_the_start(void **)
{
    for (size_t i = 0; i < morris_shipped_count(); i++) {
        morris_game *game = make_game(morris_shipped_name(i), "quiet_limit=50", nullptr, nullptr);
        static char texts[4096][256];
        size_t count = 0;
        for (uint64_t seed = i; !morris_game_outcome(game); count++) {
            assert_true(count < 4096);
            morris_game_position(game, texts[count], sizeof *texts);
            assert_ok(morris_game_play_turn(game, morris_game_random_turn(game, &seed)));
        }
        while (count--) {
            assert_ok(morris_game_undo_turn(game));
            assert_string_equal(get_position_text(game), texts[count]);
            assert_not_over(game);
        }
        assert_int_equal(morris_game_undo_turn(game), MORRIS_E_ILLEGAL);
        morris_game_free(game);
    }
}

static void copies_keep_repetitions_and_are_independent(void **)
{
    morris_game *game = make_game("morris", nullptr, endgame, repetition_cycle);
    morris_game *copy = nullptr;
    morris_game *assigned = make_game("achi", nullptr, nullptr, "b2");
    assert_ok(morris_game_copy(game, &copy));
    assert_ok(morris_game_assign(assigned, game));
    morris_game_free(game);
    play(copy, repetition_cycle);
    assert_ended(copy, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_REPETITION);
    assert_not_over(assigned);
    play(assigned, repetition_cycle);
    assert_ended(assigned, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_REPETITION);
    morris_game_reset(assigned);
    assert_int_equal(morris_game_occurrences(assigned), 1);
    morris_game_free(assigned);
    morris_game_free(copy);
}

static void assigning_other_rules_leaves_none_of_the_old_state(void **)
{
    morris_game *game = make_game("cheng-san-qi", nullptr, nullptr, "a7 b6 d7 d6 g7xb6 a1 d1");
    morris_game *source = make_game("morris", nullptr, nullptr, nullptr);
    assert_ok(morris_game_assign(game, source));
    play(game, "a7 b6 d7 d6 g7xb6 a1 d1");
    assert_string_equal(get_position_text(game), "WWW.B................BW. b 5 6");
    morris_game_free(source);
    morris_game_free(game);
}

static void a_pending_removal_survives_a_copy_and_position_text(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "a7 b6 d7 d6 g7");
    morris_game *copies[2] = {make_game("morris", nullptr, get_position_text(game), nullptr)};
    assert_ok(morris_game_copy(game, &copies[1]));
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(morris_game_hash(copies[i]), morris_game_hash(game));
        assert_turns(copies[i], "", "xb6 xd6");
        morris_game_free(copies[i]);
    }
    morris_game_free(game);
}

static void a_hundred_thousand_quiet_turns_are_counted(void **)
{
    morris_game *game = make_game("morris", "repetition=0", endgame, nullptr);
    for (int i = 0; i < 25000; i++)
        play(game, repetition_cycle);
    assert_not_over(game);
    assert_int_equal(morris_game_played_turns(game, nullptr, 0), 100000);
    assert_int_equal(morris_game_occurrences(game), 25001);
    morris_game_free(game);
}

static void resigning_and_agreeing_end_the_game_until_undone(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "d6");
    assert_ok(morris_game_resign(game, MORRIS_WHITE));
    assert_ended(game, MORRIS_OUTCOME_BLACK_WINS, MORRIS_ENDING_RESIGNATION);
    assert_refused(game, "d2", MORRIS_REFUSAL_GAME_OVER, nullptr);
    assert_int_equal(morris_game_play(game, "d2", nullptr), MORRIS_E_ILLEGAL);
    assert_int_equal(morris_game_agree_draw(game), MORRIS_E_ILLEGAL);
    assert_ok(morris_game_undo_turn(game));
    assert_int_equal(morris_game_played_turns(game, nullptr, 0), 1);
    assert_ok(morris_game_agree_draw(game));
    assert_ended(game, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_AGREEMENT);
    morris_game_free(game);
}

static void a_time_forfeit_loses_until_undone(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "d6");
    assert_ok(morris_game_forfeit_on_time(game, MORRIS_BLACK));
    assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_TIME_FORFEIT);
    char text[64];
    morris_game_outcome_text(game, text, sizeof text);
    assert_string_equal(text, "White wins: Black ran out of time");
    assert_int_equal(morris_game_forfeit_on_time(game, MORRIS_WHITE), MORRIS_E_ILLEGAL);
    assert_ok(morris_game_undo_step(game));
    assert_not_over(game);
    assert_int_equal(morris_game_played_turns(game, nullptr, 0), 1);
    morris_game_free(game);
}

static void a_turn_hash_is_the_hash_after_playing_it(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "a7 b6 d7 d6");
    assert_int_equal(morris_game_get_turn_hash(game, parse_turn(game, "a7")), 0);
    uint64_t step_hash = morris_game_get_turn_hash(game, parse_turn(game, "g7"));
    uint64_t turn_hash = morris_game_get_turn_hash(game, parse_turn(game, "g7xb6"));
    play(game, "g7");
    assert_int_equal(morris_game_hash(game), step_hash);
    play(game, "xb6");
    assert_int_equal(morris_game_hash(game), turn_hash);
    morris_game_free(game);
}

static void a_game_that_starts_finished_stays_so_after_a_reset(void **)
{
    morris_game *game = make_game("achi", nullptr, "WWWBB.... b 1 2", nullptr);
    morris_game_reset(game);
    assert_ended(game, MORRIS_OUTCOME_WHITE_WINS, MORRIS_ENDING_LINE);
    morris_game_free(game);
}

static void the_history_is_listed_as_turns_and_as_steps(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "a7 b6 d7 d6 g7 xb6 b6");
    morris_turn played[8];
    assert_int_equal(morris_game_played_turns(game, played, 8), 6);
    assert_string_equal(get_turn_text(game, played[4]), "g7xb6");
    assert_int_equal(morris_game_played_steps(game, played, 6), 7);
    assert_string_equal(get_turn_text(game, played[5]), "xb6");
    char first[64];
    morris_game_first_position(game, first, sizeof first);
    assert_string_equal(first, "........................ w 9 9");
    morris_game_free(game);
}

static void a_transformed_game_keeps_its_repetitions_and_canonical_form(void **)
{
    morris_game *game = make_game("morris", nullptr, endgame, repetition_cycle);
    const morris_rules *rules = morris_game_rules(game);
    for (size_t symmetry = 0; symmetry < 16; symmetry++) {
        morris_game *image = nullptr;
        morris_turn turns[4];
        assert_ok(morris_game_copy(game, &image));
        assert_ok(morris_game_transform(image, symmetry));
        assert_int_equal(morris_game_canonical_hash(image), morris_game_canonical_hash(game));
        assert_int_equal(morris_game_played_turns(game, turns, 4), 4);
        for (size_t i = 0; i < 4; i++)
            assert_ok(
                morris_game_play_turn(image, morris_turn_transform(rules, turns[i], symmetry)));
        assert_ended(image, MORRIS_OUTCOME_DRAW, MORRIS_ENDING_REPETITION);
        morris_game_free(image);
    }
    morris_game_free(game);
}

/* Computed outside the library, by the formula in docs/playing.md. */
static void hashes_never_change(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "a7 b6 d7 d6 g7");
    assert_int_equal(morris_game_hash(game), 0xb15551861b330f91U);
    morris_game_free(game);
    game = make_game("morris", "no_return=true",
                     "W.WWWW............BBB.B. b 0 0 white_return=d6-d7", nullptr);
    assert_int_equal(morris_game_hash(game), 0x89718ec6748a014cU);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_goes_back_a_step_or_a_turn),
        cmocka_unit_test(every_game_can_be_undone_from_its_ending_to_the_start),
        cmocka_unit_test(copies_keep_repetitions_and_are_independent),
        cmocka_unit_test(assigning_other_rules_leaves_none_of_the_old_state),
        cmocka_unit_test(a_pending_removal_survives_a_copy_and_position_text),
        cmocka_unit_test(a_hundred_thousand_quiet_turns_are_counted),
        cmocka_unit_test(resigning_and_agreeing_end_the_game_until_undone),
        cmocka_unit_test(a_time_forfeit_loses_until_undone),
        cmocka_unit_test(a_turn_hash_is_the_hash_after_playing_it),
        cmocka_unit_test(a_game_that_starts_finished_stays_so_after_a_reset),
        cmocka_unit_test(the_history_is_listed_as_turns_and_as_steps),
        cmocka_unit_test(a_transformed_game_keeps_its_repetitions_and_canonical_form),
        cmocka_unit_test(hashes_never_change),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
