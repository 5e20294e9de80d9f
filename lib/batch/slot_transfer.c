/* slot_transfer.c: putting games, positions and copies of other slots into slots. Each call checks
 * everything and reserves all its memory first, so that a failure changes no slot. */
#include "batch/batch.h"

[[nodiscard]] static morris_status check_slot_index(const morris_batch *batch, size_t index,
                                                    const char *name, morris_error **error)
{
    if (index < batch->size)
        return MORRIS_OK;
    return mrs_fail(error, MORRIS_E_ARGUMENT, "%s is %zu, but the batch size is %zu", name, index,
                    batch->size);
}

[[nodiscard]] static morris_status check_rules(const morris_batch *batch, const morris_rules *rules,
                                               const char *name, morris_error **error)
{
    if (rules->fingerprint == batch->rules->fingerprint)
        return MORRIS_OK;
    return mrs_fail(error, MORRIS_E_MISMATCH, "%s has different rules from the batch", name);
}

/* Fails if a game for slot `index` is finished, unless the batch can hold such a game. */
[[nodiscard]] static morris_status check_unfinished(const morris_batch *batch, size_t index,
                                                    bool is_finished, morris_error **error)
{
    if (!is_finished || batch->options.keep_finished)
        return MORRIS_OK;
    return mrs_fail(error, MORRIS_E_ILLEGAL,
                    "the game for slot %zu is finished, and the batch does not have keep_finished",
                    index);
}

static void complete_transfer(morris_batch *batch, mrs_slot *slot)
{
    slot->log_limit = slot->log_end;
    mrs_shrink_log(slot);
    mrs_update_log_limit(batch, slot);
}

morris_status morris_batch_set_game(morris_batch *batch, size_t slot, const morris_game *game,
                                    morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, batch);
    MRS_REQUIRE_NON_NULL(error, game);
    MRS_TRY(check_slot_index(batch, slot, "slot", error));
    MRS_TRY(check_rules(batch, game->rules, "game", error));
    MRS_TRY(check_unfinished(batch, slot, game->terminal_status, error));
    if (!mrs_reserve_log(&batch->slots[slot], game->top - MRS_FIRST_ENTRY + 1))
        return mrs_fail_memory(error);
    mrs_set_slot_game(&batch->slots[slot], game);
    complete_transfer(batch, &batch->slots[slot]);
    return MORRIS_OK;
}

/* The arguments of morris_batch_copy_slots(), checked. */
typedef struct copy_request {
    morris_batch *batch;
    const morris_batch *source;
    const size_t *slots, *source_slots;
    size_t count;
} copy_request;

static mrs_slot *get_destination(const copy_request *request, size_t i)
{
    return &request->batch->slots[mrs_get_slot_index(request->slots, i)];
}

static const mrs_slot *get_source(const copy_request *request, size_t i)
{
    return &request->source->slots[mrs_get_slot_index(request->source_slots, i)];
}

/* Whether copying in order would read a slot after overwriting it. */
static bool has_overlap(const copy_request *request)
{
    if (request->batch != request->source)
        return false;
    bool found = false;
    for (size_t i = 0; i < request->count; i++) {
        found |= get_source(request, i)->is_marked;
        get_destination(request, i)->is_marked |=
            get_destination(request, i) != get_source(request, i);
    }
    for (size_t i = 0; i < request->count; i++)
        get_destination(request, i)->is_marked = false;
    return found;
}

/* Copies in order. False, with no slot changed, if memory runs out. */
[[nodiscard]] static bool copy_in_order(const copy_request *request)
{
    for (size_t i = 0; i < request->count; i++)
        if (!mrs_reserve_log(get_destination(request, i),
                             mrs_get_log_length(get_source(request, i)) + 1))
            return false;
    for (size_t i = 0; i < request->count; i++)
        mrs_copy_slot(get_destination(request, i), get_source(request, i));
    for (size_t i = 0; i < request->count; i++)
        complete_transfer(request->batch, get_destination(request, i));
    return true;
}

