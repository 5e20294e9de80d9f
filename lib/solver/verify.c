/* verify.c: checks that stored results follow from those of their successors. It uses the ordinary
 * move generator and the probe code, and so shares no rule logic with the vector solver. */
#include "solver/verify.h"

#include <morris/solver.h>

#include "base/os_limits.h"
#include "base/random.h"
#include "base/sized_struct.h"
#include "position/notation.h"
#include "position/setup.h"
#include "solver/estimate.h"
#include "tables/exact.h"
#include "tables/fetch.h"
#include "tables/state_file.h"

constexpr uint64_t SAMPLES_PER_ITEM = 64;
constexpr uint64_t SAMPLE_NS = 3000; /* If all the blocks that it reads are cached. */

/* The verification after a solve: its share of the estimated time, its maximum samples per sector,
 * and the size of its block cache. */
constexpr double JOB_TIME_FRACTION = 1.0 / 256;
constexpr uint64_t MAX_JOB_SAMPLES = 16;
constexpr uint32_t JOB_CACHE_MIB = 4;

/* The samples of one sector, or of the stored states. */
typedef struct verify_task {
    const morris_tables *tables;
    uint32_t sector;               /* The sector count, for the states. */
    const mrs_state_table *states; /* Null for a sector. */
    uint64_t size, sample_count, seed;
    atomic_uint_least64_t checked_count; /* In all sectors so far. */
} verify_task;

[[nodiscard]] static morris_status fail_position(const verify_task *task,
                                                 const mrs_position *position,
                                                 mrs_probe_result stored, mrs_probe_result expected,
                                                 morris_error **error)
{
    const morris_tables *tables = task->tables;
    char position_text[MRS_MAX_POSITION_TEXT_SIZE];
    mrs_string_writer writer = mrs_make_string_writer(position_text, sizeof position_text);
    mrs_write_position(tables->rules, position, &writer);
    const char *name =
        task->states ? MRS_STATE_FILE_NAME : mrs_get_sector_file(tables, task->sector)->name;
    /* A win loses its distance if another turn leads to an unknown position. */
    if (expected.value == MORRIS_VALUE_UNKNOWN ||
        (expected.value == MORRIS_VALUE_WIN && expected.distance < 0 && tables->manifest.distances))
        return mrs_fail(error, MORRIS_E_NOT_FOUND,
                        "%s leads from \"%s\" to a sector that is missing", name, position_text);
    char stored_text[32];
    char expected_text[32];
    morris_value_text(stored.value, stored.distance, stored_text, sizeof stored_text);
    morris_value_text(expected.value, expected.distance, expected_text, sizeof expected_text);
    return mrs_fail(error, MORRIS_E_CORRUPT, "%s holds %s for \"%s\", but its turns make it %s",
                    name, stored_text, position_text, expected_text);
}

/* Whether a stored state, which comes from a file, is a valid position with either side to move. */
static bool is_valid_state(const morris_tables *tables, mrs_position *state)
{
    for (unsigned attempt = tables->sectors.has_asymmetric_sides; attempt < 2;
         attempt++, state->side ^= 1) {
        mrs_setup setup = mrs_describe_position(state);
        mrs_position built;
        if (!mrs_build_position(tables->rules, &setup, nullptr, &built, nullptr) &&
            mrs_is_same_position(&built, state))
            return true;
    }
    return false;
}

/* Checks entry `index` and increments *checked_count, unless the entry is no valid position. */
[[nodiscard]] static morris_status check_entry(const verify_task *task, uint64_t index,
                                               uint64_t *checked_count, morris_error **error)
{
    const morris_tables *tables = task->tables;
    mrs_position position;
    mrs_probe_result stored;
    if (task->states) {
        position = task->states->positions[index];
        stored = task->states->results[index];
        if (!is_valid_state(tables, &position))
            return MORRIS_OK;
    } else {
        if (!mrs_get_sector_position(tables, task->sector, index, &position))
            return MORRIS_OK;
        MRS_TRY(mrs_read_stored_result(tables, task->sector, index, &stored, error));
    }
    ++*checked_count;
    mrs_terminal_status terminal_status = mrs_get_terminal_status(tables->rules, &position);
    mrs_probe_result expected;
    if (terminal_status)
        expected = mrs_get_terminal_probe_result(tables, terminal_status);
    else
        MRS_TRY(mrs_probe_successors(tables, &position, &expected, error));
    if (stored.value == expected.value && stored.distance == expected.distance)
        return MORRIS_OK;
    return fail_position(task, &position, stored, expected, error);
}

/* Stratified sampling: sample number `sample` is a random entry of its own share of the sector. So
 * no entry is drawn twice, and blocks are read in order. */
static uint64_t get_sample_index(const verify_task *task, uint64_t sample)
{
    uint64_t stratum_size = task->size / task->sample_count;
    uint64_t larger_count = task->size % task->sample_count; /* The strata with one more entry. */
    uint64_t start = sample * stratum_size + mrs_min(sample, larger_count);
    return start + mrs_mix_bits(task->seed + sample) % (stratum_size + (sample < larger_count));
}

static morris_status check_samples(void *context, unsigned, size_t item, morris_error **error)
{
    verify_task *task = context;
    uint64_t checked_count = 0;
    uint64_t end = mrs_min((item + 1) * SAMPLES_PER_ITEM, task->sample_count);
    for (uint64_t sample = item * SAMPLES_PER_ITEM; sample < end; sample++)
        MRS_TRY(check_entry(task, get_sample_index(task, sample), &checked_count, error));
    atomic_fetch_add(&task->checked_count, checked_count);
    return MORRIS_OK;
}

