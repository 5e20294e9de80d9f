/* results.h: converts the library's results to Python objects.
 *
 * Each function returns a new reference, or null if the frame has failed. */
#ifndef MORRIS_PYTHON_RESULTS_H
#define MORRIS_PYTHON_RESULTS_H

#include "frame.h"

/* A number, a bool or a C string as a Python object. A PyObject pointer passes through. */
#define TO_PYTHON(value)                                 \
    _Generic((value),                                    \
        bool: PyBool_FromLong,                           \
        int: PyLong_FromLong,                            \
        long: PyLong_FromLong,                           \
        long long: PyLong_FromLongLong,                  \
        unsigned: PyLong_FromUnsignedLong,               \
        unsigned long: PyLong_FromUnsignedLong,          \
        unsigned long long: PyLong_FromUnsignedLongLong, \
        double: PyFloat_FromDouble,                      \
        const char *: decode_string,                     \
        PyObject *: pass_object)(value)

/* A null `text` gives "". Bytes that are not UTF-8 are kept as by errors="surrogateescape". */
PyObject *decode_string(const char *text);

static inline PyObject *pass_object(PyObject *object)
{
    return object;
}

/* Steals the references in `items`, any of which may be null after a failure. */
PyObject *build_tuple(call_frame *frame, PyObject *const *items, size_t count);

/* Appends `item`, whose reference it steals, to `*list`. On failure, clears `*list`. */
void append_item(call_frame *frame, PyObject **list, PyObject *item);

PyObject *build_side(morris_side side);
PyObject *build_point(call_frame *frame, morris_point point);
PyObject *build_turn(call_frame *frame, morris_turn turn);

/* These convert the first `count` items of the frame's scratch buffer. */
PyObject *build_text(call_frame *frame, size_t count);
PyObject *build_bytearray(call_frame *frame, size_t count);
PyObject *build_points(call_frame *frame, size_t count);
PyObject *build_turns(call_frame *frame, size_t count);
PyObject *build_int32_tuple(call_frame *frame, size_t count);
PyObject *build_uint32_tuple(call_frame *frame, size_t count);
PyObject *build_uint64_tuple(call_frame *frame, size_t count);
PyObject *build_size_tuple(call_frame *frame, size_t count);

/* None, or raises for `status`. */
PyObject *return_status(call_frame *frame, morris_status status);

/* Completes a constructor that returned `status`: `target` takes over `pointer`, which has
 * `rules`, and the result is None. `rules` is null if the handle has none. A constructor must
 * have finished before `pointer` is read, so do not nest its call in these arguments. */
PyObject *return_adopted(call_frame *frame, morris_status status, handle_object *target,
                         void *pointer, const morris_rules *rules);

#endif
