/* bind_mcts.c: <morris/mcts.h>. */
#include "batch_buffers.h"
#include "function.h"

#define MCTS(name) HANDLE(mcts, name, "MctsHandle")
#define TREE_COUNT (frame->has_failed ? 0 : frame->handles[0]->tree_count)
#define LEAF_COUNT (frame->has_failed ? 0 : frame->handles[0]->leaf_count)

FUNCTION("None", mcts_new, TARGET(mcts, target), RULES(rules),
         RANGE(size_t, tree_count, 1, UINT32_MAX), NUMBERING(compact), SEED(seed),
         FLOAT(exploration), FLOAT(noise_fraction), FLOAT(noise_alpha),
         RANGE(uint32_t, leaves_per_tree, 1, UINT32_MAX), FLAG(logits), FLAG(prove_values))
{
    const morris_mcts_options options = {.struct_size = sizeof options,
                                         .numbering = compact,
                                         .seed = seed,
                                         .exploration = exploration,
                                         .noise_fraction = noise_fraction,
                                         .noise_alpha = noise_alpha,
                                         .leaves_per_tree = leaves_per_tree,
                                         .priors_are_logits = logits,
                                         .prove_values = prove_values};
    morris_mcts *mcts = nullptr;
    const morris_status status =
        WITHOUT_GIL(morris_mcts_new(rules, tree_count, &options, &mcts, &frame->error));
    PyObject *result = return_adopted(frame, status, target, mcts, rules);
    if (result) {
        target->tree_count = tree_count;
        target->row_count = tree_count * leaves_per_tree;
        target->action_count = count_actions(rules, compact);
        target->leaf_count = 0;
    }
    return result;
}

BIND(ERROR_WITHOUT_GIL, mcts_start_search, MCTS(mcts), BATCH(batch),
     RANGE(uint32_t, simulations, 1, UINT32_MAX))

/* Returns the number of leaves. */
FUNCTION("int", mcts_select_leaves, MCTS(mcts), BATCH_BUFFERS(buffers))
{
    size_t leaf_count = 0;
    const morris_status status =
        WITHOUT_GIL(morris_mcts_select_leaves(mcts, &buffers, &leaf_count, &frame->error));
    /* After a failure, any number of leaves may be pending. */
    frame->handles[0]->leaf_count = status == MORRIS_OK ? leaf_count : ROW_COUNT;
    return check_status(frame, status) ? TO_PYTHON(leaf_count) : nullptr;
}

BIND(ERROR_WITHOUT_GIL, mcts_expand_leaves, MCTS(mcts),
     OPTIONAL(INPUT_ARRAY(float, priors, (LEAF_COUNT * ACTION_COUNT))),
     OPTIONAL(INPUT_ARRAY(float, values, LEAF_COUNT)))

FUNCTION("None", mcts_get_results, MCTS(mcts),
         OUTPUT_ARRAY(uint32_t, visit_counts, (TREE_COUNT * ACTION_COUNT)),
         OUTPUT_ARRAY(float, policies, (TREE_COUNT * ACTION_COUNT)),
         OUTPUT_ARRAY(float, action_values, (TREE_COUNT * ACTION_COUNT)),
         OUTPUT_ARRAY(float, values, TREE_COUNT),
         OUTPUT_ARRAY(morris_action, best_actions, TREE_COUNT))
{
    const morris_mcts_results results = {.struct_size = sizeof results,
                                         .visit_counts = visit_counts,
                                         .policies = policies,
                                         .action_values = action_values,
                                         .values = values,
                                         .best_actions = best_actions};
    RETURN_ERROR_WITHOUT_GIL(morris_mcts_get_results, mcts, &results);
}
