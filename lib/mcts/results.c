/* results.c: the statistics of the roots, as the caller's arrays. */
#include "base/sized_struct.h"
#include "mcts/mcts.h"

#include <inttypes.h>

typedef struct edge_statistics {
    uint32_t visit_count;
    float value;
} edge_statistics;

/* The statistics of `edge` without the virtual losses of its `pending_count` pending leaves. */
static edge_statistics get_statistics(const mrs_edge *edge, float mean_value,
                                      uint32_t pending_count)
{
    uint32_t visit_count = edge->visit_count - pending_count;
    if (mrs_is_edge_proved(edge))
        return (edge_statistics){visit_count, (float)mrs_get_proved_value(edge)};
    if (!visit_count)
        return (edge_statistics){};
    float value_sum = mean_value * (float)edge->visit_count + (float)pending_count;
    return (edge_statistics){visit_count, mrs_clamp(value_sum / (float)visit_count, -1.0F, 1.0F)};
}

/* The index of the root's edge above `leaf`, which must not be the root itself. */
static unsigned find_root_edge_index(const mrs_leaf *leaf)
{
    unsigned index = leaf->edge.index;
    for (const mrs_tree_node *node = leaf->edge.node; node->parent; node = node->parent)
        index = node->parent_edge_index;
    return index;
}

/* Whether proofs leave `edge`, an edge of the root of `tree`, as a candidate for the policy. */
static bool is_candidate(const morris_mcts *mcts, const mrs_tree *tree, const mrs_edge *edge)
{
    if (mrs_is_edge_proved(&tree->root_edge))
        return edge->state == tree->root_edge.state;
    return !mcts->options.prove_values || edge->state != MRS_EDGE_LOST;
}

/* Writes the results of tree `tree_index` that depend on its `root` node. `leaves` are the
 * `leaf_count` leaves that carry a virtual loss in it. */
static void write_action_results(const morris_mcts *mcts, size_t tree_index,
                                 const mrs_tree_node *root, const mrs_leaf *leaves,
                                 size_t leaf_count, const morris_mcts_results *out)
{
    const mrs_encoder *encoder = &mcts->roots->encoder;
    const mrs_tree *tree = &mcts->trees[tree_index];
    const mrs_edge *edges = mrs_get_edges(root);
    uint32_t pending_counts[MRS_MAX_STEPS];
    memset(pending_counts, 0, root->edge_count * sizeof *pending_counts);
    for (size_t i = 0; i < leaf_count; i++)
        pending_counts[find_root_edge_index(&leaves[i])]++;

    uint32_t candidate_count = 0, candidate_visit_count = 0;
    for (size_t i = 0; i < root->edge_count; i++)
        if (is_candidate(mcts, tree, &edges[i])) {
            candidate_count++;
            candidate_visit_count += edges[i].visit_count - pending_counts[i];
        }

    edge_statistics best = {.value = -2};
    for (size_t i = 0; i < root->edge_count; i++) {
        edge_statistics statistics =
            get_statistics(&edges[i], mrs_get_mean_values(root)[i], pending_counts[i]);
        unsigned action = mrs_encode_action(encoder->rules, encoder->numbering, edges[i].step);
        size_t offset = tree_index * encoder->action_count + action;
        if (out->visit_counts)
            out->visit_counts[offset] = statistics.visit_count;
        if (out->action_values)
            out->action_values[offset] = statistics.value;
        if (!is_candidate(mcts, tree, &edges[i]))
            continue;
        if (out->policies)
            out->policies[offset] =
                candidate_visit_count ? (float)statistics.visit_count / (float)candidate_visit_count
                                      : 1 / (float)candidate_count;
        bool is_better = statistics.visit_count != best.visit_count
                             ? statistics.visit_count > best.visit_count
                             : statistics.value > best.value;
        if (is_better && out->best_actions) {
            best = statistics;
            out->best_actions[tree_index] = (morris_action)action;
        }
    }
}

morris_status morris_mcts_get_results(const morris_mcts *mcts, const morris_mcts_results *results,
                                      morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, mcts);
    MRS_TRY(mrs_check_sized_struct(results, "results", error));
    morris_mcts_results out;
    MRS_TRY(mrs_read_sized_struct(results, &out, sizeof out, error));
    if (out.reserved)
        return mrs_fail(error, MORRIS_E_UNSUPPORTED, "results->reserved is %" PRIu32 "; expected 0",
                        out.reserved);
    MRS_TRY(mrs_check_search_started(mcts, error));

    size_t item_count = mcts->roots->size * mcts->roots->encoder.action_count;
    mrs_clear_buffer(out.visit_counts, item_count * sizeof *out.visit_counts);
    mrs_clear_buffer(out.policies, item_count * sizeof *out.policies);
    mrs_clear_buffer(out.action_values, item_count * sizeof *out.action_values);
    /* Leaves are in the order of their trees. */
    const mrs_leaf *leaves = mcts->leaves;
    const mrs_leaf *leaves_end = leaves + (mrs_has_virtual_loss(mcts) ? mcts->leaf_count : 0);
    for (size_t i = 0; i < mcts->roots->size; i++) {
        const mrs_tree *tree = &mcts->trees[i];
        const mrs_edge *root_edge = &tree->root_edge;
        uint32_t leaf_count = 0;
        while (leaves + leaf_count < leaves_end && leaves[leaf_count].edge.tree == tree)
            leaf_count++;
        if (out.values)
            out.values[i] = get_statistics(root_edge, tree->root_value, leaf_count).value;
        if (out.best_actions)
            out.best_actions[i] = MORRIS_ACTION_NONE;
        if (root_edge->state >= MRS_EDGE_EXPANDED && root_edge->child)
            write_action_results(mcts, i, mrs_get_arena_pointer(&mcts->arena, root_edge->child),
                                 leaves, leaf_count, &out);
        leaves += leaf_count;
    }
    return MORRIS_OK;
}
