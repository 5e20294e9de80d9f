/* mcts.c: the public calls that create and run a tree search, and their checks. */
#include "mcts/mcts.h"

#include "base/sized_struct.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static constexpr float DEFAULT_EXPLORATION = 1.5F;
static constexpr float MAX_COEFFICIENT = 1e6F; /* Of `exploration` and `noise_alpha`. */
static constexpr uint32_t MAX_LEAVES_PER_TREE = 1024;
static constexpr size_t MAX_LEAF_COUNT = 1 << 24;
/* A float counts visits exactly up to 2^24. */
static constexpr uint32_t MAX_SIMULATION_COUNT = 10'000'000;

[[nodiscard]] static morris_status check_range(const char *name, float value, float maximum,
                                               morris_error **error)
{
    if (value >= 0 && value <= maximum)
        return MORRIS_OK;
    return mrs_fail(error, MORRIS_E_ARGUMENT, "%s is %g; expected 0 to %.0f", name, (double)value,
                    (double)maximum);
}

[[nodiscard]] static morris_status read_options(const morris_mcts_options *caller_options,
                                                morris_mcts_options *options, morris_error **error)
{
    MRS_TRY(mrs_read_sized_struct(caller_options, options, sizeof *options, error));
    MRS_TRY(check_range("exploration", options->exploration, MAX_COEFFICIENT, error));
    MRS_TRY(check_range("noise_fraction", options->noise_fraction, 1, error));
    MRS_TRY(check_range("noise_alpha", options->noise_alpha, MAX_COEFFICIENT, error));
    if (options->leaves_per_tree > MAX_LEAVES_PER_TREE)
        return mrs_fail(error, MORRIS_E_LIMIT,
                        "leaves_per_tree is %" PRIu32 "; the maximum is %" PRIu32,
                        options->leaves_per_tree, MAX_LEAVES_PER_TREE);
    options->exploration = options->exploration > 0 ? options->exploration : DEFAULT_EXPLORATION;
    options->leaves_per_tree = mrs_max(options->leaves_per_tree, 1U);
    return MORRIS_OK;
}

/* Fills in all but the options. After a failure, morris_mcts_free() releases what was made. */
[[nodiscard]] static morris_status init_mcts(morris_mcts *mcts, const morris_rules *rules,
                                             size_t tree_count, morris_error **error)
{
    /* The roots are always copied in, but a batch needs a side that can start. */
    const mrs_position white_start = mrs_make_start_position(rules, MORRIS_WHITE);
    const morris_batch_options batch_options = {
        .struct_size = sizeof batch_options,
        .starter = mrs_get_terminal_status(rules, &white_start) ? MORRIS_STARTER_BLACK
                                                                : MORRIS_STARTER_WHITE,
        .keep_finished = true,
        .numbering = mcts->options.numbering};
    MRS_TRY(morris_batch_new(rules, tree_count, &batch_options, &mcts->roots, error));
    size_t max_leaf_count = tree_count * mcts->options.leaves_per_tree;
    mcts->ops = MRS_SELECT_OPS(rules, mcts_ops);
    mcts->overrun_safe_row_count =
        mrs_count_overrun_safe_rows(&mcts->roots->encoder, max_leaf_count);
    mcts->trees = calloc(tree_count, sizeof *mcts->trees);
    mcts->leaves = calloc(max_leaf_count, sizeof *mcts->leaves);
    if (!mcts->trees || !mcts->leaves)
        return mrs_fail_memory(error);
    for (size_t i = 0; i < tree_count; i++)
        mcts->trees[i].random_state = mrs_derive_seed(mcts->options.seed, i);
    return MORRIS_OK;
}

morris_status morris_mcts_new(const morris_rules *rules, size_t tree_count,
                              const morris_mcts_options *options, morris_mcts **out,
                              morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, rules);
    MRS_REQUIRE_NON_NULL(error, out);
    morris_mcts_options settings;
    MRS_TRY(read_options(options, &settings, error));
    size_t max_tree_count = MAX_LEAF_COUNT / settings.leaves_per_tree;
    if (!tree_count || tree_count > max_tree_count)
        return mrs_fail(error, tree_count ? MORRIS_E_LIMIT : MORRIS_E_ARGUMENT,
                        "tree_count is %zu; expected 1 to %zu", tree_count, max_tree_count);
    morris_mcts *mcts = calloc(1, sizeof *mcts);
    if (!mcts)
        return mrs_fail_memory(error);
    mcts->options = settings;
    morris_status status = init_mcts(mcts, rules, tree_count, error);
    if (status)
        morris_mcts_free(mcts);
    else
        *out = mcts;
    return status;
}

