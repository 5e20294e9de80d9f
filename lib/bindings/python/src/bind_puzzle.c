/* bind_puzzle.c: <morris/puzzle.h>. */
#include "callbacks.h"
#include "function.h"
#include "imports.h"

/* Returns a new `record_type` that owns `record`. On failure, frees `record`. */
static PyObject *wrap_record(call_frame *frame, PyTypeObject *record_type, morris_record *record)
{
    handle_object *handle = frame->has_failed ? nullptr : allocate_handle(record_type, KIND_record);
    if (!check_object(frame, (PyObject *)handle)) {
        morris_record_free(record);
        return nullptr;
    }
    const morris_rules *rules = morris_game_rules(morris_record_game(record));
    PyObject *result = return_adopted(frame, MORRIS_OK, handle, record, rules);
    if (!check_object(frame, result))
        Py_CLEAR(handle);
    Py_XDECREF(result);
    return (PyObject *)handle;
}

FUNCTION("list[Record]", tables_generate_puzzles, TABLES(tables),
         OBJECT(record_type, "type[Record]"), RANGE(size_t, count, 0, 1 << 24),
         RANGE(uint32_t, distance, 1, UINT32_MAX), FLAG(allow_slower_wins), LIMIT32(max_defenses),
         SEED(seed), CALLBACK(progress))
{
    if (!is_subtype(record_type, handle_types[KIND_record]))
        return PyErr_Format(PyExc_TypeError, "%R must subclass RecordHandle", record_type);
    const morris_puzzle_options options = {.struct_size = sizeof options,
                                           .distance = distance,
                                           .allow_slower_wins = allow_slower_wins,
                                           .max_defenses = max_defenses,
                                           .seed = seed,
                                           .progress = report_progress,
                                           .context = progress};
    morris_record **records = (morris_record **)allocate_temporary(frame, count * sizeof *records);
    if (!records)
        return nullptr;
    size_t found_count = 0;
    const morris_status status = WITHOUT_GIL(morris_tables_generate_puzzles(
        tables, &options, records, count, &found_count, &frame->error));
    PyObject *list = check_status(frame, status) ? check_object(frame, PyList_New(0)) : nullptr;
    /* The loop runs to its end after a failure, to free the remaining records. */
    for (size_t i = 0; status == MORRIS_OK && i < found_count; i++)
        append_item(frame, &list, wrap_record(frame, (PyTypeObject *)record_type, records[i]));
    return list;
}
