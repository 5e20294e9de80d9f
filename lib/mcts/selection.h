/* selection.h: descending the trees by the PUCT rule, to find their leaves. Part of ops_body.h. */
#ifndef MRS_MCTS_SELECTION_H
#define MRS_MCTS_SELECTION_H

#include "mcts/mcts.h"

#include <math.h>

/* The first edge of `node` with the greatest mean value + `scale` * exploration weight. */
MRS_INLINE unsigned select_edge(const mrs_tree_node *node, float scale)
{
    const float *mean_values = mrs_get_mean_values(node);
    const float *weights = mrs_get_exploration_weights(node);
#if defined(__AVX2__)
    /* Each lane keeps its best score, and the first index that had it. */
    __m256 best_scores = _mm256_set1_ps(-INFINITY);
    __m256i indexes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    __m256i best_indexes = indexes;
    for (size_t i = 0; i < node->padded_edge_count; i += MRS_EDGE_VECTOR_LENGTH) {
        __m256 scores = _mm256_load_ps(mean_values + i) + scale * _mm256_load_ps(weights + i);
        best_indexes = _mm256_max_epi32(best_indexes, indexes & (__m256i)(scores > best_scores));
        best_scores = _mm256_max_ps(best_scores, scores);
        indexes = _mm256_add_epi32(indexes, _mm256_set1_epi32(MRS_EDGE_VECTOR_LENGTH));
    }
    __m256 maximum =
        _mm256_max_ps(best_scores, _mm256_permute2f128_ps(best_scores, best_scores, 1));
    maximum = _mm256_max_ps(maximum, _mm256_permute_ps(maximum, 0x4e));
    maximum = _mm256_max_ps(maximum, _mm256_permute_ps(maximum, 0xb1));
    best_indexes |= (__m256i)(best_scores < maximum);
    __m128i packed = _mm_packs_epi32(_mm256_castsi256_si128(best_indexes),
                                     _mm256_extracti128_si256(best_indexes, 1));
    return (uint16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(packed));
#else
    unsigned best_index = 0;
    float best_score = -INFINITY;
    for (unsigned i = 0; i < node->edge_count; i++) {
        float score = mean_values[i] + scale * weights[i];
        best_index = score > best_score ? i : best_index;
        best_score = mrs_max(best_score, score);
    }
    return best_index;
#endif
}

/* The terminal status of `position`, which `step` reaches from `node`, given the history in `slot`
 * and the path from the root. False if memory runs out. */
[[nodiscard]] MRS_INLINE bool find_terminal_status(const morris_rules *rules, mrs_slot *slot,
                                                   const mrs_tree_node *node, mrs_step step,
                                                   const mrs_position *position,
                                                   mrs_terminal_status *status)
{
    *status = mrs_get_terminal_status(rules, position);
    if (*status)
        return true;
    uint32_t occurrences = 1;
    bool can_recur = rules->options.repetition && mrs_is_reversible_step(step);
    for (; can_recur && node->parent; node = node->parent) {
        occurrences += mrs_is_same_position(&node->position, position);
        can_recur = node->is_reversible;
    }
    /* The root and the positions before it are in the slot, whose filter is asked first. */
    uint32_t max_earlier_count = can_recur ? mrs_query_filter(slot, position) : 0;
    if (max_earlier_count > 1 ||
        (max_earlier_count && mrs_get_draw_rule_status(rules, position, occurrences + 1))) {
        if (!mrs_get_slot_game(rules, slot))
            return false;
        occurrences += mrs_count_repetitions(slot->game, position);
    }
    *status = mrs_get_draw_rule_status(rules, position, occurrences);
    return true;
}

/* The position at the end of `edge`, in the tree whose root is in `slot`. */
MRS_INLINE mrs_position get_edge_position(const morris_rules *rules, const mrs_slot *slot,
                                          mrs_edge_reference edge)
{
    if (MRS_UNLIKELY(!edge.node))
        return mrs_copy_position(&slot->position);
    mrs_position position = mrs_copy_position(&edge.node->position);
    mrs_play_step(rules, &position, mrs_get_edge(edge)->step);
    return position;
}

[[nodiscard]] static MRS_NOINLINE bool expand_edge(morris_mcts *mcts, const mrs_slot *slot,
                                                   mrs_edge_reference edge)
{
    const mrs_position position = get_edge_position(mcts->roots->rules, slot, edge);
    mrs_move_set steps;
    mrs_generate_steps(mcts->roots->rules, &position, &steps);
    return mrs_expand_edge(&mcts->arena, &mcts->options, edge, &position, &steps);
}

