/** @file mcts.h
 * A batched Monte Carlo tree search, for which the caller supplies the evaluation. */
#ifndef MORRIS_MCTS_H
#define MORRIS_MCTS_H

#include <morris/batch.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup mcts Tree search
 * AlphaZero's search over many games at once, with any network.
 *
 * The search has one tree for each slot of a ::morris_batch. It hands you the leaves of all trees
 * as arrays, and takes back a prior for each action and a value for each leaf:
 *
 * @code
 * morris_mcts_start_search(mcts, batch, 100, NULL);
 * while (morris_mcts_select_leaves(mcts, &leaves, &count, NULL) == MORRIS_OK && count > 0) {
 *     run_network(leaves.planes, count, priors, values);
 *     morris_mcts_expand_leaves(mcts, priors, values, NULL);
 * }
 * morris_mcts_get_results(mcts, &results, NULL);
 * @endcode
 *
 * A simulation descends by the PUCT rule. It takes the action with the greatest
 * `Q + exploration * P * sqrt(N) / (1 + n)`, where `P` is the action's prior, `n` its visits, `Q`
 * their mean value (0 if there are none), and `N` the visits of the position, its own evaluation
 * included. A tie goes to the lowest action, or to a random one in a position without priors.
 *
 * An edge is one action, so a value changes sign only where the player changes. A final position
 * is scored by the rules and is never a leaf. Draws by `repetition` and `quiet_limit` take the
 * root's history into account; `max_steps` does not apply within a tree.
 * @{
 */

/** The trees of a search. It keeps its rules alive. For several threads, give each its own. */
typedef struct morris_mcts morris_mcts;

/** Options of morris_mcts_new(). */
typedef struct morris_mcts_options {
    uint32_t struct_size;       /**< `sizeof` this struct. */
    morris_numbering numbering; /**< Of masks, priors and results. The batch must have the same. */
    /** Seeds root noise, ties and playouts. Each tree has a random sequence of its own. */
    uint64_t seed;
    float exploration;    /**< The PUCT constant, at most 1,000,000; 0 means 1.5. */
    float noise_fraction; /**< The weight of Dirichlet noise in a root's priors, from 0 to 1. */
    /** The noise's concentration, at most 1,000,000; 0 means 10 over the number of legal actions.
     */
    float noise_alpha;
    /** The maximum leaves per tree in one selection, at most 1,024; 0 means 1. A pending leaf
     * counts as a virtual loss on its path, so that the next descent takes another. */
    uint32_t leaves_per_tree;
    uint32_t priors_are_logits; /**< 1 to apply softmax to the priors of the legal actions. */
    /** 1 to propagate proved wins, draws and losses by minimax (MCTS-Solver). A tree then avoids
     * actions that are proved to lose, and stops early if its root is proved. */
    uint32_t prove_values;
} morris_mcts_options;

/**
 * The caller's arrays that morris_mcts_get_results() fills, each with one item or row for each
 * tree. A row has an item for each action of the search's numbering. Any may be NULL.
 *
 * Values are from -1 to 1, for the player to act at the root. A tree that has begun no simulation
 * has rows of zeros and no best action. So has a finished game, whose value is its result.
 */
typedef struct morris_mcts_results {
    uint32_t struct_size;   /**< `sizeof` this struct. */
    uint32_t reserved;      /**< Zero. */
    uint32_t *visit_counts; /**< Rows: the simulations that began with each action. */
    /** Rows: the visit counts, scaled to sum to 1. With `prove_values`, actions that are proved to
     * be worse than the root's value get 0. */
    float *policies;
    float *action_values; /**< Rows: each action's mean or proved value; 0 if it has no visit. */
    float *values;        /**< The root's mean or proved value. */
    /** The action with the greatest policy, then the greatest value; or #MORRIS_ACTION_NONE. */
    morris_action *best_actions;
} morris_mcts_results;

/**
 * Creates a search.
 *
 * @param[in]  rules      The rules.
 * @param[in]  tree_count The number of trees, at least 1.
 * @param[in]  options    NULL for the defaults.
 * @param[out] out        The search. Release it with morris_mcts_free().
 * @param[out] error      Optional details.
 * @retval MORRIS_E_LIMIT   `leaves_per_tree` is above 1,024, or its product with @p tree_count is
 *                          above 16,777,216.
 * @retval MORRIS_E_ILLEGAL The start position is final, whichever side starts.
 * @since 1.1
 */
MORRIS_API morris_status morris_mcts_new(const morris_rules *rules, size_t tree_count,
                                         const morris_mcts_options *options, morris_mcts **out,
                                         morris_error **error);

/**
 * Releases a search.
 * @param[in] mcts The search, or NULL.
 * @since 1.1
 */
MORRIS_API void morris_mcts_free(morris_mcts *mcts);

/**
 * Discards the trees and any pending leaves, and roots a new tree at each slot of @p batch. The
 * memory of the old trees is reused.
 *
 * @param[in,out] mcts             The search.
 * @param[in]     batch            The games. They are copied, so the batch may change afterwards.
 * @param[in]     simulation_count The simulations that each tree runs after the evaluation of its
 *                                 root, from 1 to 10,000,000.
 * @param[out]    error            Optional details.
 * @retval MORRIS_E_MISMATCH The rules, size or numbering of @p batch are not those of the search.
 * @retval MORRIS_E_LIMIT    @p simulation_count is above its limit.
 * @since 1.1
 */
MORRIS_API morris_status morris_mcts_start_search(morris_mcts *mcts, const morris_batch *batch,
                                                  uint32_t simulation_count, morris_error **error);

/**
 * Descends every unfinished tree, and writes the positions that need evaluation to the first rows
 * of @p buffers, as morris_batch_observe() would. They are in the order of their trees. Until
 * morris_mcts_expand_leaves() succeeds, calling this again gives the same leaves.
 *
 * @param[in,out] mcts       The search.
 * @param[in]     buffers    Optional. Each array needs `tree_count * leaves_per_tree` rows. Rows
 *                           after the leaves may be overwritten.
 * @param[out]    leaf_count The number of leaves; 0 when the search is finished.
 * @param[out]    error      Optional details.
 * @retval MORRIS_E_ILLEGAL No search has been started.
 * @retval MORRIS_E_MEMORY  An allocation failed. Another call resumes the selection.
 * @since 1.1
 */
MORRIS_API morris_status morris_mcts_select_leaves(morris_mcts *mcts,
                                                   const morris_batch_buffers *buffers,
                                                   size_t *leaf_count, morris_error **error);

/**
 * Completes the simulations of the pending leaves with their evaluations.
 *
 * @param[in,out] mcts   The search.
 * @param[in]     priors A row for each leaf, with an item for each action; or NULL for uniform
 *                       priors. Only the legal actions are read, and their priors are normalized.
 *                       If those are all 0, they become uniform.
 * @param[in]     values For each leaf, its value from -1 to 1 for its player to act; or NULL for
 *                       the result of one random playout, which ignores `repetition` and is a draw
 *                       after 400 steps.
 * @param[out]    error  Optional details, with the row at fault.
 * @retval MORRIS_E_ARGUMENT A value is out of range, or a prior is negative, infinite or NaN. A
 *                           logit may be negative, or minus infinity.
 * @retval MORRIS_E_ILLEGAL  No leaves are pending.
 * @since 1.1
 */
MORRIS_API morris_status morris_mcts_expand_leaves(morris_mcts *mcts, const float *priors,
                                                   const float *values, morris_error **error);

/**
 * Reads the statistics of the completed simulations. The search need not be finished.
 *
 * @param[in]  mcts    The search.
 * @param[in]  results The arrays to fill.
 * @param[out] error   Optional details.
 * @retval MORRIS_E_ILLEGAL No search has been started.
 * @since 1.1
 */
MORRIS_API morris_status morris_mcts_get_results(const morris_mcts *mcts,
                                                 const morris_mcts_results *results,
                                                 morris_error **error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
