/* proof.c: see proof.h. */
#include "tables/proof.h"

#include "base/array.h"
#include "base/error.h"
#include "base/numeric.h"
#include "position/turns.h"

#include <stdlib.h>

/* The longest win that is searched for, which bounds the depth of recursion. */
constexpr int32_t MAX_BOUND = 1000;
/* In a pass over the graph, this many edges count as one unit of work. */
constexpr size_t EDGES_PER_WORK_UNIT = 16;

/* A successor is either a node, or a leaf with an exact `distance`. */
typedef struct successor {
    uint32_t node_index;
    int32_t distance;
} successor;

static constexpr successor NOT_WON = {MRS_NO_PROOF_NODE, MRS_NO_WIN};

static void add_work(mrs_proof *proof, uint32_t work)
{
    const mrs_prober *prober = proof->prober;
    proof->work += work;
    if (prober->poll && !proof->is_stopped)
        proof->is_stopped = !prober->poll(prober->poll_context, work);
}

static bool must_pause(const mrs_proof *proof)
{
    return proof->is_stopped || proof->work >= proof->work_limit;
}

static void stop_for_memory(mrs_proof *proof)
{
    proof->is_stopped = true;
    if (!proof->prober->status)
        proof->prober->status = mrs_fail_memory(proof->prober->error);
}

static uint32_t find_node(mrs_proof *proof, const mrs_position *position)
{
    if (!proof->node_count)
        return MRS_NO_PROOF_NODE;
    for (uint32_t *slot =
             mrs_get_first_slot(&proof->index, mrs_compute_position_key(position, true));
         *slot; slot = mrs_get_next_slot(&proof->index, slot)) {
        const mrs_position *other = &proof->nodes[*slot - 1].position;
        if (mrs_is_same_position(other, position) && other->quiet_turns == position->quiet_turns)
            return *slot - 1;
    }
    return MRS_NO_PROOF_NODE;
}

[[nodiscard]] static bool grow_nodes(mrs_proof *proof)
{
    if (!mrs_reserve_array(&proof->nodes, &proof->node_capacity, proof->node_count + 64) ||
        !mrs_reset_hash_index(&proof->index, proof->node_capacity))
        return false;
    for (uint32_t i = 0; i < proof->node_count; i++)
        mrs_insert_index(&proof->index, mrs_compute_position_key(&proof->nodes[i].position, true),
                         i);
    return true;
}

static uint32_t add_node(mrs_proof *proof, const mrs_position *position, mrs_probe_result result)
{
    if (proof->node_count == proof->max_node_count)
        proof->is_stopped = true;
    else if (proof->node_count == proof->node_capacity && !grow_nodes(proof))
        stop_for_memory(proof);
    if (proof->is_stopped)
        return MRS_NO_PROOF_NODE;
    uint32_t index = (uint32_t)proof->node_count++;
    int32_t distance = mrs_max(result.distance, 1);
    proof->nodes[index] = (mrs_proof_node){.position = *position,
                                           .table_distance = distance,
                                           .min_distance = distance,
                                           .max_distance = MRS_NO_WIN,
                                           .is_winner_to_move = result.value == MORRIS_VALUE_WIN};
    mrs_insert_index(&proof->index, mrs_compute_position_key(position, true), index);
    return index;
}