/* Requests all of a node with up to 12 edges at once, instead of one cache miss after another. */
MRS_INLINE void prefetch_node(const mrs_tree_node *node)
{
    for (size_t line = 0; line < 7; line++)
        __builtin_prefetch((const char *)node + line * MRS_CACHE_LINE_BYTES);
}

typedef enum descent_result : uint8_t {
    DESCENT_FOUND_LEAF,
    DESCENT_COMPLETED, /* It reached a proved value, and has backed that up. */
    DESCENT_COLLIDED,  /* It reached a leaf that is already pending, and changed nothing. */
    DESCENT_OUT_OF_MEMORY
} descent_result;

/* Runs the selection phase of one simulation in `tree`, whose root is in `slot`. */
MRS_INLINE descent_result descend(morris_mcts *mcts, mrs_tree *tree, mrs_slot *slot)
{
    const morris_rules *rules = mcts->roots->rules;
    mrs_edge_reference reference = {.tree = tree};
    mrs_edge *edge = &tree->root_edge;
    while (edge->state == MRS_EDGE_EXPANDED || edge->state == MRS_EDGE_EVALUATED) {
        if (edge->state == MRS_EDGE_EVALUATED && !expand_edge(mcts, slot, reference))
            return DESCENT_OUT_OF_MEMORY;
        reference.node = mrs_get_arena_pointer(&mcts->arena, edge->child);
        prefetch_node(reference.node);
        reference.index = select_edge(reference.node,
                                      mcts->options.exploration * sqrtf((float)edge->visit_count));
        edge = &mrs_get_edges(reference.node)[reference.index];
    }
    if (MRS_UNLIKELY(edge->state == MRS_EDGE_PENDING))
        return DESCENT_COLLIDED;

    if (MRS_LIKELY(edge->state == MRS_EDGE_UNVISITED)) {
        const mrs_position position = get_edge_position(rules, slot, reference);
        mrs_terminal_status status = 0;
        if (reference.node &&
            !find_terminal_status(rules, slot, reference.node, edge->step, &position, &status))
            return DESCENT_OUT_OF_MEMORY;
        if (MRS_LIKELY(!status)) {
            mrs_leaf *leaf = &mcts->leaves[mcts->leaf_count++];
            mrs_assign_position(&leaf->position, &position);
            leaf->legal_slides = mrs_find_legal_slides(rules, &position);
            leaf->edge = reference;
            edge->state = MRS_EDGE_PENDING;
            if (mrs_has_virtual_loss(mcts))
                mrs_back_up(reference, 1, 0, 0, -1);
            return DESCENT_FOUND_LEAF;
        }
        edge->state = mrs_get_proved_state(mrs_get_reward(status, &position, reference.node->side));
    }
    mrs_back_up(reference, 1, reference.node->side, (float)mrs_get_proved_value(edge), 0);
    if (mcts->options.prove_values)
        mrs_propagate_proof(reference);
    return DESCENT_COMPLETED;
}

/* Prefetches the root of tree `index`, and the filter that its descent will query. */
MRS_INLINE void prefetch_tree(const morris_mcts *mcts, size_t index)
{
    const mrs_edge *root_edge = &mcts->trees[index].root_edge;
    if (root_edge->state == MRS_EDGE_EXPANDED)
        prefetch_node(mrs_get_arena_pointer(&mcts->arena, root_edge->child));
    if (mcts->roots->can_repeat)
        mrs_prefetch_filter(&mcts->roots->slots[index]);
}

static bool select_leaves(morris_mcts *mcts)
{
    constexpr size_t PREFETCH_DISTANCE = 4; /* In trees. */
    const size_t tree_count = mcts->roots->size;
    for (; mcts->next_tree_index < tree_count; mcts->next_tree_index++) {
        size_t index = mcts->next_tree_index;
        mrs_tree *tree = &mcts->trees[index];
        if (index + PREFETCH_DISTANCE < tree_count)
            prefetch_tree(mcts, index + PREFETCH_DISTANCE);
        /* The root's own evaluation is a visit, but not a simulation. */
        while (mcts->tree_leaf_count < mcts->options.leaves_per_tree &&
               tree->root_edge.visit_count <= mcts->simulation_count &&
               !mrs_is_edge_proved(&tree->root_edge)) {
            descent_result result = descend(mcts, tree, &mcts->roots->slots[index]);
            if (MRS_UNLIKELY(result == DESCENT_OUT_OF_MEMORY))
                return false;
            if (result == DESCENT_COLLIDED)
                break;
            mcts->tree_leaf_count += result == DESCENT_FOUND_LEAF;
        }
        mcts->tree_leaf_count = 0;
    }
    return true;
}

#endif
