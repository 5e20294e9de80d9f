/* engine_helpers.c: see engine_helpers.h. */
#include "engine_helpers.h"

#include <stdlib.h>

morris_engine *make_engine(const morris_game *game, uint32_t flags)
{
    const morris_engine_options options = {sizeof options, .hash_mib = 1,
                                           .no_solving = flags & NO_SOLVING,
                                           .general_evaluation = flags & GENERAL_EVALUATION};
    morris_engine *engine = nullptr;
    assert_ok(morris_engine_new(morris_game_rules(game), &options, &engine, nullptr));
    return engine;
}

morris_turn get_best_turn(morris_engine *engine, const morris_game *game,
                          const morris_search_options *options)
{
    morris_turn turn = MORRIS_TURN_NONE;
    assert_ok(morris_engine_best_turn(engine, game, options, &turn, nullptr));
    assert_int_not_equal(turn, MORRIS_TURN_NONE);
    assert_int_equal(morris_game_normalize_turn(game, turn), turn);
    return turn;
}

static void check_variation(const morris_game *game, const morris_analysis *analysis, size_t rank)
{
    morris_turn turns[256];
    size_t length = morris_analysis_variation(analysis, rank, turns, 256);
    assert_in_range(length, 1, 256);
    assert_int_equal(turns[0], morris_analysis_turn(analysis, rank));
    morris_game *copy = nullptr;
    assert_ok(morris_game_copy(game, &copy));
    for (size_t i = 0; i < length; i++) {
        assert_int_equal(morris_game_normalize_turn(copy, turns[i]), turns[i]);
        assert_ok(morris_game_play_turn(copy, turns[i]));
    }
    morris_game_free(copy);
}

morris_analysis *run_analysis(morris_engine *engine, const morris_game *game,
                              const morris_search_options *options, size_t candidates)
{
    morris_analysis *analysis = nullptr;
    assert_ok(morris_engine_analyse(engine, game, options, candidates, nullptr, nullptr, nullptr,
                                    &analysis, nullptr));
    size_t legal = morris_game_legal_turns(game, nullptr, 0),
           count = morris_analysis_count(analysis);
    assert_int_equal(count, candidates < legal ? candidates : legal);
    for (size_t rank = 0; rank < count; rank++) {
        check_variation(game, analysis, rank);
        for (size_t above = 0; above < rank; above++) {
            assert_true(morris_analysis_turn(analysis, above) !=
                        morris_analysis_turn(analysis, rank));
            assert_true(morris_analysis_score(analysis, above) >=
                        morris_analysis_score(analysis, rank));
        }
    }
    return analysis;
}

int play_game(morris_engine *engine, morris_game *game, const morris_search_options *first,
              const morris_search_options *second)
{
    morris_side side = morris_game_side(game);
    while (!morris_game_outcome(game)) {
        morris_turn turn =
            get_best_turn(engine, game, morris_game_side(game) == side ? first : second);
        assert_ok(morris_game_play_turn(game, turn));
    }
    morris_side winner = morris_game_winner(game);
    return winner == MORRIS_SIDE_NONE ? 1 : 2 * (winner == side);
}

morris_tables *solve_in_memory(const morris_game *game, bool values_only, uint32_t max_men)
{
    const morris_solve_options options = {sizeof options, .values_only = values_only,
                                          .max_men = max_men, .threads = 1};
    morris_tables *tables = nullptr;
    assert_ok(morris_solve(morris_game_rules(game), nullptr, &options, &tables, nullptr));
    return tables;
}

morris_value get_turn_value(const morris_tables *tables, const morris_game *game, morris_turn turn,
                            int32_t *distance)
{
    constexpr size_t MAX_TURN_COUNT = 4096;
    static morris_turn turns[MAX_TURN_COUNT];
    static morris_value values[MAX_TURN_COUNT];
    static int32_t distances[MAX_TURN_COUNT];
    size_t count = 0, index = 0;
    assert_ok(morris_tables_probe_turns(tables, game, turns, values, distances, MAX_TURN_COUNT,
                                        &count, nullptr));
    assert_in_range(count, 1, MAX_TURN_COUNT);
    while (index < count && turns[index] != turn)
        index++;
    assert_true(index < count);
    if (distance)
        *distance = distances[index];
    return values[index];
}

void play_random_steps(morris_game *game, rng_state *rng, int max_step_count)
{
    morris_game_reset(game);
    uint64_t seed = rng_get_bits(rng);
    for (int left = rng_get_int_between(rng, 0, max_step_count); left && !morris_game_outcome(game);
         left--)
        assert_ok(morris_game_play_step(game, morris_game_random_step(game, &seed)));
    if (morris_game_outcome(game))
        assert_ok(morris_game_undo_step(game));
}
