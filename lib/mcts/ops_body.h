/* ops_body.h: the code of mrs_mcts_ops, for a source file that defines MRS_MCTS_OPS_NAME. */
#include "batch/row_writer.h"
#include "mcts/selection.h"

#include <float.h>

/* A playout ignores repetition, so it needs a limit. One that reaches it is a draw. */
static constexpr unsigned MAX_PLAYOUT_STEPS = 400;

static void write_leaves(const morris_mcts *mcts, const morris_batch_buffers *out)
{
    const mrs_encoder *encoder = &mcts->roots->encoder;
    const size_t fast_row_count = mrs_min(mcts->leaf_count, mcts->overrun_safe_row_count);
    for (size_t row = 0; row < fast_row_count; row++) {
        const mrs_position position = mrs_copy_position(&mcts->leaves[row].position);
        uint64_t slides = mcts->leaves[row].legal_slides;
        mrs_write_position_row(encoder->rules, encoder, &position, row, out);
        if (out->masks && slides) {
            mrs_write_slide_mask(encoder, slides, out->masks + row * encoder->action_count);
        } else if (out->masks) {
            mrs_move_set steps;
            mrs_generate_steps(encoder->rules, &position, &steps);
            mrs_write_mask(encoder, &steps, out->masks + row * encoder->action_count);
        }
    }
    for (size_t row = 0; mrs_has_extra_buffers(out) && row < fast_row_count; row++)
        mrs_write_extra_row(encoder, &mcts->leaves[row].position, true, row, out);
    for (size_t row = fast_row_count; row < mcts->leaf_count; row++)
        mrs_write_row(encoder, &mcts->leaves[row].position, true, row, out);
}

/* Copies to `out` the items of `row` that belong to `steps`. Returns the greatest of their bit
 * patterns, each masked by `pattern_mask`. */
MRS_INLINE uint32_t gather_priors(const mrs_encoder *encoder, const mrs_move_set *steps,
                                  const float *row, uint32_t pattern_mask, float *out)
{
    const morris_rules *rules = encoder->rules;
    uint32_t max_pattern = 0;
    for (const mrs_move_bitset *bitset = steps->bitsets;
         bitset < steps->bitsets + steps->bitset_count; bitset++) {
        const float *first = row;
        const uint16_t *offsets = mrs_point_ends;
        uint64_t members = bitset->set;
        if (bitset->ends == mrs_point_ends)
            first += mrs_align_point_actions(encoder, bitset, &members);
        else
            offsets = encoder->slide_actions[mrs_get_slide_word_index(rules, bitset)];
        for (; members; out++) {
            uint32_t pattern = 0;
            memcpy(&pattern, &first[offsets[mrs_pop_lsb(&members)]], sizeof pattern);
            memcpy(out, &pattern, sizeof pattern);
            max_pattern = mrs_max(max_pattern, pattern & pattern_mask);
        }
    }
    return max_pattern;
}

[[nodiscard]] static MRS_NOINLINE morris_status check_priors(const morris_mcts *mcts,
                                                             const mrs_move_set *steps,
                                                             const float *priors, size_t row,
                                                             morris_error **error)
{
    const mrs_encoder *encoder = &mcts->roots->encoder;
    bool are_logits = mcts->options.priors_are_logits;
    for (unsigned i = 0, count = mrs_count_steps(steps); i < count; i++) {
        unsigned action =
            mrs_encode_action(encoder->rules, encoder->numbering, mrs_select_step(steps, i));
        float prior = priors[row * encoder->action_count + action];
        if (!(prior <= FLT_MAX && (are_logits || prior >= 0)))
            return mrs_fail(error, MORRIS_E_ARGUMENT, "priors[%zu][%u] is %g; expected %s", row,
                            action, (double)prior,
                            are_logits ? "a finite logit or minus infinity"
                                       : "a finite number that is not negative");
    }
    return MORRIS_OK;
}

/* Prefetches the node of `leaf` and, as far as they are known without generating its steps, the
 * items of `row` that it needs. */
