/* callbacks.c: see callbacks.h. */
#include "callbacks.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

[[noreturn]] static void suspend_thread(void *)
{
    for (;;)
        pause();
}

bool run_with_gil(call_frame *frame, callback_body body, const void *data)
{
    if (frame->has_failed)
        return false;
    /* At shutdown, Python before 3.14 calls pthread_exit() in a daemon thread that wants the GIL.
     * The solver's workers may still be using this thread's stack, so it is suspended instead. */
    volatile bool should_continue = false;
    pthread_cleanup_push(suspend_thread, nullptr);
    PyEval_RestoreThread(frame->thread_state);
    should_continue = body(frame, data);
    release_gil(frame);
    pthread_cleanup_pop(0);
    return should_continue;
}

typedef struct progress_report {
    PyObject *(*build_arguments)(call_frame *frame, const void *data);
    const void *data;
} progress_report;

static bool deliver_report(call_frame *frame, const void *data)
{
    const progress_report *report = data;
    frame->has_failed = PyErr_CheckSignals() < 0;
    if (frame->has_failed || !frame->callback)
        return !frame->has_failed;
    PyObject *arguments = report->build_arguments(frame, report->data);
    PyObject *result = arguments ? PyObject_CallObject(frame->callback, arguments) : nullptr;
    const int truth = !result ? -1 : result == Py_None ? 1 : PyObject_IsTrue(result);
    Py_XDECREF(arguments);
    Py_XDECREF(result);
    frame->has_failed = truth < 0;
    return truth > 0;
}

/* Acquiring the GIL can take milliseconds, so a call without a callback does it rarely. */
static bool is_signal_check_due(call_frame *frame)
{
    constexpr int64_t SIGNAL_CHECK_INTERVAL_MS = 50;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const int64_t now_ms = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
    if (now_ms < frame->next_signal_check_ms)
        return false;
    const bool is_first_report = frame->next_signal_check_ms == 0;
    frame->next_signal_check_ms = now_ms + SIGNAL_CHECK_INTERVAL_MS;
    return !is_first_report;
}

bool run_progress_callback(call_frame *frame,
                           PyObject *(*build_arguments)(call_frame *frame, const void *data),
                           const void *data)
{
    if (!frame->callback && !is_signal_check_due(frame))
        return !frame->has_failed;
    return run_with_gil(frame, deliver_report, &(progress_report){build_arguments, data});
}

static PyObject *build_progress_arguments(call_frame *, const void *data)
{
    const unsigned long long *counts = data;
    return Py_BuildValue("KK", counts[0], counts[1]);
}

bool report_progress(void *context, uint64_t done, uint64_t total)
{
    return run_progress_callback(context, build_progress_arguments,
                                 (unsigned long long[]){done, total});
}
