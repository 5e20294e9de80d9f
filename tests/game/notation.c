/* Turns as values, and valid and invalid text of turns and positions. */
#include "game/asserts.h"

static void turns_are_composed_from_steps_and_decomposed(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    morris_turn turn = morris_turn_append(morris_step_move(4, 7), morris_step_remove(1));
    assert_string_equal(get_turn_text(game, turn), "d6-d5xd7");
    morris_step steps[2];
    assert_int_equal(morris_turn_steps(turn, steps, 2), 2);
    assert_int_equal(morris_step_kind(steps[0]), MORRIS_KIND_MOVE);
    assert_int_equal(morris_step_from(steps[0]), 4);
    assert_int_equal(morris_step_to(steps[0]), 7);
    assert_int_equal(morris_step_kind(steps[1]), MORRIS_KIND_REMOVE);
    assert_int_equal(morris_step_from(steps[1]), 1);
    assert_int_equal(morris_step_to(steps[1]), MORRIS_POINT_NONE);
    assert_string_equal(get_turn_text(game, morris_step_place(0)), "a7");
    assert_string_equal(get_turn_text(game, morris_step_pass()), "pass");
    morris_game_free(game);
}

static void invalid_turn_values_are_refused(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    const morris_turn values[] = {
        MORRIS_TURN_NONE,
        1,
        UINT64_MAX,
        morris_step_place(24),
        morris_step_place(64),
        morris_step_place(3) | 1U << 7,
        morris_step_place(3) | (uint64_t)1 << 40,
        morris_turn_append(morris_step_pass(), morris_step_remove(1)),
        morris_turn_append(morris_step_place(1), morris_step_place(2)),
    };
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        assert_int_equal(morris_game_check_turn(game, values[i], nullptr),
                         MORRIS_REFUSAL_MALFORMED);
        assert_int_equal(morris_game_play_turn(game, values[i]), MORRIS_E_ILLEGAL);
        assert_int_equal(morris_game_play_step(game, values[i]), MORRIS_E_ILLEGAL);
        assert_string_equal(get_turn_text(game, values[i]), "");
    }
    morris_game_free(game);
}

static void turn_parsing_ignores_case_whitespace_and_typography(void **)
{
    static const char *const spellings[] = {"D6-D5XD7", "  d6 - d5 x d7\r\n", "d6-d5 xd7",
                                            "d6\xe2\x80\x93"
                                            "d5\xc3\x97"
                                            "d7"};
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        assert_string_equal(get_turn_text(game, parse_turn(game, spellings[i])), "d6-d5xd7");
    morris_game_free(game);
}

static void invalid_turn_text_is_rejected_with_its_cause(void **)
{
    static const struct {
        const char *text;
        uint32_t column;
        const char *message;
    } cases[] = {
        {"", 1, "no turn"},
        {"d4", 1, "no point \"d4\""},
        {"d6-z9", 4, "no point \"z9\""},
        {"d6-", 1, "is not a turn"},
        {"d6x", 1, "is not a turn"},
        {"d6?", 1, "is not a turn"},
        {"d6-d5-d7", 1, "is not a turn"},
        {"d6 d5", 4, "after the turn"},
        {"a1xa4xa7xb2xb4xb6xc3xc4xc5", 1, "more than 7 removals"},
    };
    morris_rules *rules = load_rules("morris", nullptr);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        morris_turn turn = 1;
        morris_error *error = nullptr;
        assert_int_equal(morris_turn_parse(rules, cases[i].text, &turn, &error), MORRIS_E_NOTATION);
        assert_int_equal(turn, MORRIS_TURN_NONE);
        assert_error(error, cases[i].column, cases[i].message);
    }
    morris_rules_free(rules);
}

