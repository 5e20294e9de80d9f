/* mcts_reference.c: the tree search visits exactly what a plain PUCT over single games visits. */
#include "batch/fixture.h"
#include "support/rng.h"

#include <math.h>
#include <stdlib.h>

static constexpr size_t TREE_COUNT = 5;
static constexpr uint32_t SIMULATION_COUNT = 60;
static constexpr float EXPLORATION = 2.5F;

/* The evaluator of both searches is a pseudo-random function of the position's hash. This is its
 * prior, from 0 to 1, for `action`. */
static float get_prior(uint64_t hash, morris_action action)
{
    rng_state rng = {hash + (uint64_t)action};
    return (float)(1 + rng_get_bits(&rng) % 1000000) / 1000000;
}

static float get_value(uint64_t hash)
{
    return 2 * get_prior(hash, -1) - 1;
}

typedef struct reference_node {
    morris_action action;
    double prior, value_sum; /* The sum is for the side that plays `action`. */
    uint32_t visit_count;
    size_t child_count;
    struct reference_node *children;
} reference_node;

typedef struct reference_search {
    morris_numbering numbering;
    bool has_near_tie; /* Rounding could have changed a choice. */
} reference_search;

static void free_children(reference_node *node)
{
    for (size_t i = 0; i < node->child_count; i++)
        free_children(&node->children[i]);
    free(node->children);
}

static void expand_node(const reference_search *search, reference_node *node,
                        const morris_game *game)
{
    morris_action actions[MAX_ACTION_COUNT];
    size_t count =
        morris_game_list_legal_actions(game, search->numbering, actions, MAX_ACTION_COUNT);
    uint64_t hash = morris_game_hash(game);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)get_prior(hash, actions[i]);
    node->child_count = count;
    node->children = allocate_filled(count * sizeof *node->children);
    for (size_t i = 0; i < count; i++)
        node->children[i] =
            (reference_node){actions[i], .prior = (double)get_prior(hash, actions[i]) / sum};
}

static reference_node *select_child(reference_search *search, const reference_node *node)
{
    size_t best = 0;
    double best_score = -2, second_score = -2;
    for (size_t i = 0; i < node->child_count; i++) {
        const reference_node *child = &node->children[i];
        double score =
            (child->visit_count ? child->value_sum / child->visit_count : 0) +
            (double)EXPLORATION * child->prior * sqrt(node->visit_count) / (1 + child->visit_count);
        second_score = fmax(second_score, fmin(score, best_score));
        best = score > best_score ? i : best;
        best_score = fmax(best_score, score);
    }
    search->has_near_tie |= best_score - second_score < 2e-6;
    return &node->children[best];
}

/* Visits `node`, whose position is that of `game`. Returns the result for White. */
static double simulate(reference_search *search, reference_node *node, morris_game *game)
{
    double sign = morris_game_side(game) == MORRIS_WHITE ? 1 : -1;
    double white_value = 0;
    if (morris_game_outcome(game)) {
        morris_side winner = morris_game_winner(game);
        white_value = (winner == MORRIS_WHITE) - (winner == MORRIS_BLACK);
    } else if (!node->visit_count) {
        expand_node(search, node, game);
        white_value = sign * (double)get_value(morris_game_hash(game));
    } else {
        reference_node *child = select_child(search, node);
        assert_ok(morris_game_play_action(game, search->numbering, child->action, nullptr));
        white_value = simulate(search, child, game);
        child->value_sum += sign * white_value;
        assert_ok(morris_game_undo_step(game));
    }
    node->visit_count++;
    return white_value;
}

static size_t compared_tree_count, skipped_tree_count;

