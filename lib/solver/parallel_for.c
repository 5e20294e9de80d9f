/* parallel_for.c: each loop starts and joins its own threads, which claim batches of items from an
 * atomic counter. The calling thread is worker 0. */
#include "solver/parallel_for.h"

#include "base/error.h"
#include "base/numeric.h"
#include "base/os_clock.h"
#include "base/os_threads.h"

#include <stdatomic.h>

/* Long batches keep neighboring occupancies, which read the same tables, on one processor. */
constexpr uint64_t MAX_BATCH_NS = 4000000;
constexpr uint64_t MIN_BATCHES_PER_THREAD = 16;
constexpr uint64_t MIN_THREAD_NS = 300000; /* Several times the cost of starting a thread. */
constexpr uint64_t REPORT_INTERVAL_NS = 100000000;

typedef struct parallel_loop {
    mrs_executor *executor;
    mrs_parallel_work work;
    size_t batch_size;
    atomic_size_t next_item;
    atomic_int status;
    morris_error *error; /* Of the worker that set `status`. */
} parallel_loop;

typedef struct loop_worker {
    parallel_loop *loop;
    unsigned index;
    mrs_thread thread;
} loop_worker;

morris_status mrs_check_thread_count(uint32_t thread_count, morris_error **error)
{
    if (thread_count > MRS_MAX_THREADS)
        return mrs_fail(error, MORRIS_E_LIMIT, "threads is %u; the maximum is %u",
                        (unsigned)thread_count, MRS_MAX_THREADS);
    return MORRIS_OK;
}

morris_status mrs_report_progress(mrs_executor *executor, uint64_t done, morris_error **error)
{
    if (!executor->progress || mrs_get_time_ns() < executor->next_report_ns)
        return MORRIS_OK;
    bool should_continue =
        executor->progress(executor->context, mrs_min(done, executor->total), executor->total);
    executor->next_report_ns = mrs_get_time_ns() + REPORT_INTERVAL_NS;
    return should_continue ? MORRIS_OK : mrs_fail(error, MORRIS_E_CANCELLED, "cancelled");
}

morris_status mrs_report_completion(mrs_executor *executor, morris_error **error)
{
    executor->next_report_ns = 0;
    return mrs_report_progress(executor, executor->total, error);
}

/* Claims and processes batches until none is left or any worker has failed. */
[[nodiscard]] static morris_status run_batches(const loop_worker *worker, morris_error **error)
{
    parallel_loop *loop = worker->loop;
    mrs_parallel_work work = loop->work;
    while (atomic_load(&loop->status) == MORRIS_OK) {
        size_t first = atomic_fetch_add(&loop->next_item, loop->batch_size);
        if (first >= work.item_count)
            break;
        if (worker->index == 0) {
            double fraction = (double)first / (double)work.item_count;
            MRS_TRY(mrs_report_progress(
                loop->executor,
                loop->executor->done + (uint64_t)(fraction * (double)work.progress_units), error));
        }
        size_t end = first + mrs_min(loop->batch_size, work.item_count - first);
        for (size_t item = first; item < end; item++)
            MRS_TRY(work.run(work.context, worker->index, item, error));
    }
    return MORRIS_OK;
}

/* A thread's entry point. The first worker to fail publishes its error. */
static void *run_worker(void *argument)
{
    const loop_worker *worker = argument;
    morris_error *error = nullptr;
    morris_status status = run_batches(worker, &error);
    int expected_status = MORRIS_OK;
    if (status && atomic_compare_exchange_strong(&worker->loop->status, &expected_status, status))
        worker->loop->error = error;
    else
        morris_error_free(error);
    return nullptr;
}

morris_status mrs_run_parallel_for(mrs_executor *executor, mrs_parallel_work work,
                                   morris_error **error)
{
    uint64_t item_count = work.item_count;
    uint64_t thread_count =
        mrs_min(item_count * work.item_ns / MIN_THREAD_NS, executor->thread_count);
    thread_count = mrs_max(mrs_min(thread_count, item_count), 1U);
    uint64_t batch_size = mrs_min(item_count / thread_count / MIN_BATCHES_PER_THREAD,
                                  MAX_BATCH_NS / (work.item_ns + 1));
    parallel_loop loop = {
        .executor = executor, .work = work, .batch_size = (size_t)mrs_max(batch_size, 1U)};

    /* If a thread cannot be started, the others do its share. */
    loop_worker workers[MRS_MAX_THREADS];
    unsigned started_count = 1;
    for (; started_count < thread_count; started_count++) {
        loop_worker *worker = &workers[started_count];
        *worker = (loop_worker){.loop = &loop, .index = started_count};
        if (!mrs_start_thread(&worker->thread, run_worker, worker))
            break;
    }
    run_worker(&(loop_worker){.loop = &loop});
    while (--started_count)
        mrs_join_thread(&workers[started_count].thread);

    executor->done += work.progress_units;
    if (error && loop.status)
        *error = loop.error;
    else
        morris_error_free(loop.error);
    return loop.status;
}
