/* results.c: see results.h. */
#include "results.h"

#include "imports.h"

static PyObject *decode_text(const char *text, size_t length)
{
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)length, "surrogateescape");
}

PyObject *decode_string(const char *text)
{
    return text ? decode_text(text, strlen(text)) : decode_text("", 0);
}

static PyObject *create_tuple(call_frame *frame, size_t count)
{
    return frame->has_failed ? nullptr : check_object(frame, PyTuple_New((Py_ssize_t)count));
}

/* Steals the reference to `item`. On failure, clears `*tuple`. */
static void set_tuple_item(call_frame *frame, PyObject **tuple, size_t index, PyObject *item)
{
    if (!*tuple)
        Py_XDECREF(item);
    else if (!item || PyTuple_SetItem(*tuple, (Py_ssize_t)index, item) < 0)
        Py_CLEAR(*tuple);
    check_object(frame, *tuple);
}

PyObject *build_tuple(call_frame *frame, PyObject *const *items, size_t count)
{
    PyObject *tuple = create_tuple(frame, count);
    for (size_t i = 0; i < count; i++)
        set_tuple_item(frame, &tuple, i, items[i]);
    return tuple;
}

void append_item(call_frame *frame, PyObject **list, PyObject *item)
{
    if (*list && (!item || PyList_Append(*list, item) < 0))
        Py_CLEAR(*list);
    Py_XDECREF(item);
    check_object(frame, *list);
}

PyObject *build_side(morris_side side)
{
    return Py_NewRef(side == MORRIS_WHITE || side == MORRIS_BLACK ? imports.sides[side] : Py_None);
}

PyObject *build_point(call_frame *frame, morris_point point)
{
    if (frame->has_failed)
        return nullptr;
    if (point == MORRIS_POINT_NONE)
        Py_RETURN_NONE;
    return check_object(frame, Py_XNewRef(PyTuple_GetItem(frame->rules->points, point)));
}

PyObject *build_turn(call_frame *frame, morris_turn turn)
{
    return frame->has_failed ? nullptr
                             : check_object(frame, get_turn(&frame->rules->turns,
                                                            (PyObject *)frame->rules, turn));
}

PyObject *build_text(call_frame *frame, size_t count)
{
    return frame->has_failed ? nullptr : decode_text(frame->scratch, count);
}

PyObject *build_bytearray(call_frame *frame, size_t count)
{
    return frame->has_failed ? nullptr
                             : PyByteArray_FromStringAndSize(frame->scratch, (Py_ssize_t)count);
}

PyObject *build_turns(call_frame *frame, size_t count)
{
    return frame->has_failed
               ? nullptr
               : check_object(frame, get_turns(&frame->rules->turns, (PyObject *)frame->rules,
                                               frame->scratch, count));
}

#define DEFINE_TUPLE_BUILDER(name, type, convert_item)      \
    PyObject *name(call_frame *frame, size_t count)         \
    {                                                       \
        PyObject *tuple = create_tuple(frame, count);       \
        for (size_t i = 0; tuple && i < count; i++) {       \
            const type item = ((type *)frame->scratch)[i];  \
            set_tuple_item(frame, &tuple, i, convert_item); \
        }                                                   \
        return tuple;                                       \
    }
DEFINE_TUPLE_BUILDER(build_points, morris_point, build_point(frame, item))
DEFINE_TUPLE_BUILDER(build_int32_tuple, int32_t, TO_PYTHON(item))
DEFINE_TUPLE_BUILDER(build_uint32_tuple, uint32_t, TO_PYTHON(item))
DEFINE_TUPLE_BUILDER(build_uint64_tuple, uint64_t, TO_PYTHON(item))
DEFINE_TUPLE_BUILDER(build_size_tuple, size_t, TO_PYTHON(item))

PyObject *return_status(call_frame *frame, morris_status status)
{
    return check_status(frame, status) ? Py_NewRef(Py_None) : nullptr;
}

/* Gives `target` the ownership of `rules`, and fills the fields that do not change. The handle
 * stays closed until they are ready, because creating them may run Python code. */
static bool adopt_rules(call_frame *frame, rules_object *target, morris_rules *rules)
{
    const size_t point_count = morris_rules_point_count(rules);
    PyObject *points = create_tuple(frame, point_count);
    for (size_t i = 0; points && i < point_count; i++)
        set_tuple_item(frame, &points, i,
                       PyUnicode_InternFromString(morris_rules_point_name(rules, (morris_point)i)));
    if (keep_temporary(frame, points)) {
        PyObject *empty_board = keep_temporary(
            frame, PyObject_CallMethod((PyObject *)&PyDict_Type, "fromkeys", "(O)", points));
        if (empty_board && !target->points) {
            target->points = Py_NewRef(points);
            target->empty_board = Py_NewRef(empty_board);
            target->handle.pointer = rules;
            return true;
        }
    }
    morris_rules_free(rules);
    fail_call(frame, PyExc_TypeError, "rules are immutable, and cannot be initialized twice");
    return false;
}

/* Returns the Rules object for `rules`, borrowed from `frame`. It reuses the frame's own, and
 * with it the turns that are already cached, unless `rules` are others that a record named. */
static rules_object *wrap_rules(call_frame *frame, const morris_rules *rules)
{
    if (frame->rules && frame->rules->handle.pointer == rules)
        return frame->rules;
    if (!imports.rules_type)
        fail_call(frame, PyExc_ImportError, "the morris package is not fully imported");
    if (frame->has_failed)
        return nullptr;
    rules_object *object = (rules_object *)keep_temporary(
        frame, (PyObject *)allocate_handle(imports.rules_type, KIND_rules));
    return object && adopt_rules(frame, object, morris_rules_retain(rules)) ? object : nullptr;
}

PyObject *return_adopted(call_frame *frame, morris_status status, handle_object *target,
                         void *pointer, const morris_rules *rules)
{
    if (check_status(frame, status) && target->kind == KIND_rules)
        return adopt_rules(frame, (rules_object *)target, pointer) ? Py_NewRef(Py_None) : nullptr;
    rules_object *rules_wrapper = rules && !frame->has_failed ? wrap_rules(frame, rules) : nullptr;
    if (frame->has_failed) {
        free_pointer(target->kind, pointer);
        return nullptr;
    }
    return adopt_pointer(target, pointer, rules_wrapper) ? Py_NewRef(Py_None) : nullptr;
}
