/* commit_queue.h: commits finished sector files in groups.
 *
 * One sync takes milliseconds whatever the file's size, which is longer than solving a small
 * sector. A file system can serve concurrent syncs with one flush of the device, so a group of
 * files is synced by several threads, and then renamed. Until then the tables read each file under
 * its temporary name. */
#ifndef MRS_COMMIT_QUEUE_H
#define MRS_COMMIT_QUEUE_H

#include "solver/output_file.h"

constexpr unsigned MRS_COMMIT_QUEUE_CAPACITY = 32; /* Each entry holds a file descriptor. */
constexpr unsigned MRS_SYNC_THREAD_COUNT = 8;

typedef struct mrs_queued_file {
    uint32_t sector;
    mrs_output_file output;
} mrs_queued_file;

typedef struct mrs_commit_queue {
    unsigned thread_count;
    unsigned count;
    uint64_t flush_deadline_ns; /* By mrs_get_time_ns(). */
    mrs_queued_file files[MRS_COMMIT_QUEUE_CAPACITY];
} mrs_commit_queue;

/* An empty queue that syncs on up to `thread_count` threads. */
mrs_commit_queue mrs_make_commit_queue(unsigned thread_count);

/* Takes over `output`, the complete file of the loaded `sector`. Flushes the queue once it is full.
 */
[[nodiscard]] morris_status mrs_queue_commit(mrs_commit_queue *queue, uint32_t sector,
                                             const mrs_output_file *output, morris_error **error);

/* Discards the queued file of `sector`, if there is one. */
void mrs_cancel_commit(mrs_commit_queue *queue, uint32_t sector);

/* Syncs and renames all queued files, in order. A failure discards those that remain. */
[[nodiscard]] morris_status mrs_flush_commits(mrs_commit_queue *queue, morris_error **error);

/* Flushes if a second has passed since the last flush. Calling it after each component bounds the
 * finished work that a kill can lose. */
[[nodiscard]] morris_status mrs_flush_overdue_commits(mrs_commit_queue *queue,
                                                      morris_error **error);

#endif
