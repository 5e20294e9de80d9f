/* The engine's calls: bad arguments, mismatched rules, and what an analysis holds. */
#include "engine_helpers.h"

#include <string.h>

static void rejects_invalid_options(void **state)
{
    (void)state;
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    const morris_rules *rules = morris_game_rules(game);
    morris_engine *engine = nullptr;
    morris_engine_options options = {sizeof options, .hash_mib = 65537};
    assert_int_equal(morris_engine_new(rules, &options, &engine, nullptr), MORRIS_E_LIMIT);
    assert_null(engine);

    engine = make_engine(game, 0);
    morris_turn turn = 1;
    morris_error *error = nullptr;
    assert_int_equal(morris_engine_best_turn(engine, game, LIMITS(.level = 11), &turn, &error),
                     MORRIS_E_ARGUMENT);
    assert_string_equal(morris_error_message(error), "level 11 is not from 1 to 10");
    assert_int_equal(turn, MORRIS_TURN_NONE);
    morris_analysis *analysis = nullptr;
    assert_int_equal(morris_engine_analyse(engine, game, nullptr, 0, nullptr, nullptr, nullptr,
                                           &analysis, nullptr),
                     MORRIS_E_ARGUMENT);
    morris_error_free(error);
    morris_engine_free(engine);
    morris_game_free(game);
}

static void accepts_null_arguments(void **state)
{
    (void)state;
    morris_turn turn;
    assert_int_equal(morris_engine_new(nullptr, nullptr, nullptr, nullptr), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_engine_set_tables(nullptr, nullptr, nullptr), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_engine_best_turn(nullptr, nullptr, nullptr, &turn, nullptr),
                     MORRIS_E_ARGUMENT);
    assert_int_equal(morris_stop_new(nullptr), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_analysis_count(nullptr), 0);
    assert_int_equal(morris_analysis_turn(nullptr, 0), MORRIS_TURN_NONE);
    assert_int_equal(morris_analysis_value(nullptr, 0), MORRIS_VALUE_UNKNOWN);
    assert_true(morris_analysis_distance(nullptr, 0) == MORRIS_DISTANCE_NONE);
    assert_int_equal(morris_analysis_variation(nullptr, 0, &turn, 1), 0);
    morris_stop_request(nullptr);
    morris_stop_free(nullptr);
    morris_analysis_free(nullptr);
    morris_engine_free(nullptr);
}

static void accepts_other_draw_rules_but_rejects_other_or_finished_games(void **state)
{
    (void)state;
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    morris_game *limited = make_game("morris", "quiet_limit=40, repetition=0", nullptr, "d6");
    morris_game *other = make_game("morris", "fly_at=0", nullptr, nullptr);
    morris_engine *engine = make_engine(game, 0);
    morris_turn turn;
    get_best_turn(engine, limited, LIMITS(.nodes = 100));
    assert_int_equal(morris_engine_best_turn(engine, other, nullptr, &turn, nullptr),
                     MORRIS_E_MISMATCH);
    assert_ok(morris_game_resign(game, MORRIS_WHITE));
    assert_int_equal(morris_engine_best_turn(engine, game, nullptr, &turn, nullptr),
                     MORRIS_E_ILLEGAL);
    morris_engine_free(engine);
    morris_game_free(other);
    morris_game_free(limited);
    morris_game_free(game);
}

static void distinguishes_proofs_from_estimates(void **state)
{
    (void)state;
    /* White wins with d1-g1 and any removal. Nothing else ends the game within two turns. */
    morris_game *game = make_game("morris", nullptr, "..WB..B...B...W.......W. w 0 0", nullptr);
    morris_engine *engine = make_engine(game, 0);
    morris_analysis *analysis = run_analysis(engine, game, LIMITS(.depth = 1), SIZE_MAX);
    size_t count = morris_analysis_count(analysis);
    for (size_t rank = 0; rank < count; rank++) {
        bool wins = rank < 3;
        const char *text = get_turn_text(game, morris_analysis_turn(analysis, rank));
        assert_int_equal(strncmp(text, "d1-g1x", 6) == 0, wins);
        assert_int_equal(morris_analysis_value(analysis, rank) == MORRIS_VALUE_WIN, wins);
        assert_int_equal(morris_analysis_distance(analysis, rank) == 1, wins);
        assert_int_equal(morris_analysis_score(analysis, rank) > MORRIS_SCORE_ESTIMATE_LIMIT, wins);
    }
    assert_int_equal(morris_analysis_score(analysis, 0), MORRIS_SCORE_WIN - 1);
    assert_int_equal(morris_analysis_turn(analysis, count), MORRIS_TURN_NONE);
    morris_analysis_free(analysis);
    morris_engine_free(engine);
    morris_game_free(game);
}

static void a_proved_win_has_a_complete_variation(void **state)
{
    (void)state;
    morris_game *game = make_game("achi", nullptr, nullptr, nullptr);
    for (uint32_t flags = 0; flags <= NO_SOLVING; flags++) {
        morris_game_reset(game);
        morris_engine *engine = make_engine(game, flags);
        morris_analysis *analysis = run_analysis(engine, game, nullptr, 1);
        morris_turn turns[11];
        assert_int_equal(morris_analysis_distance(analysis, 0), 11);
        assert_int_equal(morris_analysis_variation(analysis, 0, turns, 11), 11);
        for (size_t i = 0; i < 11; i++)
            assert_ok(morris_game_play_turn(game, turns[i]));
        assert_int_equal(morris_game_outcome(game), MORRIS_OUTCOME_WHITE_WINS);
        morris_analysis_free(analysis);
        morris_engine_free(engine);
    }
    morris_game_free(game);
}

static void root_turns_restrict_the_search(void **state)
{
    (void)state;
    /* Only b2 wins Tapatan, and the engine has solved it. */
    morris_game *game = make_game("tapatan", nullptr, nullptr, nullptr);
    morris_engine *engine = make_engine(game, 0);
    morris_turn turns[] = {parse_turn(game, "a1"), parse_turn(game, "a2"), parse_turn(game, "a1")};
    morris_search_options options = *LIMITS(.root_turns = turns, .root_turn_count = 3);
    for (options.level = 1; options.level <= 10; options.level += 3) {
        morris_analysis *analysis = nullptr;
        assert_ok(morris_engine_analyse(engine, game, &options, SIZE_MAX, nullptr, nullptr, nullptr,
                                        &analysis, nullptr));
        assert_int_equal(morris_analysis_count(analysis), 2);
        assert_int_equal(morris_analysis_turn(analysis, 0) ^ morris_analysis_turn(analysis, 1),
                         turns[0] ^ turns[1]);
        morris_analysis_free(analysis);
    }
    morris_turn turn;
    options.level = 0;
    turns[1] = morris_step_pass();
    assert_int_equal(morris_engine_best_turn(engine, game, &options, &turn, nullptr),
                     MORRIS_E_ILLEGAL);
    options.root_turns = nullptr;
    assert_int_equal(morris_engine_best_turn(engine, game, &options, &turn, nullptr),
                     MORRIS_E_ARGUMENT);
    morris_engine_free(engine);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rejects_invalid_options),
        cmocka_unit_test(accepts_null_arguments),
        cmocka_unit_test(accepts_other_draw_rules_but_rejects_other_or_finished_games),
        cmocka_unit_test(root_turns_restrict_the_search),
        cmocka_unit_test(distinguishes_proofs_from_estimates),
        cmocka_unit_test(a_proved_win_has_a_complete_variation)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
