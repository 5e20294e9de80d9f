/* mcts.c: the tree search's proofs, virtual loss, noise and errors. */
#include "batch/fixture.h"

#include <math.h>
#include <string.h>

static constexpr size_t MAX_TREE_COUNT = 200;
static constexpr size_t ACTION_COUNT = 90; /* Every game here has 9 points. */

typedef struct search_results {
    uint32_t visit_counts[MAX_TREE_COUNT][ACTION_COUNT];
    float policies[MAX_TREE_COUNT][ACTION_COUNT], action_values[MAX_TREE_COUNT][ACTION_COUNT];
    float values[MAX_TREE_COUNT];
    morris_action best_actions[MAX_TREE_COUNT];
} search_results;

static morris_mcts *start_search(const batch_fixture *fixture, morris_mcts_options options,
                                 uint32_t simulation_count)
{
    morris_mcts *mcts = nullptr;
    options.struct_size = sizeof options;
    assert_ok(morris_mcts_new(fixture->rules, fixture->size, &options, &mcts, nullptr));
    assert_ok(morris_mcts_start_search(mcts, fixture->batch, simulation_count, nullptr));
    return mcts;
}

static size_t select_leaves(morris_mcts *mcts, const morris_batch_buffers *buffers)
{
    size_t leaf_count = SIZE_MAX;
    assert_ok(morris_mcts_select_leaves(mcts, buffers, &leaf_count, nullptr));
    return leaf_count;
}

/* The results are static, and valid until the next call. */
static const search_results *get_results(const morris_mcts *mcts)
{
    static search_results results;
    const morris_mcts_results arrays = {sizeof arrays,
                                        0,
                                        results.visit_counts[0],
                                        results.policies[0],
                                        results.action_values[0],
                                        results.values,
                                        results.best_actions};
    assert_ok(morris_mcts_get_results(mcts, &arrays, nullptr));
    return &results;
}

/* Runs `mcts` to its end with uniform priors and the same `values` each time, and frees it. */
static const search_results *finish_search(morris_mcts *mcts, const float *values)
{
    while (select_leaves(mcts, nullptr))
        assert_ok(morris_mcts_expand_leaves(mcts, nullptr, values, nullptr));
    const search_results *results = get_results(mcts);
    morris_mcts_free(mcts);
    return results;
}

static uint32_t count_visits(const search_results *results, size_t tree)
{
    uint32_t sum = 0;
    for (size_t action = 0; action < ACTION_COUNT; action++)
        sum += results->visit_counts[tree][action];
    return sum;
}

static void check_proofs(const char *definition, uint32_t leaves_per_tree)
{
    batch_fixture fixture =
        create_fixture(definition, nullptr, MAX_TREE_COUNT, (morris_batch_options){});
    step_randomly(&fixture, 5);
    morris_tables *tables = nullptr;
    assert_ok(morris_solve(fixture.rules, nullptr, nullptr, &tables, nullptr));
    static morris_value values[MAX_TREE_COUNT], action_values[MAX_TREE_COUNT][ACTION_COUNT];
    assert_ok(morris_batch_probe(fixture.batch, tables, values, nullptr, nullptr));
    assert_ok(
        morris_batch_probe_actions(fixture.batch, tables, action_values[0], nullptr, nullptr));
    const morris_mcts_options options = {.leaves_per_tree = leaves_per_tree, .prove_values = 1};
    size_t counts[4] = {};
    const search_results *results = finish_search(start_search(&fixture, options, 3000), nullptr);
    for (size_t tree = 0; tree < MAX_TREE_COUNT; tree++) {
        if (count_visits(results, tree) == 3000)
            continue;
        counts[values[tree]]++;
        assert_true(results->values[tree] == (float)(MORRIS_VALUE_DRAW - values[tree]));
        assert_int_equal(action_values[tree][results->best_actions[tree]], values[tree]);
        for (size_t action = 0; action < ACTION_COUNT; action++)
            assert_true(results->policies[tree][action] == 0 ||
                        action_values[tree][action] == values[tree]);
    }
    assert_true(counts[MORRIS_VALUE_WIN] > 10 && counts[MORRIS_VALUE_LOSS] > 10);
    morris_tables_free(tables);
    destroy_fixture(&fixture);
}

static void proved_values_and_policies_agree_with_the_tables(void **)
{
    check_proofs("tic-tac-toe", 1);
    check_proofs("tic-tac-toe", 6);
    /* Here the player does not change at every edge. */
    check_proofs("{extends: achi, on_line: remove, lose_below: 4, repetition: 0}", 1);
}

