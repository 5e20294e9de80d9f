/* bind_batch.c: the batches of <morris/batch.h>. */
#include "batch_buffers.h"
#include "callbacks.h"
#include "function.h"
#include "search_options.h"

#define SLOT(name, batch) INDEX(name, morris_batch_size(batch))

FUNCTION("None", batch_new, TARGET(batch, target), RULES(rules),
         RANGE(size_t, num_envs, 1, UINT32_MAX), SEED(seed), LIMIT32(max_steps), INT32(starter),
         UINT32(random_steps), FLAG(keep_finished), NUMBERING(compact))
{
    const morris_batch_options options = {.struct_size = sizeof options,
                                          .max_steps = max_steps,
                                          .seed = seed,
                                          .starter = starter,
                                          .random_steps = random_steps,
                                          .keep_finished = keep_finished,
                                          .numbering = compact};
    morris_batch *batch = nullptr;
    const morris_status status =
        WITHOUT_GIL(morris_batch_new(rules, num_envs, &options, &batch, &frame->error));
    PyObject *result = return_adopted(frame, status, target, batch, rules);
    if (result) {
        target->row_count = num_envs;
        target->action_count = count_actions(rules, compact);
    }
    return result;
}

BIND(INT, batch_size, BATCH(batch))

FUNCTION("None", batch_reset, BATCH(batch), FLAG(has_seed), SEED(seed))
{
    return return_status(frame, WITHOUT_GIL(morris_batch_reset(batch, has_seed ? &seed : nullptr)));
}

FUNCTION("None", batch_observe, BATCH(batch), BATCH_BUFFERS(buffers))
{
    return return_status(frame, WITHOUT_GIL(morris_batch_observe(batch, &buffers)));
}

/* Copies `object`, an array of int32 or of int64, to the frame's scratch buffer, where no other
 * thread can change it. A value too large for an action becomes MORRIS_ACTION_NONE. */
static const morris_action *copy_actions(call_frame *frame, PyObject *object, bool is_int64)
{
    const size_t count = ROW_COUNT, item_size = is_int64 ? sizeof(int64_t) : sizeof(morris_action);
    const void *data = get_array_data(frame, object, "actions", item_size, count, PyBUF_SIMPLE);
    grow_scratch(frame, count * sizeof(morris_action));
    if (frame->has_failed)
        return nullptr;
    if (!is_int64)
        return memcpy(frame->scratch, data, count * item_size);
    morris_action *actions = frame->scratch;
    for (size_t i = 0; i < count; i++) {
        const uint64_t value = ((const uint64_t *)data)[i];
        actions[i] = value <= INT32_MAX ? (morris_action)value : MORRIS_ACTION_NONE;
    }
    return actions;
}

/* `finished` receives `terminated | truncated`. */
FUNCTION("None", batch_step, BATCH(batch), OBJECT(actions, "Buffer"), FLAG(is_int64),
         BATCH_BUFFERS(buffers), OUTPUT_ARRAY(uint8_t, finished, ROW_COUNT))
{
    if (!buffers.terminated || !buffers.truncated)
        return PyErr_Format(PyExc_ValueError, "buffers must include terminated and truncated");
    const morris_action *copy = copy_actions(frame, actions, is_int64);
    if (frame->has_failed ||
        !check_status(frame, WITHOUT_GIL(morris_batch_step(batch, copy, &buffers, nullptr))))
        return nullptr;
    for (size_t i = 0, count = ROW_COUNT; i < count; i++)
        finished[i] = buffers.terminated[i] | buffers.truncated[i];
    Py_RETURN_NONE;
}

BIND(STATUS, batch_random_actions, BATCH(batch), OUTPUT_ARRAY(morris_action, actions, ROW_COUNT))

FUNCTION("None", batch_game, TARGET(game, target), BATCH(batch), SLOT(slot, batch))
{
    const morris_game *game = morris_batch_game(batch, slot);
    RETURN_NEW(game, target, morris_game_rules(out),
               game ? morris_game_copy(game, &out) : MORRIS_E_MEMORY);
}

