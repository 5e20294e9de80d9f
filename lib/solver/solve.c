/* solve.c: the solver's entry points. A solve makes a plan, checks that it fits, scans the
 * directory, runs the job, and verifies a sample of the result. */
#include "solver/solve.h"

#include "base/sized_struct.h"
#include "solver/directory.h"
#include "solver/estimate.h"
#include "solver/graph_path.h"
#include "solver/job_limits.h"
#include "solver/output_file.h"
#include "solver/quick.h"
#include "solver/summaries.h"
#include "solver/verify.h"

#include <math.h>

constexpr double DEFAULT_SUMMARY_MIN_POSITIONS = 2e9;
constexpr double MAX_QUICK_SOLVE_NS = 50e6;

/* The estimate of states is a guess, so a quick solve also stops at this many positions. */
constexpr uint32_t MAX_QUICK_GRAPH_POSITIONS = 100000;

/* Everything that one call owns. It starts as zeros. */
typedef struct solve_call {
    morris_solve_options options;
    morris_tables *tables;
    mrs_plan plan;
    mrs_executor executor;
    mrs_job job; /* The configuration only. Each run uses a copy. */
    bool has_lock;
} solve_call;

/* Creates the tables, the plan and the job's configuration. */
[[nodiscard]] static morris_status init_call(solve_call *call, const morris_rules *rules,
                                             const morris_solve_options *caller_options,
                                             mrs_solve_thresholds thresholds, morris_error **error)
{
    morris_solve_options *options = &call->options;
    MRS_TRY(mrs_read_sized_struct(caller_options, options, sizeof *options, error));
    MRS_TRY(mrs_check_thread_count(options->threads, error));
    MRS_TRY(mrs_create_tables(rules, 0, &call->tables, error));
    call->tables->manifest.distances = !options->values_only;
    MRS_TRY(mrs_make_plan(call->tables, options->max_men, &call->plan, error));
    call->executor = (mrs_executor){.progress = options->progress, .context = options->context};
    mrs_job *job = &call->job;
    *job = (mrs_job){
        .tables = call->tables,
        .rules = rules,
        .group = &call->tables->manifest.group,
        .support = mrs_get_solver_support(rules),
        .ops = MRS_CPU_SELECT_WIDE(rules->cpu, mrs_solver_ops),
        .plan = &call->plan,
        .executor = &call->executor,
        .plane_count = thresholds.plane_count ? thresholds.plane_count : MRS_DEFAULT_PLANE_COUNT,
        .summary_min_positions = thresholds.summary_min_positions > 0
                                     ? thresholds.summary_min_positions
                                     : DEFAULT_SUMMARY_MIN_POSITIONS,
        .max_graph_positions = thresholds.max_graph_positions ? thresholds.max_graph_positions
                                                              : MRS_MAX_GRAPH_POSITIONS};
    /* The graph solver has no planes. The maximum count sizes its workspaces for the widest codes.
     */
    if (options->values_only || mrs_uses_graph_solver(job))
        job->plane_count = options->values_only ? MRS_VALUE_PLANE_COUNT : MRS_MAX_PLANE_COUNT;
    mrs_choose_job_limits(job, options, thresholds.root_directory ? thresholds.root_directory : "");
    return MORRIS_OK;
}

/* Releases `call` and returns `status`. After a success the tables go to *out, unless that is null.
 */
[[nodiscard]] static morris_status finish_call(solve_call *call, morris_status status,
                                               morris_tables **out)
{
    if (call->has_lock)
        mrs_unlock_directory(call->tables->directory);
    mrs_destroy_plan(&call->plan);
    if (!status && out)
        *out = call->tables;
    else
        morris_tables_free(call->tables);
    return status;
}

[[nodiscard]] static morris_status prepare_directory(solve_call *call, const char *directory,
                                                     morris_error **error)
{
    MRS_TRY(mrs_lock_table_directory(call->tables, directory, error));
    call->has_lock = true;
    bool needs_manifest = false;
    MRS_TRY(mrs_scan_directory(&call->job, &call->options, &needs_manifest, error));
    mrs_invalidate_needed_summaries(&call->job);
    MRS_TRY(mrs_check_job_limits(&call->job, false, error));
    return needs_manifest ? mrs_write_manifest(call->tables, error) : MORRIS_OK;
}

