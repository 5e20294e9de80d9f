/* Play from tables: complete, of values only, and of endgames only. */
#include "engine_helpers.h"

#include "support/temporary_files.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char SMALL_GAME_OVERRIDES[] = "hand=4, repetition=0";

static void small_games_are_played_perfectly_with_no_set_up(void **state)
{
    (void)state;
    static const char *const games[] = {"achi", "tapatan", "mu-torere", "umul-gonu", "tant-fant"};
    rng_state rng = {1};
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        morris_game *game = make_game(games[i], "repetition=0", nullptr, nullptr);
        morris_engine *engine = make_engine(game, 0);
        morris_tables *tables = solve_in_memory(game, false, 0);
        for (uint64_t seed = 0; seed < 200; seed++) {
            play_random_steps(game, &rng, 16);
            morris_value value;
            int32_t distance, turn_distance;
            assert_ok(morris_tables_probe(tables, game, &value, &distance, nullptr));
            morris_turn turn = get_best_turn(engine, game, LIMITS(.nodes = 1, .seed = seed));
            assert_int_equal(get_turn_value(tables, game, turn, &turn_distance), value);
            assert_int_equal(turn_distance, distance);
        }
        morris_tables_free(tables);
        morris_engine_free(engine);
        morris_game_free(game);
    }
}

static size_t count_losing_replies(const morris_tables *tables, morris_game *game, morris_turn turn)
{
    morris_value values[64];
    size_t count = 0, losing = 0;
    assert_ok(morris_game_play_turn(game, turn));
    assert_ok(
        morris_tables_probe_turns(tables, game, nullptr, values, nullptr, 64, &count, nullptr));
    while (count--)
        losing += values[count] == MORRIS_VALUE_LOSS;
    assert_ok(morris_game_undo_turn(game));
    return losing;
}

static void a_drawing_turn_maximizes_the_losing_replies(void **state)
{
    (void)state;
    morris_game *game = make_game("tic-tac-toe", nullptr, nullptr, nullptr);
    morris_engine *engine = make_engine(game, 0);
    morris_tables *tables = solve_in_memory(game, false, 0);
    /* Seven replies to a corner lose, and four to the center or a side. */
    assert_int_equal(count_losing_replies(tables, game, get_best_turn(engine, game, nullptr)), 7);
    rng_state rng = {2};
    for (int i = 0; i < 100; i++) {
        play_random_steps(game, &rng, 5);
        morris_turn turns[9], chosen = get_best_turn(engine, game, nullptr);
        if (get_turn_value(tables, game, chosen, nullptr) != MORRIS_VALUE_DRAW)
            continue;
        for (size_t j = morris_game_legal_turns(game, turns, 9); j--;)
            if (get_turn_value(tables, game, turns[j], nullptr) == MORRIS_VALUE_DRAW)
                assert_true(count_losing_replies(tables, game, turns[j]) <=
                            count_losing_replies(tables, game, chosen));
    }
    morris_tables_free(tables);
    morris_engine_free(engine);
    morris_game_free(game);
}

static void value_tables_preserve_and_convert_wins(void **state)
{
    (void)state;
    morris_game *game = make_game("six-mens-morris", "hand=4, quiet_limit=0", nullptr, nullptr);
    morris_tables *values = solve_in_memory(game, true, 0),
                  *distances = solve_in_memory(game, false, 0);
    morris_engine *engine = make_engine(game, NO_SOLVING);
    morris_engine *defender = make_engine(game, NO_SOLVING);
    assert_ok(morris_engine_set_tables(engine, values, nullptr));
    assert_ok(morris_engine_set_tables(defender, distances, nullptr));
    morris_tables_free(values); /* The engine has a reference of its own. */
    rng_state rng = {3};
    for (int wins = 0; wins < 30;) {
        play_random_steps(game, &rng, 9);
        morris_value value;
        assert_ok(morris_tables_probe(distances, game, &value, nullptr, nullptr));
        morris_turn one_node_turn = get_best_turn(engine, game, LIMITS(.nodes = 1));
        assert_int_equal(get_turn_value(distances, game, one_node_turn, nullptr), value);
        if (value != MORRIS_VALUE_WIN)
            continue;
        morris_side side = morris_game_side(game);
        while (!morris_game_outcome(game)) {
            morris_engine *mover = morris_game_side(game) == side ? engine : defender;
            assert_ok(
                morris_game_play_turn(game, get_best_turn(mover, game, LIMITS(.nodes = 5000))));
        }
        assert_int_equal(morris_game_winner(game), side);
        wins++;
    }
    morris_engine_free(defender);
    morris_engine_free(engine);
    morris_tables_free(distances);
    morris_game_free(game);
}

