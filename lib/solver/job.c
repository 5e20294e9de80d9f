/* job.c: allocates a job's working memory, and solves its components in order. */
#include "solver/job.h"

#include "solver/estimate.h"
#include "solver/graph_path.h"
#include "solver/layer_cache.h"
#include "solver/sector_files.h"
#include "solver/summaries.h"
#include "solver/transitions.h"

#include <stdlib.h>
#include <zstd.h>

[[nodiscard]] static bool init_workspace(mrs_job *job, mrs_workspace *workspace)
{
    mrs_workspace_sizes sizes = mrs_get_workspace_sizes(job);
    workspace->plane_words = (size_t)sizes.plane_words;
    workspace->bytes = (size_t)sizes.bytes;
    workspace->planes = mrs_allocate_job_memory(job, sizes.bytes);
    if (!workspace->planes)
        return false;
    workspace->plan_cache = workspace->planes + (size_t)sizes.all_plane_words;
    workspace->lists = (uint64_t *)workspace->plan_cache + (size_t)sizes.plan_cache_words;
    workspace->vector_indexes = (uint32_t *)(workspace->lists + (size_t)sizes.list_words);
    workspace->streams = workspace->lists + (size_t)(sizes.list_words + sizes.vector_index_words);
    workspace->codes = (uint8_t *)(workspace->streams + (size_t)sizes.stream_words);
    return true;
}

[[nodiscard]] static morris_status init_job(mrs_job *job, morris_error **error)
{
    const mrs_plan *plan = job->plan;
    unsigned thread_count = job->executor->thread_count;
    job->memory_used = MRS_OVERHEAD_BYTES + (uint64_t)thread_count * MRS_THREAD_OVERHEAD_BYTES;
    job->cached_layers = calloc(plan->layer_count + 1, sizeof *job->cached_layers);
    job->workspaces = calloc(thread_count, sizeof *job->workspaces);
    if (!job->cached_layers || !job->workspaces)
        return mrs_fail_memory(error);
    for (unsigned i = 0; i < thread_count; i++)
        if (!init_workspace(job, &job->workspaces[i]))
            return mrs_fail_memory(error);

    for (uint32_t i = 0; i < plan->component_count; i++) {
        if (mrs_is_component_solved(job->tables, &plan->components[i]))
            continue;
        job->executor->total += mrs_estimate_component_ns(job, &plan->components[i]);
        const mrs_layer *dependencies[MRS_MAX_DEPENDENCIES];
        unsigned count = mrs_list_dependencies(job->rules, &plan->components[i], dependencies);
        for (unsigned k = 0; k < count; k++)
            mrs_get_cached_layer(job, dependencies[k])->last_use = i;
    }
    return MORRIS_OK;
}

/* Frees everything, whether or not a failure has left layers pinned. */
static void destroy_job(mrs_job *job)
{
    for (uint32_t i = 0; job->cached_layers && i < job->plan->layer_count; i++)
        mrs_free_truth_tables(job, &job->cached_layers[i].scores);
    for (unsigned i = 0; job->workspaces && i < job->executor->thread_count; i++) {
        mrs_free_job_memory(job, job->workspaces[i].planes, job->workspaces[i].bytes);
        ZSTD_freeCCtx(job->workspaces[i].compressor);
        mrs_destroy_block_reader(job->workspaces[i].reader);
    }
    for (unsigned kind = 0; kind < MRS_TRANSITION_KIND_COUNT; kind++)
        for (unsigned men = 0; men <= MRS_MAX_TABLE_MEN; men++)
            mrs_free_transitions(job, &job->transitions[kind][men]);
    mrs_shrink_page_pool(&job->pool, 0);
    free(job->cached_layers);
    free(job->workspaces);
}