/* Looks `position` up as a step towards a win for `winner`, and adds a node if it needs one. */
static successor classify_position(mrs_proof *proof, mrs_position position, unsigned winner)
{
    mrs_prober *prober = proof->prober;
    if (!proof->counts_quiet_turns)
        position.quiet_turns = 0;
    bool is_winner_to_move = mrs_get_side_to_move(&position) == winner;
    uint32_t index = find_node(proof, &position);
    if (index != MRS_NO_PROOF_NODE)
        return proof->nodes[index].is_winner_to_move == is_winner_to_move
                   ? (successor){.node_index = index}
                   : NOT_WON;
    if (mrs_get_terminal_result(mrs_get_status_in_game(prober->game, &position)) == MRS_DRAWN)
        return NOT_WON;
    mrs_probe_result result = mrs_look_up_position(prober, &position);
    proof->is_stopped |= result.value == MORRIS_VALUE_UNKNOWN;
    if (result.value != (is_winner_to_move ? MORRIS_VALUE_WIN : MORRIS_VALUE_LOSS))
        return NOT_WON;
    if (mrs_may_reach_repetition(prober, &position, result) ||
        (proof->counts_quiet_turns &&
         mrs_may_reach_quiet_limit(prober->game->rules, &position, result.distance)))
        return (successor){.node_index = add_node(proof, &position, result)};
    return (successor){MRS_NO_PROOF_NODE, mrs_max(result.distance, 0)};
}

uint32_t mrs_add_proof_root(mrs_proof *proof, const mrs_position *position, unsigned winner)
{
    return proof->is_stopped ? MRS_NO_PROOF_NODE
                             : classify_position(proof, *position, winner).node_index;
}

/* The winner minimizes the distance, and the loser maximizes it. */
static int32_t choose_distance(const mrs_proof_node *node, int32_t a, int32_t b)
{
    return node->is_winner_to_move ? mrs_min(a, b) : mrs_max(a, b);
}

typedef struct expansion {
    mrs_proof *proof;
    mrs_proof_node node; /* A copy, since adding successors moves the array. */
} expansion;

static void add_successor(void *context, morris_turn, const mrs_position *after)
{
    expansion *state = context;
    mrs_proof *proof = state->proof;
    mrs_proof_node *node = &state->node;
    if (proof->is_stopped || (!node->is_winner_to_move && node->leaf_distance == MRS_NO_WIN))
        return;
    unsigned winner = mrs_get_side_to_move(&node->position) ^ !node->is_winner_to_move;
    successor next = classify_position(proof, *after, winner);
    add_work(proof, 1);
    if (next.node_index == MRS_NO_PROOF_NODE)
        node->leaf_distance = choose_distance(node, node->leaf_distance, next.distance);
    else if (mrs_reserve_array(&proof->edges, &proof->edge_capacity, proof->edge_count + 1))
        proof->edges[proof->edge_count++] = next.node_index;
    else
        stop_for_memory(proof);
}

/* Leaves the node unexpanded if the proof stops meanwhile. */
static MRS_NOINLINE void expand_node(mrs_proof *proof, uint32_t index)
{
    expansion state = {proof, proof->nodes[index]};
    state.node.first_edge = (uint32_t)proof->edge_count;
    state.node.leaf_distance = state.node.is_winner_to_move ? MRS_NO_WIN : 0;
    mrs_visit_turns(proof->prober->game->rules, &state.node.position, add_successor, &state);
    if (proof->is_stopped)
        return;
    state.node.edge_count = (uint32_t)proof->edge_count - state.node.first_edge;
    state.node.is_expanded = true;
    proof->nodes[index] = state.node;
    proof->expansion_count++;
}

static bool is_decided_for_bound(const mrs_proof_node *node, int32_t bound)
{
    return node->max_distance <= bound || node->min_distance > bound;
}

/* Backs the successors' bounds up into `node`. Returns the most promising successor for the mover
 * among those that may or may not be won within `bound` - 1 turns, or MRS_NO_PROOF_NODE. */