/* Copies the sources to a temporary batch, and from there to the destinations. */
[[nodiscard]] static morris_status copy_with_snapshot(const copy_request *request,
                                                      morris_error **error)
{
    morris_batch_options options = request->batch->options;
    options.struct_size = sizeof options;
    options.random_steps = 0;
    morris_batch *snapshot = nullptr;
    MRS_TRY(morris_batch_new(request->batch->rules, request->count, &options, &snapshot, error));
    const copy_request save = {snapshot, request->source, nullptr, request->source_slots,
                               request->count};
    const copy_request restore = {request->batch, snapshot, request->slots, nullptr,
                                  request->count};
    bool succeeded = copy_in_order(&save) && copy_in_order(&restore);
    morris_batch_free(snapshot);
    return succeeded ? MORRIS_OK : mrs_fail_memory(error);
}

morris_status morris_batch_copy_slots(morris_batch *batch, const size_t *slots,
                                      const morris_batch *source, const size_t *source_slots,
                                      size_t count, morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, batch);
    MRS_REQUIRE_NON_NULL(error, source);
    MRS_TRY(mrs_check_slot_indexes(batch, slots, count, "slots", error));
    MRS_TRY(mrs_check_slot_indexes(source, source_slots, count, "source_slots", error));
    MRS_TRY(check_rules(batch, source->rules, "source", error));
    const copy_request request = {batch, source, slots, source_slots, count};
    for (size_t i = 0; i < count; i++)
        MRS_TRY(check_unfinished(batch, mrs_get_slot_index(slots, i),
                                 mrs_is_slot_finished(batch, get_source(&request, i)), error));
    if (has_overlap(&request))
        return copy_with_snapshot(&request, error);
    return copy_in_order(&request) ? MORRIS_OK : mrs_fail_memory(error);
}

morris_status morris_batch_copy_slot(morris_batch *batch, size_t slot, const morris_batch *source,
                                     size_t source_slot, morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, batch);
    MRS_REQUIRE_NON_NULL(error, source);
    MRS_TRY(check_slot_index(batch, slot, "slot", error));
    MRS_TRY(check_slot_index(source, source_slot, "source_slot", error));
    return morris_batch_copy_slots(batch, &slot, source, &source_slot, 1, error);
}

/* Decodes row `row` of `observations`, and gives the position's terminal status. */
[[nodiscard]] static morris_status read_row(const morris_batch *batch, const uint8_t *observations,
                                            size_t row, mrs_position *position,
                                            mrs_terminal_status *terminal_status,
                                            morris_error **error)
{
    const mrs_encoder *encoder = &batch->encoder;
    if (mrs_read_observation(batch->rules, encoder->features,
                             observations + row * encoder->observation_size, position, error))
        return mrs_fail(error, MORRIS_E_NOTATION, "row %zu of observations: %s", row,
                        morris_error_message(error ? *error : nullptr));
    *terminal_status = mrs_get_status_with_draws(batch->rules, position, 1);
    return MORRIS_OK;
}

morris_status morris_batch_load_slots(morris_batch *batch, const size_t *slots,
                                      const uint8_t *observations, size_t count,
                                      morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, batch);
    MRS_REQUIRE_NON_NULL(error, observations);
    MRS_TRY(mrs_check_slot_indexes(batch, slots, count, "slots", error));
    mrs_position position;
    mrs_terminal_status terminal_status = 0;
    for (size_t i = 0; i < count; i++) {
        MRS_TRY(read_row(batch, observations, i, &position, &terminal_status, error));
        MRS_TRY(check_unfinished(batch, mrs_get_slot_index(slots, i), terminal_status, error));
    }
    /* Decoding twice spares an allocation. */
    for (size_t i = 0; i < count; i++) {
        mrs_slot *slot = &batch->slots[mrs_get_slot_index(slots, i)];
        MRS_TRY(read_row(batch, observations, i, &position, &terminal_status, error));
        mrs_set_slot_position(batch->rules, slot, &position, terminal_status, batch->can_repeat);
        mrs_update_log_limit(batch, slot);
    }
    return MORRIS_OK;
}