static void endgame_tables_are_probed_within_the_search(void **state)
{
    (void)state;
    morris_game *game = make_game("six-mens-morris", SMALL_GAME_OVERRIDES, nullptr, nullptr);
    morris_tables *endgames = solve_in_memory(game, false, 8),
                  *whole = solve_in_memory(game, false, 0);
    morris_engine *engine = make_engine(game, NO_SOLVING);
    assert_ok(morris_engine_set_tables(engine, endgames, nullptr));
    rng_state rng = {4};
    int deep_proof_count = 0;
    for (int i = 0; i < 300; i++) {
        play_random_steps(game, &rng, 5);
        morris_analysis *analysis = run_analysis(engine, game, LIMITS(.depth = 7), 1);
        morris_value value = morris_analysis_value(analysis, 0);
        if (value != MORRIS_VALUE_UNKNOWN)
            assert_int_equal(
                get_turn_value(whole, game, morris_analysis_turn(analysis, 0), nullptr), value);
        deep_proof_count += morris_analysis_distance(analysis, 0) > 10;
        morris_analysis_free(analysis);
    }
    assert_true(deep_proof_count > 0);
    morris_engine_free(engine);
    morris_tables_free(whole);
    morris_tables_free(endgames);
    morris_game_free(game);
}

static void the_engine_decides_whether_a_win_beats_the_quiet_limit(void **state)
{
    (void)state;
    /* Achi's win in 11 has eight placings, and then two quiet turns before the last. */
    static const char *const limits[] = {"quiet_limit=2", "quiet_limit=3"};
    for (size_t i = 0; i < 2; i++) {
        morris_game *game = make_game("achi", limits[i], nullptr, nullptr);
        morris_engine *engine = make_engine(game, 0);
        morris_analysis *analysis = run_analysis(engine, game, nullptr, 1);
        assert_int_equal(morris_analysis_value(analysis, 0),
                         i ? MORRIS_VALUE_WIN : MORRIS_VALUE_DRAW);
        morris_analysis_free(analysis);
        morris_engine_free(engine);
        morris_game_free(game);
    }
}

/* A probe leaves these wins unsure, because it cannot tell when the removals come. */
static void wins_that_need_an_early_removal_are_proved_and_won(void **state)
{
    (void)state;
    morris_game *game = make_game("six-mens-morris", "quiet_limit=8", nullptr, nullptr);
    morris_tables *tables = solve_in_memory(game, false, 0);
    morris_engine *engine = make_engine(game, NO_SOLVING);
    assert_ok(morris_engine_set_tables(engine, tables, nullptr));
    rng_state rng = {5};
    for (int win_count = 0, attempt = 0; win_count < 40; attempt++) {
        assert_true(attempt < 2000);
        play_random_steps(game, &rng, 30);
        morris_value value;
        assert_ok(morris_tables_probe(tables, game, &value, nullptr, nullptr));
        if (value != MORRIS_VALUE_UNSURE_WIN || morris_game_hand(game, MORRIS_BLACK))
            continue;
        morris_analysis *analysis = run_analysis(engine, game, nullptr, 1);
        value = morris_analysis_value(analysis, 0);
        morris_analysis_free(analysis);
        assert_true(value == MORRIS_VALUE_WIN || value == MORRIS_VALUE_DRAW);
        if (value == MORRIS_VALUE_WIN) {
            assert_int_equal(play_game(engine, game, nullptr, nullptr), 2);
            win_count++;
        }
    }
    morris_engine_free(engine);
    morris_tables_free(tables);
    morris_game_free(game);
}