static void playouts_find_the_only_defense(void **)
{
    batch_fixture fixture = create_fixture("tic-tac-toe", nullptr, 20, (morris_batch_options){});
    step_every_slot(&fixture, "a3");
    const search_results *results = finish_search(
        start_search(&fixture, (morris_mcts_options){.exploration = 5}, 5000), nullptr);
    for (size_t tree = 0; tree < 20; tree++)
        assert_int_equal(results->best_actions[tree], 4); /* Only the center draws. */
    destroy_fixture(&fixture);
}

static void virtual_loss_gives_distinct_leaves_and_leaves_no_trace(void **)
{
    batch_fixture fixture = create_fixture("achi", nullptr, 1, (morris_batch_options){});
    morris_mcts *mcts = start_search(&fixture, (morris_mcts_options){.leaves_per_tree = 16}, 30);
    uint64_t hashes[16], repeated_hashes[16];
    const float values[16] = {0.5F, 0.5F, 0.5F, 0.5F, 0.5F, 0.5F, 0.5F, 0.5F, 0.5F};
    const morris_batch_buffers out = {sizeof out, .hashes = hashes};
    assert_int_equal(select_leaves(mcts, &out), 1);
    assert_int_equal(get_results(mcts)->best_actions[0], MORRIS_ACTION_NONE);
    assert_ok(morris_mcts_expand_leaves(mcts, nullptr, values, nullptr));

    assert_int_equal(select_leaves(mcts, &out), 9);
    assert_int_equal(
        select_leaves(mcts, &(morris_batch_buffers){sizeof out, .hashes = repeated_hashes}), 9);
    assert_memory_equal(hashes, repeated_hashes, 9 * sizeof *hashes);
    for (size_t i = 0; i < 9; i++)
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
    assert_int_equal(count_visits(get_results(mcts), 0), 0);
    assert_ok(morris_mcts_expand_leaves(mcts, nullptr, values, nullptr));

    assert_int_equal(select_leaves(mcts, &out), 16);
    const search_results *results = get_results(mcts);
    assert_float_equal(results->values[0], (0.5F - 9 * 0.5F) / 10, 1e-5F);
    for (size_t action = 0; action < 9; action++) {
        assert_int_equal(results->visit_counts[0][action], 1);
        assert_float_equal(results->action_values[0][action], -0.5F, 1e-5F);
    }
    assert_int_equal(count_visits(finish_search(mcts, values), 0), 30);
    destroy_fixture(&fixture);
}

/* With values of 0, a root's policy converges to its priors. Returns their mean squared distance
 * from the uniform 1/9. */
static double measure_noise_variance(morris_mcts_options options)
{
    static const float zeros[MAX_TREE_COUNT] = {};
    batch_fixture fixture = create_fixture("{points: [a, b, c, d, e, f, g, h, i], hand: 5}",
                                           nullptr, MAX_TREE_COUNT, (morris_batch_options){});
    const search_results *results = finish_search(start_search(&fixture, options, 450), zeros);
    double sum = 0;
    for (size_t tree = 0; tree < MAX_TREE_COUNT; tree++)
        for (size_t action = 0; action < 9; action++)
            sum += pow((double)results->policies[tree][action] - 1.0 / 9, 2);
    destroy_fixture(&fixture);
    return sum / (9 * MAX_TREE_COUNT);
}

static void root_noise_has_the_variance_of_a_dirichlet_distribution(void **)
{
    assert_true(measure_noise_variance((morris_mcts_options){}) < 1e-9);
    const float alphas[] = {1e-30F, 0.3F, 0, 3};
    for (size_t i = 0; i < sizeof alphas / sizeof *alphas; i++) {
        double alpha_sum = alphas[i] > 0 ? 9 * (double)alphas[i] : 10;
        double expected = 0.25 * (8.0 / 81) / (alpha_sum + 1);
        double variance = measure_noise_variance(
            (morris_mcts_options){.seed = i, .noise_fraction = 0.5F, .noise_alpha = alphas[i]});
        assert_true(fabs(variance / expected - 1) < 0.15);
    }
}

static void a_finished_game_has_its_result_and_no_leaves(void **)
{
    batch_fixture fixture =
        create_fixture("achi", nullptr, 2, (morris_batch_options){.keep_finished = 1});
    set_slot(&fixture, 0, nullptr, "a3 a1 b3 b1 c3");
    morris_mcts *mcts = start_search(&fixture, (morris_mcts_options){}, 10);
    assert_int_equal(select_leaves(mcts, nullptr), 1);
    const search_results *results = finish_search(mcts, nullptr);
    assert_true(results->values[0] == -1 && results->best_actions[0] == MORRIS_ACTION_NONE);
    assert_int_equal(count_visits(results, 0), 0);
    assert_int_equal(count_visits(results, 1), 10);
    destroy_fixture(&fixture);
}

