/* parallel_for.h: a fork-join parallel loop, with progress reports and cancellation. */
#ifndef MRS_PARALLEL_FOR_H
#define MRS_PARALLEL_FOR_H

#include <morris/base.h>

constexpr unsigned MRS_MAX_THREADS = 256;

/* The thread count and the progress of one public call. */
typedef struct mrs_executor {
    unsigned thread_count;
    morris_progress_fn progress; /* May be null. Called on the calling thread only. */
    void *context;               /* Of `progress`. */
    uint64_t done, total;        /* In the caller's units of progress. */
    uint64_t next_report_ns;     /* By mrs_get_time_ns(). */
} mrs_executor;

/* Processes one item. `worker` is below the executor's thread_count, and differs between concurrent
 * calls, so it can index per-thread data. */
typedef morris_status (*mrs_work_fn)(void *context, unsigned worker, size_t item,
                                     morris_error **error);

typedef struct mrs_parallel_work {
    mrs_work_fn run;
    void *context;
    size_t item_count;
    uint64_t item_ns;        /* A rough time per item. Short loops stay on the calling thread. */
    uint64_t progress_units; /* What the whole loop adds to `done`. */
} mrs_parallel_work;

/* Fails with MORRIS_E_LIMIT if `thread_count`, a caller's option, exceeds MRS_MAX_THREADS. */
[[nodiscard]] morris_status mrs_check_thread_count(uint32_t thread_count, morris_error **error);

/* Processes all items, in no fixed order. Stops at the first failure, or with MORRIS_E_CANCELLED if
 * the progress callback returns false. */
[[nodiscard]] morris_status mrs_run_parallel_for(mrs_executor *executor, mrs_parallel_work work,
                                                 morris_error **error);

/* Reports `done` units, unless the last report was less than 100 ms ago. For sequential work. */
[[nodiscard]] morris_status mrs_report_progress(mrs_executor *executor, uint64_t done,
                                                morris_error **error);

/* Reports that `total` is reached. */
[[nodiscard]] morris_status mrs_report_completion(mrs_executor *executor, morris_error **error);

#endif