static void tables_for_other_rules_are_rejected(void **state)
{
    (void)state;
    morris_game *achi = make_game("achi", nullptr, nullptr, nullptr);
    morris_game *tapatan = make_game("tapatan", nullptr, nullptr, nullptr);
    morris_tables *tables = solve_in_memory(achi, false, 0);
    morris_engine *engine = make_engine(tapatan, 0);
    assert_int_equal(morris_engine_set_tables(engine, tables, nullptr), MORRIS_E_MISMATCH);
    assert_string_equal(get_turn_text(tapatan, get_best_turn(engine, tapatan, nullptr)), "b2");
    morris_engine_free(engine);
    morris_tables_free(tables);
    morris_game_free(tapatan);
    morris_game_free(achi);
}

static void damaged_tables_are_reported_with_a_legal_turn(void **state)
{
    morris_game *game = make_game("six-mens-morris", SMALL_GAME_OVERRIDES, nullptr, nullptr);
    morris_tables *tables = nullptr;
    assert_ok(morris_solve(morris_game_rules(game), *state, nullptr, &tables, nullptr));
    morris_tables_free(tables);
    char pattern[4096];
    glob_t files;
    snprintf(pattern, sizeof pattern, "%s/hands-*", (const char *)*state);
    assert_int_equal(glob(pattern, 0, nullptr, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        assert_int_equal(truncate(files.gl_pathv[i], 20), 0);
    globfree(&files);

    assert_ok(morris_tables_open(morris_game_rules(game), *state, nullptr, &tables, nullptr));
    morris_engine *engine = make_engine(game, NO_SOLVING);
    assert_ok(morris_engine_set_tables(engine, tables, nullptr));
    morris_turn turn;
    morris_error *error = nullptr;
    assert_int_equal(morris_engine_best_turn(engine, game, LIMITS(.nodes = 3000), &turn, &error),
                     MORRIS_E_CORRUPT);
    assert_int_equal(morris_error_status(error), MORRIS_E_CORRUPT);
    assert_non_null(strstr(morris_error_message(error), "hands-"));
    morris_analysis *analysis = nullptr;
    assert_int_equal(morris_engine_analyse(engine, game, nullptr, 1, nullptr, nullptr, nullptr,
                                           &analysis, nullptr),
                     MORRIS_E_CORRUPT);
    assert_null(analysis);
    /* The turn came from a full search. */
    assert_ok(morris_engine_set_tables(engine, nullptr, nullptr));
    assert_int_equal(turn, get_best_turn(engine, game, LIMITS(.nodes = 3000)));
    morris_error_free(error);
    morris_engine_free(engine);
    morris_tables_free(tables);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_games_are_played_perfectly_with_no_set_up),
        cmocka_unit_test(a_drawing_turn_maximizes_the_losing_replies),
        cmocka_unit_test(value_tables_preserve_and_convert_wins),
        cmocka_unit_test(endgame_tables_are_probed_within_the_search),
        cmocka_unit_test(the_engine_decides_whether_a_win_beats_the_quiet_limit),
        cmocka_unit_test(wins_that_need_an_early_removal_are_proved_and_won),
        cmocka_unit_test(tables_for_other_rules_are_rejected),
        cmocka_unit_test_setup_teardown(damaged_tables_are_reported_with_a_legal_turn,
                                        set_up_temporary_directory, tear_down_temporary_directory)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
