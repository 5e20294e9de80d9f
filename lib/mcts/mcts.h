/* mcts.h: the handle of a batched Monte Carlo tree search. */
#ifndef MRS_MCTS_H
#define MRS_MCTS_H

#include "batch/batch.h"
#include "mcts/node.h"

/* A position that is waiting for the caller's evaluation. */
typedef struct mrs_leaf {
    mrs_position position;
    uint64_t legal_slides;   /* mrs_find_legal_slides() of `position`. */
    mrs_edge_reference edge; /* That leads to it. */
} mrs_leaf;

/* The operations that are compiled once per CPU level and kind of rules. */
typedef struct mrs_mcts_ops {
    /* Continues the selection from `next_tree_index`. False if memory runs out. */
    bool (*select_leaves)(morris_mcts *mcts);
    void (*write_leaves)(const morris_mcts *mcts, const morris_batch_buffers *out);
    /* Copies the priors of each leaf's legal steps to the arena, as the child of its edge. */
    morris_status (*store_priors)(morris_mcts *mcts, const float *priors, morris_error **error);
    /* `values` is valid, or null for playouts. */
    void (*back_up_leaves)(morris_mcts *mcts, const float *values);
} mrs_mcts_ops;

MRS_CPU_DECLARE(const mrs_mcts_ops, mrs_compact_mcts_ops);
MRS_CPU_DECLARE(const mrs_mcts_ops, mrs_general_mcts_ops);
MRS_CPU_DECLARE(const mrs_mcts_ops, mrs_extended_mcts_ops);

struct morris_mcts {
    const mrs_mcts_ops *ops;
    morris_mcts_options options; /* With the defaults filled in. */
    /* A slot for each tree, with the history of its root. It owns the rules and the encoder. */
    morris_batch *roots;
    mrs_tree *trees;
    mrs_arena arena;
    uint32_t simulation_count; /* Of the current search; 0 before the first. */

    /* The current selection. It is complete when `next_tree_index` is the tree count. One that ran
     * out of memory is resumed by the next call. */
    mrs_leaf *leaves;
    size_t leaf_count, next_tree_index;
    uint32_t tree_leaf_count; /* The leaves that tree `next_tree_index` has so far. */
    size_t overrun_safe_row_count;
};

/* Whether a pending leaf counts as a visit and a loss on its path, to divert the next descents. */
MRS_INLINE bool mrs_has_virtual_loss(const morris_mcts *mcts)
{
    return mcts->options.leaves_per_tree > 1;
}

/* Fails with MORRIS_E_ILLEGAL if no search has been started. */
[[nodiscard]] static inline morris_status mrs_check_search_started(const morris_mcts *mcts,
                                                                   morris_error **error)
{
    if (mcts->simulation_count)
        return MORRIS_OK;
    return mrs_fail(error, MORRIS_E_ILLEGAL, "no search has been started");
}

#endif
