/* job_memory.c: keeps a job within its memory limit by evicting solved layers, which can be read
 * back from their files. The plan fixes all future reads, so it evicts the layer whose next use is
 * furthest away (Belady's algorithm). */
#include "solver/job_memory.h"

#include <math.h>

/* From this many men on, planes are padded by a cache line. At a stride of a large power of two
 * they would all map to the same sets of the L1 cache. */
constexpr unsigned MIN_PADDED_MEN = 14;
constexpr unsigned CACHE_LINE_WORDS = 8;

double mrs_get_plane_words(const mrs_solver_ops *ops, unsigned men)
{
    unsigned variable_count = mrs_max(men, ops->vector_variables + 1);
    return ldexp(1, (int)variable_count - 6) + (men >= MIN_PADDED_MEN ? CACHE_LINE_WORDS : 0);
}

/* The index of the next component that reads `layer`, or UINT32_MAX. */
static uint32_t find_next_use(const mrs_job *job, const mrs_layer *layer)
{
    for (uint32_t index = job->component_index; index < job->plan->component_count; index++) {
        const mrs_layer *dependencies[MRS_MAX_DEPENDENCIES];
        unsigned count =
            mrs_list_dependencies(job->rules, &job->plan->components[index], dependencies);
        for (unsigned i = 0; i < count; i++)
            if (dependencies[i] == layer)
                return index;
    }
    return UINT32_MAX;
}

/* Returns false if every layer in memory is pinned. */
static bool evict_layer(mrs_job *job)
{
    mrs_cached_layer *victim = nullptr;
    uint32_t furthest_use = 0;
    for (uint32_t i = 0; i < job->plan->layer_count; i++) {
        mrs_cached_layer *cached_layer = &job->cached_layers[i];
        if (!cached_layer->scores.words || cached_layer->pin_count)
            continue;
        uint32_t next_use = find_next_use(job, &job->plan->layers[i]);
        if (next_use >= furthest_use) {
            furthest_use = next_use;
            victim = cached_layer;
        }
    }
    if (victim)
        mrs_free_truth_tables(job, &victim->scores);
    return victim;
}

void *mrs_allocate_job_memory(mrs_job *job, double bytes)
{
    if (bytes >= (double)PTRDIFF_MAX)
        return nullptr;
    size_t allocation_size = mrs_get_allocation_size((size_t)bytes);
    while (job->memory_used + allocation_size > job->memory_limit && evict_layer(job))
        continue;
    void *memory = mrs_allocate_pages(&job->pool, (size_t)bytes);
    /* Under a limit on address space, freeing the pool and the cached layers can make the
     * allocation succeed. */
    while (!memory && (job->pool.count || evict_layer(job))) {
        mrs_shrink_page_pool(&job->pool, 0);
        memory = mrs_allocate_pages(&job->pool, (size_t)bytes);
    }
    if (memory)
        job->memory_used += allocation_size;
    mrs_shrink_page_pool(
        &job->pool, (size_t)(job->memory_limit - mrs_min(job->memory_used, job->memory_limit)));
    return memory;
}

void mrs_free_job_memory(mrs_job *job, void *memory, size_t bytes)
{
    if (!memory)
        return;
    job->memory_used -= mrs_get_allocation_size(bytes);
    mrs_free_pages(&job->pool, memory);
}

morris_status mrs_create_truth_tables(mrs_job *job, size_t occupancy_count, unsigned men,
                                      unsigned plane_count, mrs_truth_tables *tables,
                                      morris_error **error)
{
    size_t plane_words = (size_t)mrs_get_plane_words(job->ops, men);
    double bytes = (double)occupancy_count * plane_count * (double)plane_words * sizeof(uint64_t);
    uint64_t *words = mrs_allocate_job_memory(job, bytes);
    if (!words)
        return mrs_fail_memory(error);
    *tables = (mrs_truth_tables){words, plane_words, plane_count * plane_words, (size_t)bytes};
    return MORRIS_OK;
}

void mrs_free_truth_tables(mrs_job *job, mrs_truth_tables *tables)
{
    mrs_free_job_memory(job, tables->words, tables->bytes);
    *tables = (mrs_truth_tables){};
}