static void playing_a_list_of_turns_is_atomic(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "a7");
    morris_error *error = nullptr;
    assert_int_equal(morris_game_play(game, "b6 d7 d6 a1 f6xa1 a1 c3 g7xd6", &error),
                     MORRIS_E_ILLEGAL);
    assert_int_equal(morris_error_refusal(error), MORRIS_REFUSAL_PROTECTED);
    assert_int_equal(morris_error_point(error), 4);
    assert_string_equal(morris_error_token(error), "g7xd6");
    assert_error(error, 25, "g7xd6 is not legal: d6 is in a mill");
    assert_string_equal(get_position_text(game), "W....................... b 8 9");
    morris_game_free(game);
}

static void position_parsing_ignores_case_whitespace_and_a_bom(void **)
{
    morris_game *game =
        make_game("achi", nullptr, "\xef\xbb\xbf w...b....\tW  3 3 OWED=0\r\n", nullptr);
    assert_string_equal(get_position_text(game), "W...B.... w 3 3");
    morris_game_free(game);
}

static void invalid_position_text_is_rejected_with_its_cause(void **)
{
    static const struct {
        const char *text;
        uint32_t column;
        const char *message;
    } cases[] = {
        {"", 1, "no position"},
        {"W...B w 8 8", 1, "24 points, but the position gives 5"},
        {"W...O................... w 8 8", 5, "W, B and ."},
        {"W...B...................", 25, "side to move"},
        {"W...B................... w 8", 29, "Black's men in hand"},
        {"W...B................... w -1 8", 28, "White's men in hand"},
        {"W...B................... w 9 8", 28, "White has 10 men"},
        {"W...B................... w 1 1", 1, "both sides have fewer than 3"},
        {"W...B................... w 8 8 owed=2", 32, "at most 1"},
        {"W....................... w 8 8 owed=1", 32, "at most 0"},
        {"W...B................... w 8 8 owed=1 owed=1", 39, "twice"},
        {"W...B................... w 8 8 quiet=99999999999", 32, "a number"},
        {"W...B................... w 8 8 white_return=a7-d7", 32, "no_return"},
        {"W...B................... w 8 8 0", 32, "owed="},
    };
    morris_rules *rules = load_rules("morris", nullptr);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        morris_game *game = nullptr;
        morris_error *error = nullptr;
        assert_int_equal(morris_game_from_position(rules, cases[i].text, &game, &error),
                         MORRIS_E_NOTATION);
        assert_null(game);
        assert_error(error, cases[i].column, cases[i].message);
    }
    morris_rules_free(rules);
}

static void short_buffers_and_arrays_are_not_overrun(void **)
{
    morris_game *game = make_game("achi", nullptr, nullptr, "a3");
    char text[8] = "#######";
    assert_int_equal(morris_game_position(game, text, 4), 15);
    assert_memory_equal(text, "W..\0###", 8);
    for (size_t capacity = 0; capacity < 20; capacity++) {
        morris_step steps[21] = {};
        assert_int_equal(morris_game_legal_steps(game, steps, capacity), 8);
        assert_int_equal(steps[0], capacity ? morris_step_place(1) : 0);
        assert_int_equal(steps[capacity], 0);
    }
    morris_game_free(game);
}

static void messages_quote_any_bytes_as_printable_text(void **)
{
    morris_game *game = make_game("achi", nullptr, nullptr, nullptr);
    morris_error *error = nullptr;
    assert_int_equal(morris_game_play(game, "\x1b\xff\xc3\xa9", &error), MORRIS_E_NOTATION);
    assert_string_equal(morris_error_token(error), "??\xc3\xa9");
    morris_error_free(error);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_are_composed_from_steps_and_decomposed),
        cmocka_unit_test(invalid_turn_values_are_refused),
        cmocka_unit_test(turn_parsing_ignores_case_whitespace_and_typography),
        cmocka_unit_test(invalid_turn_text_is_rejected_with_its_cause),
        cmocka_unit_test(playing_a_list_of_turns_is_atomic),
        cmocka_unit_test(position_parsing_ignores_case_whitespace_and_a_bom),
        cmocka_unit_test(invalid_position_text_is_rejected_with_its_cause),
        cmocka_unit_test(short_buffers_and_arrays_are_not_overrun),
        cmocka_unit_test(messages_quote_any_bytes_as_printable_text),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