static void compare_tree(batch_fixture *fixture, size_t tree, const morris_mcts_results *results)
{
    reference_search search = {.numbering = fixture->options.numbering};
    reference_node root = {};
    morris_game *game = nullptr;
    assert_ok(morris_game_copy(morris_batch_game(fixture->batch, tree), &game));
    double white_sum = 0;
    for (uint32_t i = 0; i <= SIMULATION_COUNT; i++)
        white_sum += simulate(&search, &root, game);
    *(search.has_near_tie ? &skipped_tree_count : &compared_tree_count) += 1;
    for (size_t i = 0; !search.has_near_tie && i < root.child_count; i++) {
        const reference_node *child = &root.children[i];
        size_t offset = tree * fixture->action_count + (size_t)child->action;
        assert_int_equal(results->visit_counts[offset], child->visit_count);
        assert_float_equal(results->policies[offset], (float)child->visit_count / SIMULATION_COUNT,
                           1e-6F);
        assert_float_equal(results->action_values[offset] * (float)child->visit_count,
                           (float)child->value_sum, 1e-3F);
        assert_float_equal(results->values[tree] * (SIMULATION_COUNT + 1),
                           (float)(morris_game_side(game) ? -white_sum : white_sum), 1e-3F);
    }
    free_children(&root);
    morris_game_free(game);
}

static void run_search(const batch_fixture *fixture, morris_mcts *mcts, bool as_logits)
{
    float *priors = allocate_filled(TREE_COUNT * fixture->action_count * sizeof(float));
    float values[TREE_COUNT];
    size_t leaf_count = 0;
    assert_ok(morris_mcts_start_search(mcts, fixture->batch, SIMULATION_COUNT, nullptr));
    while (!morris_mcts_select_leaves(mcts, &fixture->out, &leaf_count, nullptr) && leaf_count) {
        for (size_t row = 0, offset = 0; row < leaf_count; row++) {
            uint64_t hash = fixture->out.hashes[row];
            values[row] = get_value(hash);
            /* An illegal action's prior is NaN, so a wrong mask fails the expansion. */
            for (size_t action = 0; action < fixture->action_count; action++, offset++) {
                float prior =
                    fixture->out.masks[offset] ? get_prior(hash, (morris_action)action) : NAN;
                priors[offset] = as_logits && fixture->out.masks[offset] ? logf(prior) : prior;
            }
        }
        assert_ok(morris_mcts_expand_leaves(mcts, priors, values, nullptr));
    }
    assert_int_equal(leaf_count, 0);
    free(priors);
}

static void check_with_overrides(const char *game, const char *overrides, uint64_t seed)
{
    morris_numbering numbering = (morris_numbering)(seed / 2 % 2);
    batch_fixture fixture = create_fixture(
        game, overrides, TREE_COUNT,
        (morris_batch_options){.seed = seed, .random_steps = 60, .numbering = numbering});
    const morris_mcts_options options = {.struct_size = sizeof options,
                                         .numbering = numbering,
                                         .exploration = EXPLORATION,
                                         .priors_are_logits = seed % 3 == 0};
    morris_mcts *mcts = nullptr;
    assert_ok(morris_mcts_new(fixture.rules, TREE_COUNT, &options, &mcts, nullptr));
    size_t bytes = TREE_COUNT * fixture.action_count * sizeof(float);
    float values[TREE_COUNT];
    const morris_mcts_results results = {.struct_size = sizeof results,
                                         .visit_counts = allocate_filled(bytes),
                                         .policies = allocate_filled(bytes),
                                         .action_values = allocate_filled(bytes),
                                         .values = values};
    /* The second search reuses the memory of the first. */
    for (int round = 0; round < 2; round++) {
        run_search(&fixture, mcts, options.priors_are_logits);
        assert_ok(morris_mcts_get_results(mcts, &results, nullptr));
        for (size_t tree = 0; tree < TREE_COUNT; tree++)
            compare_tree(&fixture, tree, &results);
        step_randomly(&fixture, 7);
    }
    free(results.visit_counts);
    free(results.policies);
    free(results.action_values);
    morris_mcts_free(mcts);
    destroy_fixture(&fixture);
}

static void check_game(const char *game, uint64_t seed)
{
    check_with_overrides(game, nullptr, seed);
}

static void the_search_equals_the_reference(void **)
{
    for_each_game(200, check_game);
    const char *draw_rules[] = {"repetition=2", "repetition=3", "repetition=5",
                                "repetition=0, quiet_limit=9"};
    for (uint64_t seed = 0; seed < 40; seed++)
        check_with_overrides(seed % 5 ? "pong-hau-ki" : "mu-torere", draw_rules[seed % 4], seed);
    assert_true(compared_tree_count > 20 * skipped_tree_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_search_equals_the_reference)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
