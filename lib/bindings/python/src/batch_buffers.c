/* batch_buffers.c: see batch_buffers.h. */
#include "batch_buffers.h"

/* Returns the data of item `index` of `tuple`, which has `row_length` items in each row. */
static void *get_rows(call_frame *frame, PyObject *tuple, Py_ssize_t index, const char *name,
                      size_t item_size, size_t row_length)
{
    PyObject *object =
        frame->has_failed ? nullptr : check_object(frame, PyTuple_GetItem(tuple, index));
    if (!object || object == Py_None)
        return nullptr;
    return get_array_data(frame, object, name, item_size, ROW_COUNT * row_length, PyBUF_WRITABLE);
}

morris_batch_buffers parse_batch_buffers(call_frame *frame)
{
    morris_batch_buffers buffers = {.struct_size = sizeof buffers};
    PyObject *tuple = take_argument(frame);
    if (tuple && !PyTuple_Check(tuple))
        fail_call(frame, PyExc_TypeError, "buffers must be a tuple, not %R", Py_TYPE(tuple));
    if (frame->has_failed)
        return buffers;
    const morris_rules *rules = frame->rules->handle.pointer;
    const size_t observation_size = morris_rules_observation_size(rules);
    const size_t plane_size = morris_rules_count_planes(rules) * morris_rules_point_count(rules);
    Py_ssize_t index = 0;
#define PARSE_FIELD(field, row_length) \
    buffers.field = get_rows(frame, tuple, index++, #field, sizeof *buffers.field, row_length)
    PARSE_FIELD(observations, observation_size);
    PARSE_FIELD(masks, ACTION_COUNT);
    PARSE_FIELD(sides, 1);
    PARSE_FIELD(rewards, 1);
    PARSE_FIELD(terminated, 1);
    PARSE_FIELD(truncated, 1);
    PARSE_FIELD(refusals, 1);
    PARSE_FIELD(final_observations, observation_size);
    PARSE_FIELD(final_masks, ACTION_COUNT);
    PARSE_FIELD(planes, plane_size);
    PARSE_FIELD(final_planes, plane_size);
    PARSE_FIELD(hashes, 1);
    PARSE_FIELD(canonical_hashes, 1);
    PARSE_FIELD(legal_actions, morris_rules_max_steps(rules));
    PARSE_FIELD(legal_action_counts, 1);
    return buffers;
}

size_t count_actions(const morris_rules *rules, morris_numbering numbering)
{
    return numbering == MORRIS_NUMBERING_COMPACT
               ? morris_rules_list_compact_actions(rules, nullptr, 0)
               : morris_rules_action_count(rules);
}
