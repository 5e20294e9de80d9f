/* batch.c: creating, resetting, observing and stepping a batch. */
#include "batch/batch.h"

#include "base/os_memory.h"
#include "base/sized_struct.h"
#include "rules/predicates.h"

#include <inttypes.h>
#include <stdckdint.h>

static constexpr size_t MAX_SLOT_COUNT = 1 << 24;
static constexpr uint32_t MAX_RANDOM_STEPS = 10000;
static constexpr uint32_t DEFAULT_MAX_STEPS = 10000;
/* Most games fit. An odd number of cache lines spreads the logs over all the cache sets. */
static constexpr uint32_t MIN_LOG_CAPACITY = 9 * MRS_CACHE_LINE_BYTES / sizeof(mrs_step);

[[nodiscard]] static morris_status read_options(const morris_batch_options *caller_options,
                                                morris_batch_options *options, morris_error **error)
{
    MRS_TRY(mrs_read_sized_struct(caller_options, options, sizeof *options, error));
    if (options->reserved || options->reserved2)
        return mrs_fail(error, MORRIS_E_UNSUPPORTED,
                        "options->reserved is %" PRIu32 " and options->reserved2 is %" PRIu32
                        "; both must be 0",
                        options->reserved, options->reserved2);
    if (options->starter < MORRIS_STARTER_WHITE || options->starter > MORRIS_STARTER_RANDOM)
        return mrs_fail(error, MORRIS_E_ARGUMENT,
                        "starter is %" PRId32 ", which is not a morris_starter", options->starter);
    if (options->random_steps > MAX_RANDOM_STEPS)
        return mrs_fail(error, MORRIS_E_LIMIT,
                        "random_steps is %" PRIu32 "; the maximum is %" PRIu32,
                        options->random_steps, MAX_RANDOM_STEPS);
    if (!options->max_steps)
        options->max_steps = DEFAULT_MAX_STEPS;
    return mrs_check_numbering(options->numbering, error);
}

[[nodiscard]] static morris_status check_starter(const morris_rules *rules, morris_starter starter,
                                                 morris_error **error)
{
    for (unsigned side = 0; side < 2; side++) {
        mrs_position start = mrs_make_start_position(rules, side);
        bool can_start = starter == MORRIS_STARTER_RANDOM || starter == (morris_starter)side;
        if (can_start && mrs_get_terminal_status(rules, &start))
            return mrs_fail(error, MORRIS_E_ILLEGAL,
                            "under these rules the start position is final with %s to move",
                            side ? "Black" : "White");
    }
    return MORRIS_OK;
}

/* A batch whose slots have logs but no games, or null. It is in huge pages where possible, because
 * a step touches a little of every slot, and with small pages each would miss the TLB. */
static morris_batch *allocate_batch(size_t size, uint32_t log_capacity)
{
    ptrdiff_t bytes = 0;
    if (ckd_mul(&bytes, size, sizeof(mrs_slot) + log_capacity * sizeof(mrs_step)) ||
        ckd_add(&bytes, bytes, sizeof(morris_batch) + MRS_PREFETCH_SLOT_COUNT * sizeof(mrs_slot)))
        return nullptr;
    morris_batch *batch = mrs_allocate_pages(nullptr, (size_t)bytes);
    if (!batch)
        return nullptr;
    batch->size = size;
    mrs_step *logs = (mrs_step *)(batch->slots + size + MRS_PREFETCH_SLOT_COUNT);
    for (size_t i = 0; i < size; i++)
        mrs_init_slot(&batch->slots[i], logs + i * log_capacity, log_capacity);
    return batch;
}

static const mrs_batch_ops *select_ops(const morris_rules *rules)
{
    if (rules->has_extensions && !mrs_has_extension_state(rules))
        return MRS_CPU_SELECT(rules->cpu, mrs_stateless_batch_ops);
    return MRS_SELECT_OPS(rules, batch_ops);
}

static void decode_actions(morris_batch *batch)
{
    const morris_rules *rules = batch->rules;
    const mrs_encoder *encoder = &batch->encoder;
    for (size_t i = 0; i < encoder->action_count; i++)
        batch->decoded_actions[i].step =
            mrs_decode_action(rules, encoder->numbering, (morris_action)i);
    for (unsigned i = 0; i < mrs_min(rules->slides.count, 64U); i++) {
        mrs_decoded_action *action = &batch->decoded_actions[encoder->slide_actions[0][i]];
        if (mrs_has_slide_action(encoder, i))
            *action = (mrs_decoded_action){action->step, .slide_index = (uint8_t)i, .is_slide = 1};
    }
}

