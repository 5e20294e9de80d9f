/* ops_body.h: the code of mrs_batch_ops, for a source file that defines MRS_BATCH_OPS_NAME. */
#include "batch/row_writer.h"
#include "batch/slow_path.h"

/* False for a finished game, and for a full log, which morris_batch_step() grows beforehand. */
MRS_INLINE bool can_step(const mrs_slot *slot)
{
    return slot->log_end != slot->log_limit;
}

/* Writes the rows of `slot` in any state. */
static MRS_NOINLINE void write_slot(const morris_batch *batch, const mrs_slot *slot,
                                    const morris_batch_buffers *out)
{
    size_t index = (size_t)(slot - batch->slots);
    if (index >= batch->overrun_safe_row_count || !can_step(slot)) {
        mrs_write_row(&batch->encoder, &slot->position, !mrs_is_slot_finished(batch, slot), index,
                      out);
        return;
    }
    mrs_move_set steps;
    mrs_generate_steps(batch->rules, &slot->position, &steps);
    mrs_write_basic_row(&batch->encoder, &slot->position, &steps, index, out);
    if (mrs_has_extra_buffers(out))
        mrs_write_extra_row(&batch->encoder, &slot->position, true, index, out);
}

/* The state of one morris_batch_step(). */
typedef struct step_context {
    morris_batch *batch;
    morris_batch_buffers out;
    size_t fast_row_count; /* Later rows are written by write_slot(). */
    size_t refused_count;
} step_context;

/* Logs `step`, by which `side` has reached `position`, ends the game if it is over, and writes the
 * slot's rows. `has_effects` is false if the step has only moved a man. */
MRS_INLINE void commit_step(const morris_rules *rules, morris_batch *batch,
                            const step_context *context, mrs_slot *slot, size_t index,
                            const mrs_position *position, mrs_step step, unsigned side,
                            bool has_effects)
{
    const mrs_encoder *encoder = &batch->encoder;
    const morris_batch_buffers *out = &context->out;
    mrs_record_step(slot, position, step);
    /* A placing is irreversible too, but placings add few positions to the filter. */
    if (MRS_UNLIKELY(mrs_get_step_kind(step) == MRS_REMOVE))
        mrs_clear_filter(slot);
    bool may_be_repeated = batch->can_repeat && mrs_insert_position(rules, slot, position);
    if (MRS_LIKELY(can_step(slot) && !may_be_repeated &&
                   !mrs_get_draw_rule_status(rules, position, 1) &&
                   !(has_effects && mrs_get_material_status(rules, position)) &&
                   index < context->fast_row_count)) {
        uint64_t slides = slot->legal_slides = mrs_find_legal_slides(rules, position);
        if (slides) {
            mrs_write_position_row(rules, encoder, position, index, out);
            if (out->masks)
                mrs_write_slide_mask(encoder, slides, out->masks + index * encoder->action_count);
            return;
        }
        /* Only after a placing is another likely, so the other steps skip this test. */
        uint64_t placings = mrs_is_placing(step) ? mrs_find_placings_fast(rules, position) : 0;
        if (placings) {
            mrs_write_position_row(rules, encoder, position, index, out);
            if (out->masks)
                mrs_write_placing_mask(encoder, placings,
                                       out->masks + index * encoder->action_count);
            return;
        }
        mrs_move_set steps;
        mrs_generate_steps(rules, position, &steps);
        /* The generator gives a blocked side the pass, whether or not the rules allow it. */
        if (MRS_LIKELY(steps.bitsets[0].base != MRS_PASS)) {
            mrs_write_basic_row(encoder, position, &steps, index, out);
            return;
        }
    }
    complete_step(batch, slot, side, may_be_repeated, out);
    write_slot(batch, slot, out);
}

/* Plays `step`, which is 0 or any decoded action, or refuses it. */
static MRS_NOINLINE void play_any_step(step_context *context, mrs_slot *slot, size_t index,
                                       mrs_step step)
{
    const morris_rules *rules = context->batch->rules;
    mrs_position position = mrs_copy_position(&slot->position);
    step = mrs_resolve_point_action(step, mrs_get_pending_removals(&position));
    morris_refusal refusal = MRS_LIKELY(can_step(slot)) ? mrs_check_step(rules, &position, step)
                                                        : MORRIS_REFUSAL_GAME_OVER;
    if (MRS_UNLIKELY(refusal)) {
        context->refused_count++;
        refuse_action(context->batch, slot, refusal, &context->out);
        write_slot(context->batch, slot, &context->out);
        return;
    }
    unsigned side = mrs_get_side_to_move(&position);
    mrs_play_step(rules, &position, step);
    commit_step(rules, context->batch, context, slot, index, &position, step, side, true);
}

