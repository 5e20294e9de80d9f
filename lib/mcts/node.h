/* node.h: the nodes and edges of a search tree, and the updates of their statistics.
 *
 * An edge is one step. Most evaluated positions are never visited again, so such a position gets
 * only an array of the caller's priors. It becomes a node when a simulation first passes through
 * it. All values are from -1 to 1, for the side that plays the edge. */
#ifndef MRS_MCTS_NODE_H
#define MRS_MCTS_NODE_H

#include <morris/mcts.h>

#include "mcts/arena.h"
#include "position/movegen.h"

/* What is known of the position at the end of an edge. */
typedef enum mrs_edge_state : uint8_t {
    MRS_EDGE_UNVISITED,
    MRS_EDGE_PENDING,   /* It is a leaf that the caller is evaluating. */
    MRS_EDGE_EVALUATED, /* `child` holds its priors as the caller gave them; 0 if uniform. */
    MRS_EDGE_EXPANDED,  /* `child` is its mrs_tree_node. */
    /* It is final or proved. These are in the order of their values. */
    MRS_EDGE_LOST,
    MRS_EDGE_DRAWN,
    MRS_EDGE_WON
} mrs_edge_state;

typedef struct mrs_edge {
    float prior;
    uint32_t visit_count; /* Virtual visits included. */
    mrs_arena_handle child;
    mrs_step step;
    mrs_edge_state state;
} mrs_edge;

/* Selection reads the two float arrays of a node in vectors of this many. */
constexpr size_t MRS_EDGE_VECTOR_LENGTH = 8;

/* Three arrays follow a node in memory, each with an item per edge: the mean values; the
 * exploration weights, prior / (1 + visit_count); and the edges. The first two are padded to whole
 * vectors, with a mean value of minus infinity. */
typedef struct mrs_tree_node {
    alignas(MRS_ARENA_UNIT_BYTES) mrs_position position;
    struct mrs_tree_node *parent; /* Null for the root. */
    uint16_t parent_edge_index;
    uint16_t edge_count, padded_edge_count;
    uint8_t side;       /* Of `position`; a backup reads this cache line only. */
    bool is_reversible; /* The step from the parent leaves earlier positions able to recur. */
} mrs_tree_node;

/* The root is the child of an edge that belongs to no node, and is played by the root's side. */
typedef struct mrs_tree {
    mrs_edge root_edge;
    float root_value;
    uint8_t root_side;
    uint64_t random_state;
} mrs_tree;

/* Edge `index` of `node`, or the root edge of `tree` if `node` is null. */
typedef struct mrs_edge_reference {
    mrs_tree *tree;
    mrs_tree_node *node;
    unsigned index;
} mrs_edge_reference;

MRS_INLINE float *mrs_get_mean_values(const mrs_tree_node *node)
{
    return (float *)(node + 1);
}

MRS_INLINE float *mrs_get_exploration_weights(const mrs_tree_node *node)
{
    return mrs_get_mean_values(node) + node->padded_edge_count;
}

MRS_INLINE mrs_edge *mrs_get_edges(const mrs_tree_node *node)
{
    return (mrs_edge *)(mrs_get_exploration_weights(node) + node->padded_edge_count);
}

MRS_INLINE mrs_edge *mrs_get_edge(mrs_edge_reference reference)
{
    return reference.node ? &mrs_get_edges(reference.node)[reference.index]
                          : &reference.tree->root_edge;
}

MRS_INLINE bool mrs_is_edge_proved(const mrs_edge *edge)
{
    return edge->state >= MRS_EDGE_LOST;
}

/* -1, 0 or 1. */
MRS_INLINE int mrs_get_proved_value(const mrs_edge *edge)
{
    assert(mrs_is_edge_proved(edge));
    return (int)edge->state - MRS_EDGE_DRAWN;
}

MRS_INLINE mrs_edge_state mrs_get_proved_state(int value)
{
    return (mrs_edge_state)(MRS_EDGE_DRAWN + value);
}

MRS_INLINE void mrs_update_mean(mrs_edge *edge, float *mean_value, uint32_t added_visits,
                                float added_value)
{
    float value_sum = *mean_value * (float)edge->visit_count + added_value;
    edge->visit_count += added_visits;
    *mean_value = value_sum / (float)edge->visit_count;
}

/* Updates every edge from `leaf` up to the root. Each gains `added_visits`. Its value sum gains
 * `value`, which is for `side` and is negated for the other side, plus `virtual_value`. */
MRS_INLINE void mrs_back_up(mrs_edge_reference leaf, uint32_t added_visits, unsigned side,
                            float value, float virtual_value)
{
    float added_values[2];
    added_values[side] = virtual_value + value;
    added_values[!side] = virtual_value - value;
    unsigned index = leaf.index;
    for (mrs_tree_node *node = leaf.node; node; node = node->parent) {
        mrs_edge *edge = &mrs_get_edges(node)[index];
        mrs_update_mean(edge, &mrs_get_mean_values(node)[index], added_visits,
                        added_values[node->side]);
        mrs_get_exploration_weights(node)[index] = edge->prior / (float)(1 + edge->visit_count);
        index = node->parent_edge_index;
    }
    mrs_update_mean(&leaf.tree->root_edge, &leaf.tree->root_value, added_visits,
                    added_values[leaf.tree->root_side]);
}

/* Turns the evaluated `position` at the end of `parent_edge` into a node with an edge for each of
 * its legal `steps`. False, with no change, if memory runs out. */
[[nodiscard]] bool mrs_expand_edge(mrs_arena *arena, const morris_mcts_options *options,
                                   mrs_edge_reference parent_edge, const mrs_position *position,
                                   const mrs_move_set *steps);

/* MCTS-Solver: after `edge` has been proved and visited, proves the edges above it that follow by
 * minimax. */
void mrs_propagate_proof(mrs_edge_reference edge);

#endif