static uint32_t update_node(const mrs_proof *proof, mrs_proof_node *node, int32_t bound)
{
    int32_t min_distance = node->leaf_distance, max_distance = node->leaf_distance;
    int64_t best_priority = INT64_MIN;
    uint32_t best_index = MRS_NO_PROOF_NODE;
    for (uint32_t i = 0; i < node->edge_count; i++) {
        uint32_t index = proof->edges[node->first_edge + i];
        const mrs_proof_node *child = &proof->nodes[index];
        min_distance = choose_distance(node, min_distance, child->min_distance);
        max_distance = choose_distance(node, max_distance, child->max_distance);
        int64_t difficulty = child->min_distance + 2 * (int64_t)child->position.quiet_turns;
        int64_t priority = node->is_winner_to_move ? -difficulty : difficulty;
        if (priority > best_priority && !is_decided_for_bound(child, bound - 1)) {
            best_priority = priority;
            best_index = index;
        }
    }
    node->min_distance = mrs_clamp(min_distance + 1, node->min_distance, MRS_NO_WIN);
    node->max_distance = mrs_min(max_distance + 1, node->max_distance);
    return best_index;
}

/* Decides whether the node is won within `bound` turns, unless the proof must pause first. */
static void search_node(mrs_proof *proof, uint32_t index, int32_t bound)
{
    add_work(proof, 1);
    if (!proof->nodes[index].is_expanded)
        expand_node(proof, index);
    while (proof->nodes[index].is_expanded) {
        uint32_t child_index = update_node(proof, &proof->nodes[index], bound);
        if (is_decided_for_bound(&proof->nodes[index], bound) || must_pause(proof))
            return;
        assert(child_index != MRS_NO_PROOF_NODE);
        search_node(proof, child_index, bound - 1);
    }
}

/* Whether the winner can force play from `node` to a win or to a node marked `may_win`. */
static bool can_force_progress(const mrs_proof *proof, const mrs_proof_node *node)
{
    if (node->min_distance == MRS_NO_WIN)
        return false;
    if (!node->is_expanded || node->max_distance < MRS_NO_WIN)
        return true;
    bool result = node->leaf_distance < MRS_NO_WIN;
    for (uint32_t i = 0; i < node->edge_count && result != node->is_winner_to_move; i++)
        result = proof->nodes[proof->edges[node->first_edge + i]].may_win;
    return result;
}

/* Where the loser can keep play in a cycle, deepening raises the lower bounds without end. This
 * finds such nodes as a least fixed point, taking every unexpanded node as won. */
static void mark_cycles_as_draws(mrs_proof *proof)
{
    for (size_t i = 0; i < proof->node_count; i++)
        proof->nodes[i].may_win = false;
    for (bool has_changed = true; has_changed;) {
        if (must_pause(proof))
            return;
        has_changed = false;
        for (size_t i = proof->node_count; i--;) {
            mrs_proof_node *node = &proof->nodes[i];
            if (!node->may_win && can_force_progress(proof, node))
                node->may_win = has_changed = true;
        }
        add_work(proof, (uint32_t)(1 + proof->edge_count / EDGES_PER_WORK_UNIT));
    }
    for (size_t i = 0; i < proof->node_count; i++)
        if (!proof->nodes[i].may_win)
            proof->nodes[i].min_distance = MRS_NO_WIN;
    proof->expansions_at_cycle_check = proof->expansion_count;
}

bool mrs_refine_proof(mrs_proof *proof, uint32_t node_index, uint64_t work)
{
    proof->work_limit = proof->work + work;
    for (;;) {
        const mrs_proof_node *node = &proof->nodes[node_index];
        int32_t bound = node->min_distance;
        if (bound >= node->max_distance || bound > MAX_BOUND || proof->is_stopped)
            return false;
        if (must_pause(proof))
            return true;
        /* Until some win is proved, the bound grows geometrically. */
        if (node->max_distance == MRS_NO_WIN)
            bound = mrs_min(bound + (bound - node->table_distance) / 2, MAX_BOUND);
        size_t expansion_count = proof->expansion_count;
        search_node(proof, node_index, bound);
        if (proof->expansion_count == expansion_count &&
            proof->expansions_at_cycle_check != expansion_count)
            mark_cycles_as_draws(proof);
    }
}

void mrs_destroy_proof(mrs_proof *proof)
{
    free(proof->nodes);
    free(proof->edges);
    mrs_destroy_hash_index(&proof->index);
}