BIND(ERROR, batch_set_game, BATCH(batch), SLOT(slot, batch), GAME(game))
BIND(ERROR, batch_copy_slot, BATCH(batch), SLOT(slot, batch), BATCH(source),
     SLOT(source_slot, source))
BIND(ERROR_WITHOUT_GIL, batch_probe, BATCH(batch), TABLES(tables),
     OUTPUT_ARRAY(morris_value, values, ROW_COUNT), OUTPUT_ARRAY(int32_t, distances, ROW_COUNT))
BIND(ERROR_WITHOUT_GIL, batch_probe_actions, BATCH(batch), TABLES(tables),
     OUTPUT_ARRAY(morris_value, values, ACTION_CELL_COUNT),
     OUTPUT_ARRAY(int32_t, distances, ACTION_CELL_COUNT))

/* ---- Calls on many slots. The package passes copies of the index arrays. ---- */

#define SLOTS(name) INPUT_ARRAY(size_t, name, count)

FUNCTION("None", batch_copy_slots, BATCH(batch), BATCH(source), SIZE(count), SLOTS(slots),
         SLOTS(source_slots))
{
    RETURN_ERROR_WITHOUT_GIL(morris_batch_copy_slots, batch, slots, source, source_slots, count);
}

FUNCTION("None", batch_reset_slots, BATCH(batch), SIZE(count), SLOTS(slots))
{
    RETURN_ERROR_WITHOUT_GIL(morris_batch_reset_slots, batch, slots, count);
}

#define OBSERVATION_SIZE \
    (frame->has_failed ? 0 : morris_rules_observation_size(frame->rules->handle.pointer))

FUNCTION("None", batch_load_slots, BATCH(batch), SIZE(count), SLOTS(slots),
         INPUT_ARRAY(uint8_t, observations, (count * OBSERVATION_SIZE)))
{
    RETURN_ERROR_WITHOUT_GIL(morris_batch_load_slots, batch, slots, observations, count);
}

FUNCTION("None", batch_run_playouts, BATCH(batch), RANGE(uint64_t, count, 1, UINT64_MAX),
         SEED(seed), LIMIT32(max_turns), CALLBACK(progress), OUTPUT_ARRAY(float, values, ROW_COUNT))
{
    const morris_playout_options options = {.struct_size = sizeof options,
                                            .max_turns = max_turns,
                                            .seed = seed,
                                            .progress = report_progress,
                                            .context = progress};
    RETURN_ERROR_WITHOUT_GIL(morris_batch_run_playouts, batch, count, &options, values);
}

/* Returns the turns, with None for a finished game. */
FUNCTION("tuple[Turn | None, ...]", batch_search_turns, BATCH(batch), ENGINE(engine), SIZE(count),
         SLOTS(slots), OUTPUT_ARRAY(morris_action, actions, count), CALLBACK(progress),
         SEARCH_PARAMETERS)
{
    grow_scratch(frame, count * sizeof(morris_turn));
    if (frame->has_failed)
        return nullptr;
    morris_turn *turns = frame->scratch;
    morris_status status = MORRIS_OK;
    release_gil(frame);
    /* One slot at a time, so that signals are handled between the searches. */
    for (size_t i = 0; i < count && status == MORRIS_OK; i++)
        status = report_progress(progress, i, count)
                     ? morris_batch_search_turns(batch, slots + i, 1, engine, &SEARCH_OPTIONS,
                                                 actions + i, turns + i, &frame->error)
                     : MORRIS_E_CANCELLED;
    return check_status(frame, acquire_gil(frame, status)) ? build_turns(frame, count) : nullptr;
}

FUNCTION("None", batch_sample_tables, BATCH(batch), TABLES(tables), SIZE(count),
         OPTIONAL(INPUT_ARRAY(size_t, sectors, count)),
         OUTPUT_ARRAY(morris_value, values, ROW_COUNT), OUTPUT_ARRAY(int32_t, distances, ROW_COUNT))
{
    RETURN_ERROR_WITHOUT_GIL(morris_batch_sample_tables, batch, tables, sectors, count, values,
                             distances);
}
