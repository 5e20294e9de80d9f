/* proof.h: a bounded proof search for wins that a draw rule may prevent.
 *
 * A shortest win never repeats a position. So, of the whole repetition rule, only the positions
 * whose next occurrence draws matter, and the search can treat those as fixed draws. A node's
 * result is then independent of the path to it, and the nodes form a graph.
 *
 * The graph holds only positions that the tables give as won and that fail a test of draw_rules.h.
 * Each has bounds on its true distance. The lower bound starts at the distance in the tables, and
 * iterative deepening narrows the bounds. With tables of values only, a distance in the graph is
 * the number of turns until the win is certain. */
#ifndef MRS_PROOF_H
#define MRS_PROOF_H

#include "base/hash_index.h"
#include "tables/draw_rules.h"

/* The distance of a position that cannot be won. */
constexpr int32_t MRS_NO_WIN = INT32_MAX / 2;
constexpr uint32_t MRS_NO_PROOF_NODE = UINT32_MAX;

typedef struct mrs_proof_node {
    mrs_position position;
    int32_t table_distance;
    int32_t min_distance, max_distance; /* MRS_NO_WIN as the maximum: no win is proved yet. */
    int32_t leaf_distance; /* The mover's best distance through successors that are not nodes. */
    uint32_t first_edge, edge_count;
    bool is_winner_to_move, is_expanded;
    bool may_win; /* Scratch for the detection of cycles. */
} mrs_proof_node;

/* The caller sets the first three fields and zeroes the rest. */
typedef struct mrs_proof {
    mrs_prober *prober;
    bool counts_quiet_turns; /* If false, the search ignores the quiet limit. */
    size_t max_node_count;

    uint64_t work;   /* Successors generated plus nodes visited. */
    bool is_stopped; /* By max_node_count, the poll, a gap in the tables or a failure. */

    uint64_t work_limit;
    mrs_proof_node *nodes;
    uint32_t *edges; /* Node indexes. */
    size_t node_count, node_capacity, edge_count, edge_capacity;
    size_t expansion_count, expansions_at_cycle_check;
    mrs_hash_index index;
} mrs_proof;

/* The index of the node for `position`, which `winner` wins according to the tables and which fails
 * a test of draw_rules.h. MRS_NO_PROOF_NODE if the proof has stopped. */
uint32_t mrs_add_proof_root(mrs_proof *proof, const mrs_position *position, unsigned winner);

/* Narrows the bounds of a node until they meet, or for about `work` more units of work. Returns
 * false if further calls can narrow them no more. */
bool mrs_refine_proof(mrs_proof *proof, uint32_t node_index, uint64_t work);

void mrs_destroy_proof(mrs_proof *proof);

#endif
