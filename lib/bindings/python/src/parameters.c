/* parameters.c: converts Python arguments to C values. Nothing is truncated or wrapped silently. */
#include "parameters.h"

#include <stdckdint.h>

#include "imports.h"

PyObject *take_argument(call_frame *frame)
{
    return frame->has_failed ? nullptr : *frame->next_argument++;
}

bool skip_none(call_frame *frame)
{
    if (frame->has_failed || *frame->next_argument != Py_None)
        return frame->has_failed;
    frame->next_argument++;
    return true;
}

static void fail_type(call_frame *frame, const char *name, const char *expected, PyObject *object)
{
    fail_call(frame, PyExc_TypeError, "%s must be %s, not %R", name, expected, Py_TYPE(object));
}

/* Returns a new reference to the next argument as an int. */
static PyObject *take_integer(call_frame *frame)
{
    PyObject *object = take_argument(frame);
    return object ? check_object(frame, PyNumber_Index(object)) : nullptr;
}

uint64_t parse_integer(call_frame *frame, const char *name, int64_t min, uint64_t max)
{
    PyObject *number = take_integer(frame);
    if (!number)
        return 0;
    int overflow;
    const int64_t signed_value = PyLong_AsLongLongAndOverflow(number, &overflow);
    uint64_t value = (uint64_t)signed_value;
    bool is_in_range = !overflow && signed_value >= min && (signed_value < 0 || value <= max);
    if (overflow > 0) {
        value = PyLong_AsUnsignedLongLong(number);
        is_in_range = !PyErr_Occurred() && value <= max;
        PyErr_Clear();
    }
    if (!is_in_range)
        fail_call(frame, PyExc_ValueError, "%s must be from %lld to %llu, not %R", name,
                  (long long)min, (unsigned long long)max, number);
    Py_DECREF(number);
    return is_in_range ? value : 0;
}

size_t parse_index(call_frame *frame, const char *name, size_t count)
{
    PyObject *number = take_integer(frame);
    if (!number)
        return 0;
    const Py_ssize_t signed_index = PyNumber_AsSsize_t(number, nullptr); /* Saturates. */
    const size_t index = (size_t)signed_index + (signed_index < 0 ? count : 0);
    if (index >= count)
        fail_call(frame, PyExc_IndexError, "%s %R is out of range: the count is %zu", name, number,
                  count);
    Py_DECREF(number);
    return index < count ? index : 0;
}

bool convert_seed(PyObject *object, uint64_t *out)
{
    /* Drawing from `random` lets random.seed() make a whole program repeatable. */
    PyObject *number = object == Py_None
                           ? PyObject_Call(imports.get_random_bits, imports.seed_arguments, nullptr)
                           : PyNumber_Index(object);
    if (!number)
        return false;
    *out = PyLong_AsUnsignedLongLongMask(number);
    Py_DECREF(number);
    return *out != UINT64_MAX || !PyErr_Occurred();
}

uint64_t parse_seed(call_frame *frame)
{
    PyObject *object = take_argument(frame);
    uint64_t seed = 0;
    frame->has_failed = !object || !convert_seed(object, &seed);
    return seed;
}

bool parse_flag(call_frame *frame)
{
    PyObject *object = take_argument(frame);
    const int truth = object ? PyObject_IsTrue(object) : -1;
    frame->has_failed = truth < 0;
    return truth > 0;
}

double parse_double(call_frame *frame)
{
    PyObject *object = take_argument(frame);
    const double value = object ? PyFloat_AsDouble(object) : 0;
    frame->has_failed = PyErr_Occurred() != nullptr;
    return value;
}

/* Bytes that were not UTF-8 when the library returned them are restored as they were. */
static document encode_text(call_frame *frame, const char *name, PyObject *object)
{
    if (!object)
        return (document){};
    if (!PyUnicode_Check(object)) {
        fail_type(frame, name, "a str", object);
        return (document){};
    }
    Py_ssize_t length;
    const char *text = PyUnicode_AsUTF8AndSize(object, &length);
    if (text)
        return (document){text, (size_t)length};
    PyErr_Clear();
    PyObject *bytes =
        keep_temporary(frame, PyUnicode_AsEncodedString(object, "utf-8", "surrogateescape"));
    return bytes ? (document){PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes)} : (document){};
}

const char *parse_text(call_frame *frame, const char *name)
{
    const document encoded = encode_text(frame, name, take_argument(frame));
    if (encoded.text && strlen(encoded.text) != encoded.length)
        fail_call(frame, PyExc_ValueError, "%s has an embedded null character", name);
    return frame->has_failed ? nullptr : encoded.text;
}

const char *parse_path(call_frame *frame)
{
    PyObject *object = take_argument(frame), *bytes = nullptr;
    if (object && !PyUnicode_FSConverter(object, (void *)&bytes))
        bytes = nullptr;
    return keep_temporary(frame, bytes) ? PyBytes_AsString(bytes) : nullptr;
}

document parse_document(call_frame *frame, const char *name)
{
    PyObject *object = take_argument(frame);
    if (object && PyBytes_Check(object))
        return (document){PyBytes_AsString(object), (size_t)PyBytes_Size(object)};
    return encode_text(frame, name, object);
}

morris_side parse_side(call_frame *frame)
{
    PyObject *side = take_argument(frame);
    if (side && side != imports.sides[MORRIS_WHITE] && side != imports.sides[MORRIS_BLACK])
        side =
            keep_temporary(frame, PyObject_CallFunctionObjArgs(imports.side_type, side, nullptr));
    return side == imports.sides[MORRIS_BLACK] ? MORRIS_BLACK : MORRIS_WHITE;
}