static void assert_expansion_fails(morris_mcts *mcts, const float *priors, const float *values,
                                   const char *expected_text)
{
    morris_error *error = nullptr;
    assert_int_equal(morris_mcts_expand_leaves(mcts, priors, values, &error), MORRIS_E_ARGUMENT);
    assert_non_null(strstr(morris_error_message(error), expected_text));
    morris_error_free(error);
}

static void invalid_evaluations_are_named_and_change_nothing(void **)
{
    batch_fixture fixture = create_fixture("achi", nullptr, 2, (morris_batch_options){});
    for (uint32_t as_logits = 0; as_logits < 2; as_logits++) {
        morris_mcts *mcts =
            start_search(&fixture, (morris_mcts_options){.priors_are_logits = as_logits}, 9);
        assert_int_equal(morris_mcts_expand_leaves(mcts, nullptr, nullptr, nullptr),
                         MORRIS_E_ILLEGAL);
        assert_int_equal(select_leaves(mcts, nullptr), 2);
        float priors[2][ACTION_COUNT] = {{[2] = 3e38F, 3e38F}};
        const float invalid[] = {NAN, -NAN, INFINITY, as_logits ? NAN : -1e-9F};
        for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++) {
            priors[1][7] = invalid[i];
            assert_expansion_fails(mcts, priors[0], nullptr, "priors[1][7]");
        }
        assert_expansion_fails(mcts, nullptr, (float[]){0, 1.01F}, "values[1]");
        assert_expansion_fails(mcts, nullptr, (float[]){NAN, 0}, "values[0]");

        /* The largest priors do not overflow, and the smallest become uniform. */
        for (size_t action = 0; action < 9; action++)
            priors[1][action] = as_logits ? -INFINITY : -0.0F;
        const float zeros[2] = {};
        assert_ok(morris_mcts_expand_leaves(mcts, priors[0], zeros, nullptr));
        const search_results *results = finish_search(mcts, zeros);
        assert_true(results->visit_counts[0][2] == 5 && results->visit_counts[0][3] == 4);
        for (size_t action = 0; action < 9; action++)
            assert_int_equal(results->visit_counts[1][action], 1);
    }
    destroy_fixture(&fixture);
}

static morris_status try_search(const batch_fixture *fixture, const char *game, size_t tree_count,
                                morris_mcts_options options)
{
    morris_rules *rules = load_rules(game, nullptr);
    morris_mcts *mcts = nullptr;
    options.struct_size = sizeof options;
    morris_status status = morris_mcts_new(rules, tree_count, &options, &mcts, nullptr);
    if (mcts) {
        assert_int_equal(morris_mcts_select_leaves(mcts, nullptr, &(size_t){0}, nullptr),
                         MORRIS_E_ILLEGAL);
        status = morris_mcts_start_search(mcts, fixture->batch, 1, nullptr);
    }
    morris_mcts_free(mcts);
    morris_rules_free(rules);
    return status;
}

static void invalid_options_and_batches_are_rejected(void **)
{
    batch_fixture fixture = create_fixture("achi", nullptr, 2, (morris_batch_options){});
    const morris_mcts_options defaults = {};
    assert_ok(try_search(&fixture, "achi", 2, defaults));
    assert_int_equal(try_search(&fixture, "achi", 3, defaults), MORRIS_E_MISMATCH);
    assert_int_equal(try_search(&fixture, "tapatan", 2, defaults), MORRIS_E_MISMATCH);
    const struct {
        morris_mcts_options options;
        morris_status expected;
    } cases[] = {{{.numbering = MORRIS_NUMBERING_COMPACT}, MORRIS_E_MISMATCH},
                 {{.numbering = 2}, MORRIS_E_ARGUMENT},
                 {{.exploration = -1}, MORRIS_E_ARGUMENT},
                 {{.noise_fraction = 1.5F}, MORRIS_E_ARGUMENT},
                 {{.noise_alpha = NAN}, MORRIS_E_ARGUMENT},
                 {{.leaves_per_tree = 1025}, MORRIS_E_LIMIT}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(try_search(&fixture, "achi", 2, cases[i].options), cases[i].expected);
    destroy_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proved_values_and_policies_agree_with_the_tables),
        cmocka_unit_test(playouts_find_the_only_defense),
        cmocka_unit_test(virtual_loss_gives_distinct_leaves_and_leaves_no_trace),
        cmocka_unit_test(root_noise_has_the_variance_of_a_dirichlet_distribution),
        cmocka_unit_test(a_finished_game_has_its_result_and_no_leaves),
        cmocka_unit_test(invalid_evaluations_are_named_and_change_nothing),
        cmocka_unit_test(invalid_options_and_batches_are_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
