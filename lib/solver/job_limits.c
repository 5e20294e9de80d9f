/* job_limits.c: the default resources of a solve, and the checks before it starts. */
#include "solver/job_limits.h"

#include "base/os_limits.h"
#include "solver/estimate.h"

/* A job below this estimate runs on one thread, without a memory limit by default. Reading the
 * process's limits would be a noticeable part of its time. */
constexpr double MAX_TRIVIAL_JOB_NS = 10e6;

/* The estimates of disk space and of states are guesses. A job is refused for them only if it would
 * not fit even if they were this many times too high. */
constexpr double DISK_ESTIMATE_TOLERANCE = 4;
constexpr double STATE_ESTIMATE_TOLERANCE = 4;

/* The memory that `thread_count` threads may use under `limits`. */
static uint64_t get_available_memory(const mrs_resource_limits *limits, unsigned thread_count)
{
    uint64_t thread_bytes =
        mrs_min((thread_count - 1) * MRS_THREAD_ADDRESS_SPACE_BYTES, limits->address_space_bytes);
    return mrs_min(mrs_min(limits->memory_bytes, limits->address_space_bytes - thread_bytes),
                   (uint64_t)PTRDIFF_MAX);
}

static void set_memory_limits(mrs_job *job, const morris_solve_options *options,
                              const mrs_resource_limits *limits)
{
    if (options->memory_mib) {
        job->max_memory = job->memory_limit =
            mrs_min(options->memory_mib, (uint64_t)PTRDIFF_MAX >> 20) << 20;
        return;
    }
    uint64_t available_bytes = get_available_memory(limits, job->executor->thread_count);
    job->max_memory = available_bytes / 8 * 7;
    job->memory_limit = available_bytes / 2;
}

void mrs_choose_job_limits(mrs_job *job, const morris_solve_options *options,
                           const char *root_directory)
{
    mrs_resource_limits limits = {UINT64_MAX, UINT64_MAX, 1};
    if (mrs_estimate_plan_ns(job) > MAX_TRIVIAL_JOB_NS)
        limits = mrs_read_resource_limits(root_directory);
    unsigned *thread_count = &job->executor->thread_count;
    *thread_count =
        options->threads ? options->threads : mrs_min(limits.processor_count, MRS_MAX_THREADS);
    set_memory_limits(job, options, &limits);

    /* Under a limit on address space, each thread takes a share that the job may need. */
    job->sync_thread_count = limits.address_space_bytes == UINT64_MAX ? MRS_SYNC_THREAD_COUNT : 1;
    while (!options->threads && *thread_count > 1 && limits.address_space_bytes != UINT64_MAX) {
        double needed_bytes = mrs_max(mrs_estimate_job(job, 1).memory_bytes / 7 * 8,
                                      options->memory_mib ? (double)job->max_memory : 0);
        if (needed_bytes <= (double)get_available_memory(&limits, *thread_count))
            break;
        *thread_count /= 2;
        set_memory_limits(job, options, &limits);
    }
}

/* A figure for a message. It is printed without decimals, whose separator depends on the locale. */
typedef struct quantity {
    double number;
    const char *unit;
} quantity;

static quantity scale_bytes(double bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"};
    size_t unit = 0;
    for (; bytes >= 10000 && unit + 1 < MRS_COUNT_OF(units); unit++)
        bytes /= 1000;
    return (quantity){bytes, units[unit]};
}

/* Fails with `status`. The message ends with "but", `reason` and `limit`. */
[[nodiscard]] static morris_status fail_too_large(const mrs_job *job, morris_status status,
                                                  const char *reason, quantity limit,
                                                  morris_error **error)
{
    morris_estimate estimate = mrs_estimate_job(job, 1);
    quantity memory = scale_bytes(estimate.memory_bytes);
    quantity disk = scale_bytes(estimate.disk_bytes);
    return mrs_fail(
        error, status,
        "this game is too large to solve: its %.*g positions need %.0f %s of memory and "
        "about %.0f %s of disk, but %s %.0f %s",
        estimate.positions < 1e9 ? 9 : 1, estimate.positions, memory.number, memory.unit,
        disk.number, disk.unit, reason, limit.number, limit.unit);
}

[[nodiscard]] static morris_status
check_rule_support(const mrs_job *job, const morris_estimate *estimate, morris_error **error)
{
    if (job->support.path == MRS_SOLVER_PATH_NONE)
        return mrs_fail(error, MORRIS_E_UNSUPPORTED, "the solver does not support \"%s\"",
                        job->support.limiting_rule);
    if (!mrs_uses_graph_solver(job) || estimate->positions <= job->max_graph_positions)
        return MORRIS_OK;
    char reason[2 * MRS_TOKEN_SIZE];
    mrs_string_writer writer = mrs_make_string_writer(reason, sizeof reason);
    mrs_append_format(&writer, "with \"%s\" the limit is", job->support.limiting_rule);
    return fail_too_large(job, MORRIS_E_UNSUPPORTED, reason,
                          (quantity){job->max_graph_positions, "positions"}, error);
}

morris_status mrs_check_job_limits(const mrs_job *job, bool in_memory, morris_error **error)
{
    morris_estimate estimate = mrs_estimate_job(job, 1 / STATE_ESTIMATE_TOLERANCE);
    MRS_TRY(check_rule_support(job, &estimate, error));
    if (estimate.memory_bytes + (in_memory ? estimate.disk_bytes : 0) > (double)job->max_memory)
        return fail_too_large(job, MORRIS_E_LIMIT,
                              in_memory ? "without a directory both are in memory, whose limit is"
                                        : "the limit on memory is",
                              scale_bytes((double)job->max_memory), error);
    if (job->plan->max_men > MRS_MAX_TABLE_MEN)
        return fail_too_large(job, MORRIS_E_LIMIT, "a board may hold at most",
                              (quantity){MRS_MAX_TABLE_MEN, "men"}, error);
    for (uint32_t i = 0; i < job->plan->layer_count; i++)
        if (job->plan->layers[i].occupancy_count > MRS_MAX_OCCUPANCIES)
            return fail_too_large(job, MORRIS_E_LIMIT, "a sector may have at most",
                                  (quantity){MRS_MAX_OCCUPANCIES, "sets of occupied points"},
                                  error);
    if (job->tables->directory == MRS_NO_FILE)
        return MORRIS_OK;
    double free_bytes = (double)mrs_get_free_disk_bytes(job->tables->directory);
    if (estimate.disk_bytes > DISK_ESTIMATE_TOLERANCE * free_bytes)
        return fail_too_large(job, MORRIS_E_LIMIT, "the disk has", scale_bytes(free_bytes), error);
    return MORRIS_OK;
}
