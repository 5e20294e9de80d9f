/* bind_record.c: <morris/record.h>. */
#include "callbacks.h"
#include "function.h"

static const morris_rules *get_record_rules(const morris_record *record)
{
    return morris_game_rules(morris_record_game(record));
}

/* ---- Creating ---- */

FUNCTION("None", record_new, TARGET(record, target), GAME(game))
{
    RETURN_NEW(record, target, get_record_rules(out), morris_record_new(game, &out));
}

FUNCTION("None", record_parse, TARGET(record, target), OPTIONAL(RULES(rules)), DOCUMENT(text))
{
    RETURN_NEW(record, target, get_record_rules(out),
               morris_record_parse(rules, text.text, text.length, &out, &frame->error));
}

FUNCTION("None", record_copy, TARGET(record, target), RECORD(record))
{
    RETURN_NEW(record, target, get_record_rules(out), morris_record_copy(record, &out));
}

BIND(TEXT, record_pgn, RECORD(record))

/* ---- The main line ---- */

BIND(TURNS, record_turns, RECORD(record))
BIND(STRING, record_result, RECORD(record))

FUNCTION("int", record_turn_count, RECORD(record))
{
    RETURN_INT(morris_record_turns, record, nullptr, 0);
}

FUNCTION("Turn", record_turn, RECORD(record), INDEX(index, morris_record_turns(record, nullptr, 0)))
{
    RETURN_TURN(morris_node_get_turn, record, morris_record_get_node(record, index + 1));
}

FUNCTION("None", record_game, TARGET(game, target), RECORD(record))
{
    RETURN_NEW(game, target, morris_game_rules(out),
               morris_game_copy(morris_record_game(record), &out));
}

FUNCTION("None", record_game_at, TARGET(game, target), RECORD(record),
         RANGE(size_t, turns, 0, morris_record_turns(record, nullptr, 0)))
{
    RETURN_NEW(game, target, morris_game_rules(out), morris_record_game_at(record, turns, &out));
}

FUNCTION("None", record_set_game, GAME(game), RECORD(record))
{
    if (!check_status(frame, morris_record_set_game(record, game)))
        return nullptr;
    set_handle_rules(frame->handles[1], frame->rules);
    Py_RETURN_NONE;
}

/* ---- Tags and annotations ---- */

BIND(INT, record_tag_count, RECORD(record))
BIND(TEXT, record_tag_name, RECORD(record), SIZE(index))
BIND(TEXT, record_tag, RECORD(record), TEXT(name))
BIND(ERROR, record_set_tag, RECORD(record), TEXT(name), OPTIONAL(TEXT(value)))
BIND(STRING, mark_text, INT32(mark))
BIND(INT, record_mark, RECORD(record), SIZE(index))
BIND(STATUS, record_set_mark, RECORD(record), SIZE(index), INT32(mark))
BIND(TEXT, record_comment, RECORD(record), SIZE(index))
BIND(STATUS, record_set_comment, RECORD(record), SIZE(index), TEXT(comment))
BIND(TEXT, record_intro, RECORD(record))
BIND(STATUS, record_set_intro, RECORD(record), TEXT(comment))
BIND(TEXT, record_variations, RECORD(record), SIZE(index))

/* None past the last warning. */
FUNCTION("MorrisError | None", record_get_warning, RECORD(record), SIZE(index))
{
    const morris_error *warning = morris_record_get_warning(record, index);
    return warning ? build_exception(morris_error_status(warning), warning, 0) : Py_NewRef(Py_None);
}

/* The move count, base time and increment of a period; None past the last. */
FUNCTION("tuple[int, int, int] | None", record_get_time_control, RECORD(record), SIZE(index))
{
    uint32_t move_count;
    int64_t base_ms, increment_ms;
    if (!morris_record_get_time_control(record, index, &move_count, &base_ms, &increment_ms))
        Py_RETURN_NONE;
    return TUPLE((move_count), (base_ms), (increment_ms));
}

/* ---- Readers ---- */

typedef struct read_request {
    char *buffer;
    size_t size;
    size_t *length;
} read_request;

static bool call_read_function(call_frame *frame, const void *data)
{
    const read_request *request = data;
    if (!frame->callback)
        return false;
    PyObject *bytes = PyObject_CallFunction(frame->callback, "n", (Py_ssize_t)request->size);
    const char *text = bytes ? PyBytes_AsString(bytes) : nullptr;
    frame->has_failed = !text;
    const size_t length = text ? (size_t)PyBytes_Size(bytes) : 0;
    if (length > request->size) {
        fail_call(frame, PyExc_ValueError, "read(%zu) returned %zu bytes", request->size, length);
    } else if (text) {
        memcpy(request->buffer, text, length);
        *request->length = length;
    }
    Py_XDECREF(bytes);
    return !frame->has_failed;
}

/* `context` is the reader's handle. The frame that holds its lock has the Python function. */
static bool read_input(void *context, char *buffer, size_t size, size_t *length)
{
    const handle_object *handle = context;
    return run_with_gil(handle->lock_holder, call_read_function,
                        &(read_request){buffer, size, length});
}

FUNCTION("None", reader_new, TARGET(reader, target), OPTIONAL(RULES(rules)))
{
    RETURN_NEW(reader, target, rules, morris_reader_new(rules, read_input, target, &out));
}

BIND(STATUS, reader_force_rules, READER(reader))
BIND(INT, reader_game_number, READER(reader))

static morris_status copy_next_tags(morris_reader *reader, morris_record **out,
                                    morris_error **error)
{
    const morris_record *record;
    const morris_status status = morris_reader_read_tags(reader, &record, error);
    return status == MORRIS_OK && record ? morris_record_copy(record, out) : status;
}

/* Initializes `target` with the next record, or leaves it closed at the end of the input.
 * `read(size)` returns at most `size` bytes. */
FUNCTION("None", reader_next, READER(reader), TARGET(record, target), CALLBACK(read),
         FLAG(tags_only))
{
    morris_record *record = nullptr;
    const morris_status status = WITHOUT_GIL(
        (tags_only ? copy_next_tags : morris_reader_next)(reader, &record, &frame->error));
    if (status != MORRIS_E_IO && status != MORRIS_E_MEMORY) /* Those are not about one game. */
        frame->game_number = morris_reader_game_number(reader);
    if (!record)
        return return_status(frame, status);
    PyObject *result = return_adopted(frame, status, target, record, get_record_rules(record));
    /* The next record probably has the same rules, and then shares their cached turns. */
    if (result)
        set_handle_rules(frame->handles[0], target->rules);
    return result;
}
