/* slow_path.h: what a slot needs only occasionally: starting a game, refusing an action, counting
 * repetitions exactly and finishing. Part of ops_body.h. */
#ifndef MRS_SLOW_PATH_H
#define MRS_SLOW_PATH_H

#include "batch/batch.h"

/* How often the slot's position has occurred in its game.
 *
 * Replaying the log needs no memory, and a game rarely needs it more than once. A game that
 * does gets a morris_game, which counts in constant time. */
static uint32_t count_occurrences(const morris_rules *rules, mrs_slot *slot)
{
    constexpr uint32_t MAX_REPLAY_COUNT = 1;
    if ((slot->game || ++slot->replay_count > MAX_REPLAY_COUNT) && mrs_get_slot_game(rules, slot))
        return morris_game_occurrences(slot->game);
    mrs_position position = mrs_copy_position(&slot->first_position);
    uint32_t count = mrs_is_same_position(&position, &slot->position);
    for (const mrs_step *step = slot->log; step < slot->log_end; step++) {
        mrs_play_step(rules, &position, *step);
        count += mrs_is_same_position(&position, &slot->position);
    }
    return count;
}

/* The terminal status of the slot's position. `may_be_repeated` is from mrs_insert_position(). */
static mrs_terminal_status find_terminal_status(const morris_rules *rules, mrs_slot *slot,
                                                bool may_be_repeated)
{
    return mrs_get_status_with_draws(rules, &slot->position,
                                     may_be_repeated ? count_occurrences(rules, slot) : 1);
}

/* Plays up to `step_count` random steps, and stops before one that would end the game. */
static void play_random_opening(const morris_batch *batch, mrs_slot *slot, uint32_t step_count)
{
    const morris_rules *rules = batch->rules;
    for (; step_count; step_count--) {
        const mrs_position previous = mrs_copy_position(&slot->position);
        mrs_position position = previous;
        mrs_step step = mrs_choose_random_step(rules, &position, &slot->random_state);
        mrs_play_step(rules, &position, step);
        /* A removal that is taken back must not clear the filter, so this never does. */
        mrs_assign_position(&slot->position, &position);
        *slot->log_end++ = step;
        bool may_be_repeated = batch->can_repeat && mrs_insert_position(rules, slot, &position);
        if (find_terminal_status(rules, slot, may_be_repeated)) {
            slot->position = previous;
            slot->log_end--;
            morris_game_free(slot->game);
            slot->game = nullptr;
            break;
        }
    }
    slot->uncounted_step_count = (uint32_t)mrs_get_log_length(slot);
}

static void restart_slot(morris_batch *batch, mrs_slot *slot)
{
    const morris_batch_options *options = &batch->options;
    uint32_t side = options->starter == MORRIS_STARTER_RANDOM
                        ? mrs_next_random_below(&slot->random_state, 2)
                        : (uint32_t)options->starter;
    mrs_set_slot_position(batch->rules, slot, &batch->start_positions[side], 0, batch->can_repeat);
    if (options->random_steps)
        play_random_opening(batch, slot,
                            mrs_next_random_below(&slot->random_state, options->random_steps + 1));
    mrs_update_log_limit(batch, slot);
}

/* If the game in `slot` is finished, reports that and starts the next. */
static void report_if_finished(morris_batch *batch, mrs_slot *slot, const morris_batch_buffers *out)
{
    size_t index = (size_t)(slot - batch->slots);
    if (!mrs_is_slot_finished(batch, slot))
        return;
    uint8_t *flags = slot->terminal_status ? out->terminated : out->truncated;
    if (flags)
        flags[index] = 1;
    if (out->final_observations || out->final_masks || out->final_planes) {
        const morris_batch_buffers final_rows = {.observations = out->final_observations,
                                                 .masks = out->final_masks,
                                                 .planes = out->final_planes};
        mrs_write_row(&batch->encoder, &slot->position, !slot->terminal_status, index, &final_rows);
    }
    if (!batch->options.keep_finished)
        restart_slot(batch, slot);
}

static MRS_NOINLINE void refuse_action(morris_batch *batch, mrs_slot *slot, morris_refusal refusal,
                                       const morris_batch_buffers *out)
{
    if (out->refusals)
        out->refusals[slot - batch->slots] = refusal;
    report_if_finished(batch, slot, out);
}

/* Completes a step by `side` that may have finished the game or filled the log. */
static MRS_NOINLINE void complete_step(morris_batch *batch, mrs_slot *slot, unsigned side,
                                       bool may_be_repeated, const morris_batch_buffers *out)
{
    slot->terminal_status = find_terminal_status(batch->rules, slot, may_be_repeated);
    mrs_update_log_limit(batch, slot);
    if (out->rewards)
        out->rewards[slot - batch->slots] =
            (float)mrs_get_reward(slot->terminal_status, &slot->position, side);
    report_if_finished(batch, slot, out);
}

#endif
