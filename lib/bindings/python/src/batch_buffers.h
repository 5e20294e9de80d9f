/* batch_buffers.h: the parameter kind for the arrays of a morris_batch_buffers. */
#ifndef MORRIS_PYTHON_BATCH_BUFFERS_H
#define MORRIS_PYTHON_BATCH_BUFFERS_H

#include "parameters.h"

/* The dimensions of the arrays of the call's first handle, once that has been parsed. */
#define ROW_COUNT (frame->has_failed ? 0 : frame->handles[0]->row_count)
#define ACTION_COUNT (frame->has_failed ? 0 : frame->handles[0]->action_count)
#define ACTION_CELL_COUNT (ROW_COUNT * ACTION_COUNT)

/* A tuple with a writable buffer or None for each array of the struct, in the struct's order. */
#define BATCH_BUFFERS(name) \
    (morris_batch_buffers, name, "tuple[Buffer | None, ...]", parse_batch_buffers(frame))

morris_batch_buffers parse_batch_buffers(call_frame *frame);

size_t count_actions(const morris_rules *rules, morris_numbering numbering);

#endif