/* Runs the job. If a distance overflows the scores, it runs again with the widest ones. Saved
 * sectors are kept, so that repeats at most one component. */
[[nodiscard]] static morris_status run_job(solve_call *call, morris_error **error)
{
    for (;;) {
        call->executor.total = call->executor.done + mrs_get_verification_ns(&call->job);
        mrs_job job = call->job;
        morris_status status = mrs_run_job(&job, error);
        if (!job.distance_overflow)
            return status;
        if (job.plane_count == MRS_MAX_PLANE_COUNT)
            return mrs_fail(error, MORRIS_E_LIMIT,
                            "a distance does not fit in a code of 16 bits; solve for values only");
        call->job.plane_count = MRS_MAX_PLANE_COUNT;
        MRS_TRY(mrs_check_job_limits(&call->job, call->tables->directory == MRS_NO_FILE, error));
    }
}

/* `directory` is null for tables in memory. */
[[nodiscard]] static morris_status run_call(solve_call *call, const char *directory,
                                            morris_error **error)
{
    if (!directory)
        call->job.summary_min_positions = INFINITY;
    MRS_TRY(mrs_check_job_limits(&call->job, !directory, error));
    /* The scan of the directory can be cancelled. It reports no progress out of this total. */
    call->executor.total = mrs_get_verification_ns(&call->job);
    MRS_TRY(directory ? prepare_directory(call, directory, error)
                      : mrs_prepare_new_manifest(call->tables, error));
    MRS_TRY(run_job(call, error));
    MRS_TRY(mrs_sync_directory(call->tables, error));
    MRS_TRY(mrs_verify_job(&call->job, error));
    return mrs_report_completion(&call->executor, error);
}

morris_status mrs_solve(const morris_rules *rules, const char *directory,
                        const morris_solve_options *options, mrs_solve_thresholds thresholds,
                        morris_tables **out, morris_error **error)
{
    solve_call call = {};
    morris_status status = init_call(&call, rules, options, thresholds, error);
    return finish_call(&call, status ? status : run_call(&call, directory, error), out);
}

morris_status morris_solve(const morris_rules *rules, const char *directory,
                           const morris_solve_options *options, morris_tables **out,
                           morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, rules);
    if (!directory && !out)
        return mrs_fail(error, MORRIS_E_ARGUMENT, "morris_solve: directory and out are both NULL");
    return mrs_solve(rules, directory, options, (mrs_solve_thresholds){}, out, error);
}

morris_status morris_solve_estimate(const morris_rules *rules, const morris_solve_options *options,
                                    morris_estimate *estimate, morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, rules);
    MRS_TRY(mrs_check_sized_struct(estimate, "estimate", error));
    solve_call call = {};
    morris_status status = init_call(&call, rules, options, (mrs_solve_thresholds){}, error);
    if (!status) {
        morris_estimate result = mrs_estimate_job(&call.job, 1);
        mrs_write_sized_struct(estimate, &result, sizeof result);
    }
    return finish_call(&call, status, nullptr);
}

[[nodiscard]] static morris_status run_quick_call(solve_call *call, const morris_rules *rules)
{
    const morris_solve_options options = {
        .struct_size = sizeof options, .threads = 1, .memory_mib = 1024};
    MRS_TRY(init_call(call, rules, &options,
                      (mrs_solve_thresholds){.max_graph_positions = MAX_QUICK_GRAPH_POSITIONS},
                      nullptr));
    return mrs_estimate_plan_ns(&call->job) <= MAX_QUICK_SOLVE_NS ? run_call(call, nullptr, nullptr)
                                                                  : MORRIS_E_LIMIT;
}

morris_status mrs_solve_if_quick(const morris_rules *rules, morris_tables **out)
{
    *out = nullptr;
    if (mrs_estimate_min_game_ns(rules) > MAX_QUICK_SOLVE_NS)
        return MORRIS_OK;
    solve_call call = {};
    morris_status status = finish_call(&call, run_quick_call(&call, rules), out);
    return status == MORRIS_E_MEMORY ? status : MORRIS_OK;
}
