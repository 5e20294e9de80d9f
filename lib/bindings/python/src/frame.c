/* frame.c: see frame.h. */
#include "frame.h"

#include <stdarg.h>

#include "imports.h"

static void pin_argument(call_frame *frame, handle_object *handle)
{
    if (frame->handle_count == MAX_HANDLE_ARGUMENTS)
        return fail_call(frame, PyExc_TypeError, "too many of the arguments are handles");
    handle->pin_count++;
    frame->handles[frame->handle_count++] = handle;
}

/* Locks in ascending order of address, so that two calls on the same handles cannot deadlock. */
static void lock_arguments(call_frame *frame)
{
    while (!frame->has_failed) {
        handle_object *next = nullptr;
        for (size_t i = 0; i < frame->handle_count; i++) {
            handle_object *handle = frame->handles[i];
            if (handle->lock && handle->lock_holder != frame &&
                (!next || (uintptr_t)handle < (uintptr_t)next))
                next = handle;
        }
        if (!next)
            return;
        frame->has_failed = !lock_handle(next, frame);
    }
}

void begin_call(call_frame *frame, const char *function_name, size_t parameter_count,
                PyObject *const *arguments, Py_ssize_t argument_count)
{
    memset(frame, 0, offsetof(call_frame, scratch));
    frame->next_argument = arguments;
    frame->scratch = frame->inline_scratch;
    frame->scratch_size = sizeof frame->inline_scratch;
    if ((size_t)argument_count != parameter_count)
        return fail_call(frame, PyExc_TypeError, "%s() takes %zu arguments, not %zd", function_name,
                         parameter_count, argument_count);
    for (size_t i = 0; i < parameter_count; i++)
        if (PyObject_TypeCheck(arguments[i], base_handle_type))
            pin_argument(frame, (handle_object *)arguments[i]);
    lock_arguments(frame);
}

PyObject *end_call(call_frame *frame, PyObject *result)
{
    for (size_t i = 0; i < frame->handle_count; i++) {
        if (frame->handles[i]->lock_holder == frame)
            unlock_handle(frame->handles[i]);
        unpin_handle(frame->handles[i]);
    }
    for (size_t i = 0; i < frame->view_count; i++)
        PyBuffer_Release(&frame->views[i]);
    Py_XDECREF(frame->temporaries);
    if (frame->scratch != frame->inline_scratch)
        PyMem_Free(frame->scratch);
    if (frame->game_copy)
        morris_game_free(frame->game_copy);
    if (frame->error)
        morris_error_free(frame->error);
    Py_XDECREF((PyObject *)frame->rules);
    return result;
}

PyObject *check_object(call_frame *frame, PyObject *object)
{
    frame->has_failed |= !object;
    return object;
}

PyObject *keep_temporary(call_frame *frame, PyObject *object)
{
    if (!check_object(frame, object))
        return nullptr;
    if (!frame->temporaries)
        frame->temporaries = PyList_New(0);
    const bool is_kept = frame->temporaries && PyList_Append(frame->temporaries, object) == 0;
    Py_DECREF(object);
    return check_object(frame, is_kept ? object : nullptr);
}

static void free_capsule(PyObject *capsule)
{
    PyMem_Free(PyCapsule_GetPointer(capsule, nullptr));
}

void *allocate_temporary(call_frame *frame, size_t size)
{
    if (frame->has_failed)
        return nullptr;
    void *memory = PyMem_Malloc(size);
    PyObject *owner = memory ? PyCapsule_New(memory, nullptr, free_capsule) : PyErr_NoMemory();
    if (!owner)
        PyMem_Free(memory);
    return keep_temporary(frame, owner) ? memory : nullptr;
}

void fail_call(call_frame *frame, PyObject *exception_type, const char *format, ...)
{
    if (frame->has_failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    PyErr_FormatV(exception_type, format, arguments);
    va_end(arguments);
    frame->has_failed = true;
}

PyObject *build_exception(morris_status status, const morris_error *error, uint64_t game_number)
{
    return PyObject_CallFunction(
        imports.create_error, "iyIIyiiK", status,
        error ? morris_error_message(error) : morris_status_text(status), morris_error_line(error),
        morris_error_column(error), error ? morris_error_token(error) : "",
        morris_error_refusal(error), morris_error_point(error), (unsigned long long)game_number);
}

bool check_status(call_frame *frame, morris_status status)
{
    if (status == MORRIS_OK || frame->has_failed)
        return !frame->has_failed;
    PyObject *exception = build_exception(status, frame->error, frame->game_number);
    if (exception)
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    frame->has_failed = true;
    return false;
}

bool grow_scratch(call_frame *frame, size_t size)
{
    if (size <= frame->scratch_size || frame->has_failed)
        return false;
    void *scratch = PyMem_Malloc(size);
    if (!scratch) {
        check_object(frame, PyErr_NoMemory());
        return false;
    }
    if (frame->scratch != frame->inline_scratch)
        PyMem_Free(frame->scratch);
    frame->scratch = scratch;
    frame->scratch_size = size;
    return true;
}

void release_gil(call_frame *frame)
{
    frame->thread_state = PyEval_SaveThread();
}

morris_status acquire_gil(call_frame *frame, morris_status status)
{
    PyEval_RestoreThread(frame->thread_state);
    return status;
}
