/* callbacks.h: runs Python code from the library's callbacks, while the GIL is released.
 *
 * An exception stays pending in the thread's state and fails the frame; check_status() then
 * passes it on. */
#ifndef MORRIS_PYTHON_CALLBACKS_H
#define MORRIS_PYTHON_CALLBACKS_H

#include "frame.h"

/* Runs with the GIL held. Returns false to stop the library's call. */
typedef bool (*callback_body)(call_frame *frame, const void *data);

/* Acquires the GIL, runs `body` on `data` and releases the GIL. */
bool run_with_gil(call_frame *frame, callback_body body, const void *data);

/* Handles pending signals, then calls `frame->callback`, if any, with the tuple that
 * `build_arguments` makes of `data`. Returns false if either raises, or if the callback returns a
 * false value other than None. */
bool run_progress_callback(call_frame *frame,
                           PyObject *(*build_arguments)(call_frame *frame, const void *data),
                           const void *data);

/* A morris_progress_fn whose `context` is the frame. */
bool report_progress(void *context, uint64_t done, uint64_t total);

#endif
