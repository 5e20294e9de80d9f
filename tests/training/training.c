/* The trainer, end to end, on a game that is solved in milliseconds. */
#include "training/training.h"

#include "engine/engine.h"
#include "support/testing.h"

#include <morris/solver.h>

#include <stdlib.h>

/* The number of random positions in which the turn with the best static evaluation loses value. */
static unsigned count_errors(morris_engine *engine, const morris_tables *tables)
{
    const morris_search_options one_node = {.struct_size = sizeof one_node, .nodes = 1};
    morris_game *game = nullptr;
    assert_ok(morris_game_new(morris_tables_rules(tables), MORRIS_WHITE, &game));
    unsigned errors = 0;
    uint64_t seed = 99;
    for (int i = 0; i < 2000; i++) {
        morris_game_reset(game);
        assert_ok(morris_game_play_random(game, &seed, 1 + (uint32_t)i % 7));
        morris_value before, after;
        morris_turn turn;
        if (morris_game_outcome(game))
            continue;
        assert_ok(morris_tables_probe(tables, game, &before, nullptr, nullptr));
        assert_ok(morris_engine_best_turn(engine, game, &one_node, &turn, nullptr));
        assert_ok(morris_game_play_turn(game, turn));
        assert_ok(morris_tables_probe(tables, game, &after, nullptr, nullptr));
        errors += before + after != MORRIS_VALUE_WIN + MORRIS_VALUE_LOSS;
    }
    morris_game_free(game);
    return errors;
}

static void a_trained_network_errs_far_less_than_the_handcrafted_evaluation(void **state)
{
    (void)state;
    morris_rules *rules = load_rules("tapatan", nullptr);
    morris_tables *tables = nullptr;
    assert_ok(morris_solve(rules, nullptr, nullptr, &tables, nullptr));
    mrs_weights_file weights = {};
    const mrs_training_options options = {.sample_count = 100000, .visit_count = 700000, .seed = 1};
    assert_ok(mrs_train_network((morris_tables *[]){tables, nullptr}, &options, &weights, nullptr));
    assert_in_range(weights.size, 1, 1000000);

    const morris_engine_options engine_options = {sizeof engine_options, .no_solving = 1};
    morris_engine *engine = nullptr;
    assert_ok(morris_engine_new(rules, &engine_options, &engine, nullptr));
    unsigned handcrafted_errors = count_errors(engine, tables);
    assert_true(mrs_set_engine_weights(engine, weights.bytes));
    assert_in_range(count_errors(engine, tables), 0, handcrafted_errors / 4);
    assert_true(handcrafted_errors > 100);

    morris_engine_free(engine);
    free(weights.bytes);
    morris_tables_free(tables);
    morris_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trained_network_errs_far_less_than_the_handcrafted_evaluation)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