MRS_INLINE void prefetch_priors(const mrs_encoder *encoder, const mrs_leaf *leaf, const float *row)
{
    if (leaf->edge.node)
        __builtin_prefetch(&leaf->edge.node->parent);
    __builtin_prefetch(row);
    uint64_t slides = leaf->legal_slides;
    for (unsigned i = 0; i < 10; i++, slides &= slides - 1)
        __builtin_prefetch(row + encoder->slide_actions[0][mrs_find_lsb_or_64(slides)]);
}

static morris_status store_priors(morris_mcts *mcts, const float *priors, morris_error **error)
{
    /* As integers, the floats from 0 to FLT_MAX are those below infinity. A logit's sign is masked
     * off. Any other value gets the exact check. */
    constexpr uint32_t INFINITY_PATTERN = 0x7f800000;
    constexpr size_t PREFETCH_DISTANCE = 8; /* In rows. */
    const uint32_t pattern_mask = mcts->options.priors_are_logits ? INT32_MAX : UINT32_MAX;
    const mrs_encoder *encoder = &mcts->roots->encoder;
    for (size_t row = 0; row < mcts->leaf_count; row++) {
        if (row + PREFETCH_DISTANCE < mcts->leaf_count)
            prefetch_priors(encoder, &mcts->leaves[row + PREFETCH_DISTANCE],
                            priors + (row + PREFETCH_DISTANCE) * encoder->action_count);
        const mrs_leaf *leaf = &mcts->leaves[row];
        mrs_move_set steps;
        unsigned count = mrs_generate_steps(encoder->rules, &leaf->position, &steps);
        mrs_arena_handle handle = mrs_allocate_in_arena(&mcts->arena, count * sizeof *priors);
        if (!handle)
            return mrs_fail_memory(error);
        mrs_get_edge(leaf->edge)->child = handle;
        __builtin_prefetch((char *)mrs_get_arena_pointer(&mcts->arena, handle) +
                           8 * MRS_CACHE_LINE_BYTES);
        uint32_t max_pattern =
            gather_priors(encoder, &steps, priors + row * encoder->action_count, pattern_mask,
                          mrs_get_arena_pointer(&mcts->arena, handle));
        if (MRS_UNLIKELY(max_pattern >= INFINITY_PATTERN))
            MRS_TRY(check_priors(mcts, &steps, priors, row, error));
    }
    return MORRIS_OK;
}

/* The result of one random playout, for the side to move in `start`. */
static MRS_NOINLINE int run_playout(const morris_rules *rules, const mrs_position *start,
                                    uint64_t *random_state)
{
    mrs_position position = mrs_copy_position(start);
    mrs_terminal_status status = 0;
    for (unsigned i = 0; !status && i < MAX_PLAYOUT_STEPS; i++) {
        mrs_play_step(rules, &position, mrs_choose_random_step(rules, &position, random_state));
        status = mrs_get_status_with_draws(rules, &position, 1);
    }
    return mrs_get_reward(status, &position, mrs_get_side_to_move(start));
}

static void back_up_leaves(morris_mcts *mcts, const float *values)
{
    const bool has_virtual_loss = mrs_has_virtual_loss(mcts);
    for (size_t row = 0; row < mcts->leaf_count; row++) {
        const mrs_leaf *leaf = &mcts->leaves[row];
        float value = values ? values[row]
                             : (float)run_playout(mcts->roots->rules, &leaf->position,
                                                  &leaf->edge.tree->random_state);
        mrs_get_edge(leaf->edge)->state = MRS_EDGE_EVALUATED;
        mrs_back_up(leaf->edge, !has_virtual_loss, mrs_get_side_to_move(&leaf->position), value,
                    has_virtual_loss);
    }
}

const mrs_mcts_ops MRS_PER_CPU(MRS_MCTS_OPS_NAME) = {
    .select_leaves = select_leaves,
    .write_leaves = write_leaves,
    .store_priors = store_priors,
    .back_up_leaves = back_up_leaves,
};
