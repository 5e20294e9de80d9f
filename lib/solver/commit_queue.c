/* commit_queue.c: the group commit of sector files. */
#include "solver/commit_queue.h"

#include "base/error.h"
#include "base/os_clock.h"
#include "solver/parallel_for.h"

#include <string.h>

constexpr uint64_t FLUSH_INTERVAL_NS = 1000000000;
constexpr uint64_t SYNC_NS = 5000000;

mrs_commit_queue mrs_make_commit_queue(unsigned thread_count)
{
    return (mrs_commit_queue){.thread_count = thread_count,
                              .flush_deadline_ns = mrs_get_time_ns() + FLUSH_INTERVAL_NS};
}

/* Tells the tables under which `name` the file of `queued` can be opened. */
static void set_sector_file_name(const mrs_queued_file *queued,
                                 const char name[static MRS_FILE_NAME_SIZE])
{
    memcpy(mrs_get_sector_file(queued->output.tables, queued->sector)->name, name,
           MRS_FILE_NAME_SIZE);
}

morris_status mrs_queue_commit(mrs_commit_queue *queue, uint32_t sector,
                               const mrs_output_file *output, morris_error **error)
{
    if (output->tables->directory == MRS_NO_FILE)
        return MORRIS_OK;
    mrs_queued_file *queued = &queue->files[queue->count++];
    *queued = (mrs_queued_file){sector, *output};
    set_sector_file_name(queued, output->partial_name);
    return queue->count == MRS_COMMIT_QUEUE_CAPACITY ? mrs_flush_commits(queue, error) : MORRIS_OK;
}

void mrs_cancel_commit(mrs_commit_queue *queue, uint32_t sector)
{
    unsigned kept_count = 0;
    for (unsigned i = 0; i < queue->count; i++) {
        if (queue->files[i].sector == sector)
            mrs_discard_output(&queue->files[i].output);
        else
            queue->files[kept_count++] = queue->files[i];
    }
    queue->count = kept_count;
}

static morris_status sync_file(void *context, unsigned, size_t item, morris_error **error)
{
    const mrs_commit_queue *queue = context;
    return mrs_sync_output(&queue->files[item].output, error);
}

/* Sets *renamed_count to the number of files that it has committed, also on failure. */
[[nodiscard]] static morris_status commit_files(mrs_commit_queue *queue, unsigned *renamed_count,
                                                morris_error **error)
{
    mrs_parallel_work work = {
        .run = sync_file, .context = queue, .item_count = queue->count, .item_ns = SYNC_NS};
    MRS_TRY(
        mrs_run_parallel_for(&(mrs_executor){.thread_count = queue->thread_count}, work, error));
    for (; *renamed_count < queue->count; ++*renamed_count) {
        mrs_queued_file *queued = &queue->files[*renamed_count];
        MRS_TRY(mrs_rename_output(&queued->output, error));
        set_sector_file_name(queued, queued->output.name);
    }
    return MORRIS_OK;
}

morris_status mrs_flush_commits(mrs_commit_queue *queue, morris_error **error)
{
    unsigned renamed_count = 0;
    morris_status status = commit_files(queue, &renamed_count, error);
    for (unsigned i = renamed_count; i < queue->count; i++)
        mrs_discard_output(&queue->files[i].output);
    queue->count = 0;
    queue->flush_deadline_ns = mrs_get_time_ns() + FLUSH_INTERVAL_NS;
    return status;
}

morris_status mrs_flush_overdue_commits(mrs_commit_queue *queue, morris_error **error)
{
    return queue->count && mrs_get_time_ns() >= queue->flush_deadline_ns
               ? mrs_flush_commits(queue, error)
               : MORRIS_OK;
}