morris_status morris_batch_new(const morris_rules *rules, size_t size,
                               const morris_batch_options *options, morris_batch **out,
                               morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, rules);
    MRS_REQUIRE_NON_NULL(error, out);
    if (!size || size > MAX_SLOT_COUNT)
        return mrs_fail(error, size ? MORRIS_E_LIMIT : MORRIS_E_ARGUMENT,
                        "size is %zu; a batch has from 1 to %zu slots", size, MAX_SLOT_COUNT);
    morris_batch_options settings;
    MRS_TRY(read_options(options, &settings, error));
    MRS_TRY(check_starter(rules, settings.starter, error));
    /* The base log holds a whole random opening, so that starting a game never allocates. */
    morris_batch *batch =
        allocate_batch(size, mrs_max(MIN_LOG_CAPACITY, settings.random_steps + 1));
    if (!batch)
        return mrs_fail_memory(error);

    batch->rules = mrs_retain_rules(rules);
    batch->ops = select_ops(rules);
    batch->options = settings;
    batch->can_repeat =
        rules->options.repetition && (mrs_can_men_move(rules) || mrs_has_passes(rules));
    for (unsigned side = 0; side < 2; side++)
        batch->start_positions[side] = mrs_make_start_position(rules, side);
    mrs_init_encoder(&batch->encoder, rules, settings.numbering);
    batch->overrun_safe_row_count = mrs_count_overrun_safe_rows(&batch->encoder, size);
    decode_actions(batch);
    *out = batch;
    return morris_batch_reset(batch, &settings.seed);
}

void morris_batch_free(morris_batch *batch)
{
    if (!batch)
        return;
    for (size_t i = 0; i < batch->size; i++)
        mrs_release_slot_memory(&batch->slots[i]);
    mrs_release_rules(batch->rules);
    mrs_free_pages(nullptr, batch);
}

size_t morris_batch_size(const morris_batch *batch)
{
    return batch ? batch->size : 0;
}

morris_status mrs_check_slot_indexes(const morris_batch *batch, const size_t *slot_indexes,
                                     size_t count, const char *name, morris_error **error)
{
    if (!slot_indexes && count > batch->size)
        return mrs_fail(error, MORRIS_E_ARGUMENT,
                        "%s is NULL and count is %zu, but the batch size is %zu", name, count,
                        batch->size);
    for (size_t i = 0; slot_indexes && i < count; i++)
        if (slot_indexes[i] >= batch->size)
            return mrs_fail(error, MORRIS_E_ARGUMENT, "%s[%zu] is %zu, but the batch size is %zu",
                            name, i, slot_indexes[i], batch->size);
    return MORRIS_OK;
}

morris_status morris_batch_reset(morris_batch *batch, const uint64_t *seed)
{
    if (!batch)
        return MORRIS_E_ARGUMENT;
    for (size_t i = 0; seed && i < batch->size; i++)
        batch->slots[i].random_state = mrs_derive_seed(*seed, i);
    return morris_batch_reset_slots(batch, nullptr, batch->size, nullptr);
}

morris_status morris_batch_reset_slots(morris_batch *batch, const size_t *slots, size_t count,
                                       morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, batch);
    MRS_TRY(mrs_check_slot_indexes(batch, slots, count, "slots", error));
    for (size_t i = 0; i < count; i++)
        batch->ops->restart_slot(batch, &batch->slots[mrs_get_slot_index(slots, i)]);
    return MORRIS_OK;
}

morris_status morris_batch_observe(const morris_batch *batch, const morris_batch_buffers *buffers)
{
    if (!batch || !buffers)
        return MORRIS_E_ARGUMENT;
    morris_batch_buffers out;
    MRS_TRY(mrs_read_buffers(buffers, &out, nullptr));
    batch->ops->observe(batch, &out);
    return MORRIS_OK;
}

morris_status morris_batch_step(morris_batch *batch, const morris_action *actions,
                                const morris_batch_buffers *buffers, size_t *refused_count)
{
    if (!batch || !actions)
        return MORRIS_E_ARGUMENT;
    morris_batch_buffers out;
    MRS_TRY(mrs_read_buffers(buffers, &out, nullptr));
    if (MRS_UNLIKELY(batch->has_full_log)) {
        batch->has_full_log = false;
        for (size_t i = 0; i < batch->size; i++)
            mrs_update_log_limit(batch, &batch->slots[i]);
        if (batch->has_full_log)
            return MORRIS_E_MEMORY;
    }
    size_t count = batch->ops->step(batch, actions, &out);
    if (refused_count)
        *refused_count = count;
    return MORRIS_OK;
}

morris_status morris_batch_random_actions(morris_batch *batch, morris_action *actions)
{
    if (!batch || !actions)
        return MORRIS_E_ARGUMENT;
    batch->ops->choose_random_actions(batch, actions);
    return MORRIS_OK;
}

const morris_game *morris_batch_game(morris_batch *batch, size_t slot)
{
    return batch && slot < batch->size ? mrs_get_slot_game(batch->rules, &batch->slots[slot])
                                       : nullptr;
}