/* Plays `step`, a placing or a move, if it is legal and only moves a man. Most steps are like that,
 * and with all else left to play_any_step() they stay in registers. Returns whether it played. */
MRS_INLINE bool try_plain_step(const morris_rules *rules, morris_batch *batch,
                               const step_context *context, mrs_slot *slot, size_t index,
                               mrs_step step, bool is_known_legal)
{
    mrs_position position = mrs_copy_position(&slot->position);
    if (!is_known_legal && MRS_UNLIKELY(!can_step(slot) || mrs_check_move(rules, &position, step)))
        return false;
    unsigned side = mrs_get_side_to_move(&position);
    uint64_t other_men = mrs_apply_move(rules, &position, step);
    if (MRS_UNLIKELY(mrs_may_have_effects(rules, &position, other_men, step)))
        return false;
    mrs_end_turn(rules, &position);
    commit_step(rules, batch, context, slot, index, &position, step, side, false);
    return true;
}

MRS_INLINE void prefetch_slots_after(const morris_batch *batch, const mrs_slot *slot)
{
    __builtin_prefetch(&slot[MRS_PREFETCH_SLOT_COUNT]);
    if (MRS_EXTENSION_STATE)
        __builtin_prefetch(&slot[MRS_PREFETCH_SLOT_COUNT].position.marks);
    if (batch->can_repeat)
        mrs_prefetch_filter(&slot[MRS_PREFETCH_SLOT_COUNT]);
    __builtin_prefetch(slot[MRS_PREFETCH_SLOT_COUNT / 2].log_end);
}

static size_t step_slots(morris_batch *batch, const morris_action *actions,
                         const morris_batch_buffers *out)
{
    const morris_rules *rules = batch->rules;
    const size_t size = batch->size;
    mrs_clear_buffer(out->rewards, size * sizeof *out->rewards);
    mrs_clear_buffer(out->terminated, size);
    mrs_clear_buffer(out->truncated, size);
    mrs_clear_buffer(out->refusals, size * sizeof *out->refusals);
    step_context context = {batch, *out,
                            .fast_row_count =
                                mrs_has_extra_buffers(out) ? 0 : batch->overrun_safe_row_count};
    mrs_slot *slot = batch->slots;
    for (size_t i = 0; i < size; i++, slot++) {
        prefetch_slots_after(batch, slot);
        const mrs_decoded_action *action =
            &batch->decoded_actions[mrs_min((uint32_t)actions[i], MRS_MAX_ACTIONS)];
        /* Rebuilding the step tells the compiler its kind. */
        const mrs_step step = action->step, move = MRS_MOVE | (step & 0xfff);
        bool was_played = false;
        if (slot->legal_slides >> action->slide_index & action->is_slide)
            was_played = try_plain_step(rules, batch, &context, slot, i, move, true);
        else if (mrs_is_placing(step))
            was_played =
                try_plain_step(rules, batch, &context, slot, i, mrs_make_placing(step & 63), false);
        else if (mrs_is_move(step))
            was_played = try_plain_step(rules, batch, &context, slot, i, move, false);
        if (MRS_UNLIKELY(!was_played))
            play_any_step(&context, slot, i, step);
    }
    return context.refused_count;
}

static void observe_slots(const morris_batch *batch, const morris_batch_buffers *out)
{
    for (size_t i = 0; i < batch->size; i++)
        write_slot(batch, &batch->slots[i], out);
}

static void choose_random_actions(morris_batch *batch, morris_action *actions)
{
    const morris_rules *rules = batch->rules;
    for (size_t i = 0; i < batch->size; i++) {
        mrs_slot *slot = &batch->slots[i];
        __builtin_prefetch(&slot[MRS_PREFETCH_SLOT_COUNT]);
        actions[i] = MORRIS_ACTION_NONE;
        if (MRS_UNLIKELY(!can_step(slot)) && mrs_is_slot_finished(batch, slot))
            continue;
        mrs_step step = mrs_choose_random_step(rules, &slot->position, &slot->random_state);
        actions[i] = (morris_action)mrs_encode_action(rules, batch->encoder.numbering, step);
    }
}

const mrs_batch_ops MRS_PER_CPU(MRS_BATCH_OPS_NAME) = {
    .step = step_slots,
    .observe = observe_slots,
    .choose_random_actions = choose_random_actions,
    .restart_slot = restart_slot,
};