/* Whether a turn into a dependency of `component` can have a distance that scores cannot hold. */
static bool needs_more_planes(const mrs_job *job, const mrs_layer_component *component)
{
    const mrs_layer *dependencies[MRS_MAX_DEPENDENCIES];
    unsigned count = mrs_list_dependencies(job->rules, component, dependencies);
    int32_t max_distance = (int32_t)mrs_get_max_score_distance(job->plane_count);
    for (unsigned k = 0; k < count; k++) {
        for (uint32_t i = 0; i < dependencies[k]->sector_count; i++) {
            const mrs_sector_file *file =
                mrs_get_sector_file(job->tables, dependencies[k]->first_sector + i);
            if (file && mrs_get_max_distance(&file->header) >= max_distance)
                return true;
        }
    }
    return false;
}

/* The mrs_pack_fn of the vector solver. */
static void pack_scores(const void *context, const mrs_workspace *workspace, const mrs_run *run,
                        mrs_sector_header *header)
{
    const mrs_job *job = context;
    job->ops->pack(job, workspace, run, header);
}

[[nodiscard]] static morris_status
solve_component(mrs_job *job, const mrs_layer_component *component, morris_error **error)
{
    job->distance_overflow = needs_more_planes(job, component);
    if (job->distance_overflow)
        return MORRIS_E_LIMIT;
    for (unsigned i = 0; i < component->layer_count; i++)
        MRS_TRY(mrs_pin_new_layer(job, &component->layers[i], error));
    job->unreported_ns = mrs_estimate_component_ns(job, component);
    MRS_TRY(job->ops->solve_component(job, component, error));
    for (unsigned i = 0; i < component->layer_count; i++) {
        MRS_TRY(mrs_save_layer(job, &component->layers[i], pack_scores, job, error));
        mrs_unpin_layer(job, &component->layers[i]);
    }
    job->executor->done += job->unreported_ns;
    return MORRIS_OK;
}

/* Frees and summarizes the layers of `component`, and its dependencies, if no later component reads
 * them. */
[[nodiscard]] static morris_status
release_unused_layers(mrs_job *job, const mrs_layer_component *component, morris_error **error)
{
    const mrs_layer *layers[MRS_MAX_DEPENDENCIES + 2];
    unsigned count = mrs_list_dependencies(job->rules, component, layers);
    for (unsigned i = 0; i < component->layer_count; i++)
        layers[count++] = &component->layers[i];
    for (unsigned i = 0; i < count; i++) {
        mrs_cached_layer *cached_layer = mrs_get_cached_layer(job, layers[i]);
        if (cached_layer->last_use > job->component_index)
            continue;
        mrs_free_truth_tables(job, &cached_layer->scores);
        MRS_TRY(mrs_summarize_layer(job, layers[i], error));
    }
    return MORRIS_OK;
}

[[nodiscard]] static morris_status solve_components(mrs_job *job, morris_error **error)
{
    MRS_TRY(init_job(job, error));
    if (mrs_uses_graph_solver(job))
        return mrs_run_graph_path(job, error);
    assert(job->tables->manifest.version == 1);
    for (; job->component_index < job->plan->component_count; job->component_index++) {
        const mrs_layer_component *component = mrs_get_current_component(job);
        if (!mrs_is_component_solved(job->tables, component))
            MRS_TRY(solve_component(job, component, error));
        MRS_TRY(release_unused_layers(job, component, error));
        MRS_TRY(mrs_flush_overdue_commits(&job->commits, error));
    }
    return MORRIS_OK;
}

morris_status mrs_run_job(mrs_job *job, morris_error **error)
{
    job->commits = mrs_make_commit_queue(job->sync_thread_count);
    morris_status status = solve_components(job, error);
    destroy_job(job);
    /* Commit the finished files even after a failure. The first error is the one to report, except
     * for a distance overflow, after which the job runs again. */
    if (status && !job->distance_overflow) {
        (void)mrs_flush_commits(&job->commits, nullptr);
        return status;
    }
    morris_status commit_status = mrs_flush_commits(&job->commits, error);
    job->distance_overflow &= !commit_status;
    return commit_status ? commit_status : status;
}
