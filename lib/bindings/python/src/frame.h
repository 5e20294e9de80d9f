/* frame.h: the state of one call from Python into the library.
 *
 * A frame pins the call's handles, so that closing them frees nothing until it returns, and locks
 * the exclusive ones. It owns every temporary of the call. Once `has_failed` is set, an exception
 * is pending and the functions that take a frame do nothing. */
#ifndef MORRIS_PYTHON_FRAME_H
#define MORRIS_PYTHON_FRAME_H

#include "handle.h"

constexpr size_t MAX_HANDLE_ARGUMENTS = 4;
constexpr size_t MAX_ARRAY_ARGUMENTS = 20;

struct call_frame {
    PyObject *const *next_argument;
    bool has_failed;
    morris_error *error;
    uint64_t game_number; /* For the error of a reader; otherwise 0. */
    /* The rules of the first handle argument that has any. They name the call's points and turns.
     */
    rules_object *rules;
    morris_game *game_copy;
    handle_object *handles[MAX_HANDLE_ARGUMENTS];
    size_t handle_count, view_count;
    PyObject *temporaries; /* A list, created on first use. */

    PyObject *callback;          /* Borrowed from the arguments; may be null. */
    PyThreadState *thread_state; /* While the GIL is released. */
    int64_t next_signal_check_ms;

    /* Receives the library's text and lists. It is `inline_scratch` until grow_scratch(). */
    void *scratch;
    size_t scratch_size;

    Py_buffer views[MAX_ARRAY_ARGUMENTS];
    uint64_t inline_scratch[512];
};

/* Initializes `frame` for a call of `function_name`, which has `parameter_count` parameters. The
 * caller must call end_call(), even if the frame has failed. */
void begin_call(call_frame *frame, const char *function_name, size_t parameter_count,
                PyObject *const *arguments, Py_ssize_t argument_count);

/* Releases everything that `frame` holds, and returns `result`. */
PyObject *end_call(call_frame *frame, PyObject *result);

/* Marks `frame` as failed if `object`, the result of a Python API call, is null. Returns it. */
PyObject *check_object(call_frame *frame, PyObject *object);

/* As check_object(), and `frame` takes over the reference. */
PyObject *keep_temporary(call_frame *frame, PyObject *object);

/* Returns `size` bytes, aligned for any number, that are valid until end_call(). */
void *allocate_temporary(call_frame *frame, size_t size);

/* Raises `exception_type` with a PyErr_Format() message, and marks `frame` as failed. */
void fail_call(call_frame *frame, PyObject *exception_type, const char *format, ...);

/* Returns a new MorrisError for `status`. `error` may be null, and `game_number` 0. */
PyObject *build_exception(morris_status status, const morris_error *error, uint64_t game_number);

/* Returns true if `status` is MORRIS_OK and no callback has raised. Otherwise it raises the
 * matching MorrisError, with the details in `frame->error`, or keeps the callback's exception. */
[[nodiscard]] bool check_status(call_frame *frame, morris_status status);

/* Returns true if the scratch buffer was smaller than `size` bytes and has been replaced. */
bool grow_scratch(call_frame *frame, size_t size);

/* Evaluates `call`, a library call that returns a status, with the GIL released. Its arguments
 * must be immutable, locked, or private to the frame. */
#define WITHOUT_GIL(call) (release_gil(frame), acquire_gil(frame, call))
void release_gil(call_frame *frame);
morris_status acquire_gil(call_frame *frame, morris_status status);

#endif