/* Points `task` at `sector`, or at the stored states if that is the sector count, and sets its
 * size. A summary has size 0, since it stores no results. */
[[nodiscard]] static morris_status select_sector(verify_task *task, uint32_t sector, uint64_t seed,
                                                 morris_error **error)
{
    const morris_tables *tables = task->tables;
    task->sector = sector;
    task->seed = mrs_mix_bits(mrs_mix_bits(seed) + sector);
    task->states = nullptr;
    if (sector == tables->sectors.count) {
        mrs_state_table *states = nullptr;
        MRS_TRY(mrs_load_stored_states(tables, &states, error));
        task->states = states;
        task->size = states->count;
        return MORRIS_OK;
    }
    MRS_TRY(mrs_get_sector_size(tables, sector, &task->size, error));
    if (task->size && atomic_load(&mrs_get_sector_file(tables, sector)->is_summary))
        task->size = 0;
    return MORRIS_OK;
}

/* Checks `sample_count` entries of the selected sector, at most its size. */
[[nodiscard]] static morris_status run_samples(verify_task *task, mrs_executor *executor,
                                               uint64_t sample_count, uint64_t progress_units,
                                               morris_error **error)
{
    task->sample_count = mrs_min(sample_count, task->size);
    mrs_parallel_work work = {
        .run = check_samples,
        .context = task,
        .item_count = (size_t)((task->sample_count + SAMPLES_PER_ITEM - 1) / SAMPLES_PER_ITEM),
        .item_ns = SAMPLES_PER_ITEM * SAMPLE_NS,
        .progress_units = progress_units};
    return mrs_run_parallel_for(executor, work, error);
}

[[nodiscard]] static morris_status verify_all_sectors(verify_task *task,
                                                      const morris_verify_options *caller_options,
                                                      morris_error **error)
{
    morris_verify_options options;
    MRS_TRY(mrs_read_sized_struct(caller_options, &options, sizeof options, error));
    MRS_TRY(mrs_check_thread_count(options.threads, error));
    mrs_executor executor = {
        .thread_count = options.threads ? options.threads
                                        : mrs_min(mrs_read_resource_limits("").processor_count,
                                                  MRS_MAX_THREADS),
        .progress = options.progress,
        .context = options.context};
    uint64_t max_samples = options.samples ? options.samples : UINT64_MAX;
    for (uint32_t sector = 0; sector <= task->tables->sectors.count; sector++) {
        MRS_TRY(select_sector(task, sector, options.seed, error));
        executor.total += mrs_min(max_samples, task->size);
    }
    for (uint32_t sector = 0; sector <= task->tables->sectors.count; sector++) {
        MRS_TRY(select_sector(task, sector, options.seed, error));
        MRS_TRY(run_samples(task, &executor, max_samples, mrs_min(max_samples, task->size), error));
    }
    return mrs_report_completion(&executor, error);
}

morris_status morris_tables_verify(const morris_tables *tables,
                                   const morris_verify_options *options, uint64_t *checked,
                                   morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, tables);
    verify_task task = {.tables = tables};
    morris_status status = verify_all_sectors(&task, options, error);
    if (checked)
        *checked = atomic_load(&task.checked_count);
    return status;
}

uint64_t mrs_get_verification_ns(const mrs_job *job)
{
    return (uint64_t)(mrs_estimate_plan_ns(job) * JOB_TIME_FRACTION) + 1;
}

/* Each sector adds an equal share to a time budget, and is sampled if the budget then covers a
 * sample. A sample mostly costs the blocks that its successors decompress, so it is cheaper in a
 * small sector. The last sector, which holds the start, and the states always get a sample. */
[[nodiscard]] static morris_status verify_job_sectors(const mrs_job *job, morris_error **error)
{
    verify_task task = {.tables = job->tables};
    uint32_t sector_count = job->plan->sector_count;
    uint64_t share_ns = mrs_get_verification_ns(job) / (sector_count + 1);
    uint64_t credit_ns = 0;
    for (uint32_t sector = 0; sector < sector_count; sector++) {
        MRS_TRY(select_sector(&task, sector, 0, error));
        credit_ns += share_ns;
        uint64_t sample_ns = SAMPLE_NS + mrs_min(10 * task.size, 200 * SAMPLE_NS);
        uint64_t sample_count = mrs_min(credit_ns / sample_ns, MAX_JOB_SAMPLES);
        credit_ns -= sample_count * sample_ns;
        MRS_TRY(run_samples(&task, job->executor, sample_count + (sector + 1 == sector_count),
                            share_ns, error));
    }
    /* States that the plan does not cover may lead to sectors that are missing. */
    MRS_TRY(select_sector(&task, job->tables->sectors.count, 0, error));
    bool is_covered = task.states->covered_sector_count <= sector_count;
    return run_samples(&task, job->executor, is_covered ? MAX_JOB_SAMPLES : 0, share_ns, error);
}

morris_status mrs_verify_job(const mrs_job *job, morris_error **error)
{
    /* A small temporary cache keeps the samples' blocks from adding to the job's memory. */
    mrs_block_cache *original_cache = job->tables->cache;
    job->tables->cache = mrs_create_block_cache(JOB_CACHE_MIB);
    morris_status status =
        job->tables->cache ? verify_job_sectors(job, error) : mrs_fail_memory(error);
    mrs_destroy_block_cache(job->tables->cache);
    job->tables->cache = original_cache;
    return status;
}