morris_point parse_point(call_frame *frame, const char *name)
{
    if (frame->has_failed)
        return 0;
    const morris_rules *rules = frame->rules->handle.pointer;
    PyObject *object = *frame->next_argument;
    if (!PyUnicode_Check(object))
        return (morris_point)parse_integer(frame, name, 0, morris_rules_point_count(rules) - 1);
    const morris_point point = morris_rules_find_point(rules, parse_text(frame, name));
    if (point == MORRIS_POINT_NONE)
        fail_call(frame, PyExc_ValueError, "the board has no point %R", object);
    return point;
}

morris_turn parse_turn(call_frame *frame, const char *name)
{
    if (frame->has_failed)
        return MORRIS_TURN_NONE;
    morris_turn turn = find_turn_value(&frame->rules->turns, *frame->next_argument);
    if (turn != MORRIS_TURN_NONE) {
        frame->next_argument++;
        return turn;
    }
    const char *text = parse_text(frame, name);
    if (text)
        (void)check_status(
            frame, morris_turn_parse(frame->rules->handle.pointer, text, &turn, &frame->error));
    return turn;
}

/* Makes the items of the next argument, a tuple, the next arguments. Returns their number. The
 * caller then restores `frame->next_argument` to `*following`. */
static size_t enter_tuple(call_frame *frame, const char *name, PyObject *const **following)
{
    PyObject *tuple = take_argument(frame);
    *following = frame->next_argument;
    if (tuple && !PyTuple_Check(tuple))
        fail_type(frame, name, "a tuple", tuple);
    const size_t count = frame->has_failed ? 0 : (size_t)PyTuple_Size(tuple);
    PyObject **items = (PyObject **)allocate_temporary(frame, count * sizeof *items);
    for (size_t i = 0; items && i < count; i++)
        items[i] = PyTuple_GetItem(tuple, (Py_ssize_t)i);
    frame->next_argument = items;
    return count;
}

turn_list parse_turn_tuple(call_frame *frame, const char *name)
{
    PyObject *const *following;
    const size_t count = enter_tuple(frame, name, &following);
    morris_turn *values = allocate_temporary(frame, count * sizeof *values);
    for (size_t i = 0; values && i < count; i++)
        values[i] = parse_turn(frame, name);
    frame->next_argument = following;
    return (turn_list){values, count};
}

const char **parse_text_tuple(call_frame *frame, const char *name, size_t count)
{
    PyObject *const *following;
    if (enter_tuple(frame, name, &following) != count)
        fail_call(frame, PyExc_ValueError, "%s must have %zu items", name, count);
    const char **texts = (const char **)allocate_temporary(frame, count * sizeof *texts);
    for (size_t i = 0; texts && i < count; i++)
        texts[i] = skip_none(frame) ? nullptr : parse_text(frame, name);
    frame->next_argument = following;
    return texts;
}

handle_object *parse_target(call_frame *frame, const char *name, handle_kind kind)
{
    static const char *const descriptions[KIND_COUNT] = {
#define DESCRIBE_KIND(kind_name, type_name, is_exclusive) "a morris " #kind_name " object",
        FOR_EACH_HANDLE_KIND(DESCRIBE_KIND)};
    PyObject *object = take_argument(frame);
    if (!object)
        return nullptr;
    /* The type alone is not enough, since assigning to __class__ can change it. */
    if (PyObject_TypeCheck(object, base_handle_type) && ((handle_object *)object)->kind == kind)
        return (handle_object *)object;
    fail_type(frame, name, descriptions[kind], object);
    return nullptr;
}

void *parse_handle(call_frame *frame, const char *name, handle_kind kind)
{
    handle_object *handle = parse_target(frame, name, kind);
    if (!handle)
        return nullptr;
    if (!handle->pointer)
        return check_object(frame, raise_closed_error(handle));
    if (!frame->rules)
        frame->rules = (rules_object *)Py_XNewRef(kind == KIND_rules ? &handle->ob_base
                                                                     : (PyObject *)handle->rules);
    return handle->pointer;
}

const morris_game *parse_game_copy(call_frame *frame, const char *name)
{
    const morris_game *game = parse_handle(frame, name, KIND_game);
    if (game)
        (void)check_status(frame, morris_game_copy(game, &frame->game_copy));
    return frame->game_copy;
}

void *get_array_data(call_frame *frame, PyObject *object, const char *name, size_t item_size,
                     size_t count, int flags)
{
    if (frame->has_failed)
        return nullptr;
    assert(frame->view_count < MAX_ARRAY_ARGUMENTS);
    Py_buffer *view = &frame->views[frame->view_count];
    if (PyObject_GetBuffer(object, view, flags) < 0)
        return check_object(frame, nullptr);
    frame->view_count++;
    size_t size;
    if (ckd_mul(&size, count, item_size) || (size_t)view->len != size)
        fail_call(frame, PyExc_ValueError, "%s must have %zu items of %zu bytes, not %zd bytes",
                  name, count, item_size, view->len);
    else if (size > 0 && (uintptr_t)view->buf % item_size != 0)
        fail_call(frame, PyExc_ValueError, "%s must be aligned to %zu bytes", name, item_size);
    return frame->has_failed ? nullptr : view->buf;
}

void *parse_array(call_frame *frame, const char *name, size_t item_size, size_t count, int flags)
{
    return get_array_data(frame, take_argument(frame), name, item_size, count, flags);
}

void *parse_callback(call_frame *frame)
{
    if (!skip_none(frame))
        frame->callback = take_argument(frame);
    return frame;
}
