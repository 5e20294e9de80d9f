/* On random definitions, the search's proofs are true, and it misses no short win. */
#include "engine_helpers.h"
#include "oracle.h"

#include "support/random_definition.h"

#include <stdlib.h>

/* A game that is not over at its start. */
static morris_game *create_random_game(rng_state *rng, const random_shape *shape,
                                       const char *overrides)
{
    static model_rules model;
    for (;;) {
        generate_extended_definition(
            rng, shape, rng_get_bool_one_in(rng, 2) ? RANDOM_ALL_EXTENSIONS : 0, &model);
        char *text = model_format_definition(&model);
        morris_game *game = make_game(text, overrides, nullptr, nullptr);
        free(text);
        if (!morris_game_outcome(game))
            return game;
        morris_game_free(game);
    }
}

static unsigned check_against_tables(morris_engine *engine, const morris_tables *tables,
                                     const morris_game *game)
{
    morris_analysis *analysis = run_analysis(engine, game, LIMITS(.depth = 7), SIZE_MAX);
    unsigned proved = 0;
    for (size_t rank = 0; rank < morris_analysis_count(analysis); rank++) {
        int32_t distance = 0;
        morris_value value =
            get_turn_value(tables, game, morris_analysis_turn(analysis, rank), &distance);
        if (morris_analysis_value(analysis, rank) == MORRIS_VALUE_UNKNOWN) {
            assert_true(value == MORRIS_VALUE_DRAW || distance > 2);
            continue;
        }
        assert_int_equal(morris_analysis_value(analysis, rank), value);
        assert_true(morris_analysis_distance(analysis, rank) >= distance);
        proved += distance > 2;
    }
    morris_analysis_free(analysis);
    return proved;
}

static void proofs_agree_with_the_solver(void **state)
{
    (void)state;
    rng_state rng = {1};
    unsigned proved = 0;
    for (int i = 0; i < 150; i++) {
        morris_game *game =
            create_random_game(&rng, &(random_shape){4, 8, 4}, "repetition=0, quiet_limit=0");
        morris_tables *tables = solve_in_memory(game, false, 0);
        morris_engine *engine = make_engine(game, NO_SOLVING);
        for (int j = 0; j < 6; j++) {
            play_random_steps(game, &rng, 12);
            proved += check_against_tables(engine, tables, game);
        }
        morris_engine_free(engine);
        morris_tables_free(tables);
        morris_game_free(game);
    }
    assert_true(proved > 300);
}

static unsigned check_against_minimax(morris_engine *engine, morris_game *game)
{
    morris_analysis *analysis = run_analysis(engine, game, LIMITS(.depth = 6), 1);
    morris_value value = morris_analysis_value(analysis, 0);
    int32_t distance = morris_analysis_distance(analysis, 0);
    morris_analysis_free(analysis);
    if ((value != MORRIS_VALUE_WIN && value != MORRIS_VALUE_LOSS) || distance > 6)
        return 0;
    morris_side side = morris_game_side(game);
    assert_true(can_win_within(game, value == MORRIS_VALUE_WIN ? side : 1 - side, distance));
    return distance > 2;
}

static void proofs_hold_under_the_draw_rules_with_or_without_tables(void **state)
{
    (void)state;
    static const char *const draw_rules[] = {"repetition=2, quiet_limit=0", "quiet_limit=3",
                                             nullptr};
    rng_state rng = {2};
    unsigned proved = 0;
    for (uint32_t i = 0; i < 300; i++) {
        morris_game *game = create_random_game(&rng, &(random_shape){4, 7, 3}, draw_rules[i % 3]);
        morris_engine *engine = make_engine(game, i % 2 ? NO_SOLVING : 0);
        for (int j = 0; j < 12; j++) {
            play_random_steps(game, &rng, 24);
            proved += check_against_minimax(engine, game);
        }
        morris_engine_free(engine);
        morris_game_free(game);
    }
    assert_true(proved > 100);
}

static void every_level_answers_on_large_boards(void **state)
{
    (void)state;
    rng_state rng = {3};
    for (uint32_t i = 0; i < 100; i++) {
        morris_game *game = create_random_game(&rng, &(random_shape){12, 64, 20}, nullptr);
        morris_engine *engine = make_engine(game, NO_SOLVING);
        play_random_steps(game, &rng, 60);
        morris_analysis_free(run_analysis(engine, game, LIMITS(.level = i % 11, .nodes = 3000), 3));
        morris_engine_free(engine);
        morris_game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proofs_agree_with_the_solver),
        cmocka_unit_test(proofs_hold_under_the_draw_rules_with_or_without_tables),
        cmocka_unit_test(every_level_answers_on_large_boards)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
