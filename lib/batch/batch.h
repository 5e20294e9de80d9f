/* batch.h: the batch handle. */
#ifndef MRS_BATCH_H
#define MRS_BATCH_H

#include "base/numeric.h"
#include "batch/encoder.h"
#include "batch/slot.h"
#include "batch/stepping.h"

/* The operations that are compiled once per CPU level and kind of rules. They do not check their
 * arguments, and cannot fail. */
typedef struct mrs_batch_ops {
    /* Every log must have capacity for a step. Returns the number of illegal actions. */
    size_t (*step)(morris_batch *batch, const morris_action *actions,
                   const morris_batch_buffers *out);
    void (*observe)(const morris_batch *batch, const morris_batch_buffers *out);
    void (*choose_random_actions)(morris_batch *batch, morris_action *actions);
    /* Starts a new game in `slot`, as the options say. */
    void (*restart_slot)(morris_batch *batch, mrs_slot *slot);
} mrs_batch_ops;

MRS_CPU_DECLARE(const mrs_batch_ops, mrs_compact_batch_ops);
MRS_CPU_DECLARE(const mrs_batch_ops, mrs_general_batch_ops);
MRS_CPU_DECLARE(const mrs_batch_ops, mrs_stateless_batch_ops);
MRS_CPU_DECLARE(const mrs_batch_ops, mrs_extended_batch_ops);

typedef struct mrs_decoded_action {
    mrs_step step;       /* mrs_decode_action(). */
    uint8_t slide_index; /* Its index in the first word of the rules' slides, if `is_slide`. */
    uint8_t is_slide;    /* 0 or 1. */
} mrs_decoded_action;

/* The loops prefetch this many slots ahead. As many unused slots follow the last one. */
constexpr size_t MRS_PREFETCH_SLOT_COUNT = 8;

/* One allocation holds the handle, the slots, and then their base logs. */
struct morris_batch {
    morris_rules *rules;
    const mrs_batch_ops *ops;
    morris_batch_options options;    /* With the defaults filled in. */
    mrs_position start_positions[2]; /* By the side that starts. */
    size_t size;
    size_t overrun_safe_row_count;
    bool can_repeat;   /* The rules can draw by repetition. If not, steps skip the filter. */
    bool has_full_log; /* Memory ran out when the log of some slot had to grow. */
    mrs_encoder encoder;
    mrs_decoded_action decoded_actions[MRS_MAX_ACTIONS + 1]; /* The last is for all other values. */
    mrs_slot slots[];
};

/* The actions that count towards max_steps. */
MRS_INLINE size_t mrs_count_slot_actions(const mrs_slot *slot)
{
    return mrs_get_log_length(slot) - slot->uncounted_step_count;
}

/* Whether the game in `slot` is terminated, or truncated by the options of `batch`. */
MRS_INLINE bool mrs_is_slot_finished(const morris_batch *batch, const mrs_slot *slot)
{
    return slot->terminal_status || mrs_count_slot_actions(slot) >= batch->options.max_steps;
}

/* Grows the log if it is full, and sets log_limit. Call it after any change to `slot` but a step on
 * the fast path. If memory runs out, the next morris_batch_step() retries before it plays. */
MRS_INLINE void mrs_update_log_limit(morris_batch *batch, mrs_slot *slot)
{
    slot->legal_slides = 0;
    slot->log_limit = slot->log_end;
    if (mrs_is_slot_finished(batch, slot))
        return;
    size_t length = mrs_get_log_length(slot);
    if (MRS_UNLIKELY(length == slot->log_capacity) && !mrs_reserve_log(slot, length + 1))
        batch->has_full_log = true;
    slot->log_limit += mrs_min(slot->log_capacity - length,
                               batch->options.max_steps - mrs_count_slot_actions(slot));
}

/* Item `i` of an index array of the public interface, in which null stands for 0, 1, 2... */
MRS_INLINE size_t mrs_get_slot_index(const size_t *slot_indexes, size_t i)
{
    return slot_indexes ? slot_indexes[i] : i;
}

/* Fails with MORRIS_E_ARGUMENT unless the `count` items of `slot_indexes` are all below
 * batch->size. `name` is the parameter's name. */
[[nodiscard]] morris_status mrs_check_slot_indexes(const morris_batch *batch,
                                                   const size_t *slot_indexes, size_t count,
                                                   const char *name, morris_error **error);

#endif