void morris_mcts_free(morris_mcts *mcts)
{
    if (!mcts)
        return;
    mrs_destroy_arena(&mcts->arena);
    morris_batch_free(mcts->roots);
    free(mcts->trees);
    free(mcts->leaves);
    free(mcts);
}

static void clear_selection(morris_mcts *mcts)
{
    mcts->leaf_count = mcts->next_tree_index = mcts->tree_leaf_count = 0;
}

morris_status morris_mcts_start_search(morris_mcts *mcts, const morris_batch *batch,
                                       uint32_t simulation_count, morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, mcts);
    MRS_REQUIRE_NON_NULL(error, batch);
    if (!simulation_count || simulation_count > MAX_SIMULATION_COUNT)
        return mrs_fail(error, simulation_count ? MORRIS_E_LIMIT : MORRIS_E_ARGUMENT,
                        "simulation_count is %" PRIu32 "; expected 1 to %" PRIu32, simulation_count,
                        MAX_SIMULATION_COUNT);
    if (batch->rules->fingerprint != mcts->roots->rules->fingerprint)
        return mrs_fail(error, MORRIS_E_MISMATCH, "batch has different rules from the search");
    if (batch->size != mcts->roots->size)
        return mrs_fail(error, MORRIS_E_MISMATCH, "the batch size is %zu, but tree_count is %zu",
                        batch->size, mcts->roots->size);
    if (batch->options.numbering != mcts->options.numbering)
        return mrs_fail(error, MORRIS_E_MISMATCH,
                        "the batch has the %s action numbering, but the search does not",
                        batch->options.numbering == MORRIS_NUMBERING_FULL ? "full" : "compact");
    MRS_TRY(morris_batch_copy_slots(mcts->roots, nullptr, batch, nullptr, batch->size, error));

    for (size_t i = 0; i < batch->size; i++) {
        const mrs_slot *slot = &batch->slots[i];
        mrs_tree *tree = &mcts->trees[i];
        *tree = (mrs_tree){.root_side = (uint8_t)mrs_get_side_to_move(&slot->position),
                           .random_state = tree->random_state};
        if (mrs_is_slot_finished(batch, slot))
            tree->root_edge.state = mrs_get_proved_state(
                mrs_get_reward(slot->terminal_status, &slot->position, tree->root_side));
    }
    mcts->simulation_count = simulation_count;
    mcts->arena.cursor = 0;
    clear_selection(mcts);
    return MORRIS_OK;
}

morris_status morris_mcts_select_leaves(morris_mcts *mcts, const morris_batch_buffers *buffers,
                                        size_t *leaf_count, morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, mcts);
    MRS_REQUIRE_NON_NULL(error, leaf_count);
    morris_batch_buffers out;
    MRS_TRY(mrs_read_buffers(buffers, &out, error));
    MRS_TRY(mrs_check_search_started(mcts, error));
    if (!mcts->ops->select_leaves(mcts))
        return mrs_fail_memory(error);
    if (buffers)
        mcts->ops->write_leaves(mcts, &out);
    *leaf_count = mcts->leaf_count;
    return MORRIS_OK;
}

[[nodiscard]] static morris_status check_values(const float *values, size_t count,
                                                morris_error **error)
{
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(values[i]) <= 1))
            return mrs_fail(error, MORRIS_E_ARGUMENT, "values[%zu] is %.9g; expected -1 to 1", i,
                            (double)values[i]);
    return MORRIS_OK;
}

morris_status morris_mcts_expand_leaves(morris_mcts *mcts, const float *priors, const float *values,
                                        morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, mcts);
    if (!mcts->leaf_count || mcts->next_tree_index < mcts->roots->size)
        return mrs_fail(error, MORRIS_E_ILLEGAL, "no leaves are pending; select leaves first");
    if (values)
        MRS_TRY(check_values(values, mcts->leaf_count, error));
    const mrs_arena_handle cursor = mcts->arena.cursor;
    morris_status status = priors ? mcts->ops->store_priors(mcts, priors, error) : MORRIS_OK;
    if (status) {
        mcts->arena.cursor = cursor;
        for (size_t i = 0; i < mcts->leaf_count; i++)
            mrs_get_edge(mcts->leaves[i].edge)->child = 0;
        return status;
    }
    mcts->ops->back_up_leaves(mcts, values);
    clear_selection(mcts);
    return MORRIS_OK;
}
