/* summaries.c: decides which sectors become summaries, and which must be solved again. */
#include "solver/summaries.h"

/* A sector below this fraction of summary_min_positions saves too little to justify slower probes.
 */
constexpr double MIN_SECTOR_FRACTION = 1.0 / 256;

bool mrs_should_summarize(const mrs_job *job, const mrs_layer *layer, uint32_t sector)
{
    mrs_sector key = job->tables->sectors.items[sector];
    /* A solve of endgames keeps them whole, since a later solve may extend it. */
    return job->plan->sector_count == job->tables->sectors.count &&
           job->plan->positions >= job->summary_min_positions &&
           mrs_can_summarize_sector(job->rules, key) &&
           mrs_count_sector_positions(layer, key) >=
               job->summary_min_positions * MIN_SECTOR_FRACTION;
}

[[nodiscard]] static morris_status write_summary(mrs_job *job, uint32_t sector,
                                                 morris_error **error)
{
    const morris_tables *tables = job->tables;
    mrs_sector key = tables->sectors.items[sector];
    mrs_sector_file *file = mrs_get_sector_file(tables, sector);
    uint8_t bytes[MRS_HEADER_SIZE];
    file->header.file_size = sizeof bytes;
    atomic_store(&file->is_summary, true);
    mrs_encode_header(&tables->manifest, key, &file->header, bytes);

    /* If the whole file is still queued, it never needs to reach the disk. */
    mrs_cancel_commit(&job->commits, sector);
    char name[MRS_FILE_NAME_SIZE];
    mrs_format_sector_file_name(&tables->sectors, key, name);
    mrs_output_file output;
    MRS_TRY(mrs_open_output(&output, tables, name, error));
    morris_status status = mrs_write_output(&output, 0, bytes, sizeof bytes, error);
    if (!status)
        return mrs_queue_commit(&job->commits, sector, &output, error);
    mrs_discard_output(&output);
    return status;
}

morris_status mrs_summarize_layer(mrs_job *job, const mrs_layer *layer, morris_error **error)
{
    for (uint32_t sector = layer->first_sector; sector < layer->first_sector + layer->sector_count;
         sector++)
        if (!atomic_load(&mrs_get_sector_file(job->tables, sector)->is_summary) &&
            mrs_should_summarize(job, layer, sector))
            MRS_TRY(write_summary(job, sector, error));
    return MORRIS_OK;
}

static void invalidate_summaries(const morris_tables *tables, const mrs_layer *layer)
{
    for (uint32_t sector = layer->first_sector; sector < layer->first_sector + layer->sector_count;
         sector++) {
        const mrs_sector_file *file = mrs_get_sector_file(tables, sector);
        if (file && atomic_load(&file->is_summary))
            mrs_replace_sector_file(tables, sector, nullptr);
    }
}

void mrs_invalidate_needed_summaries(const mrs_job *job)
{
    /* Dependencies come earlier, so one backward pass finds the transitive ones. */
    for (uint32_t i = job->plan->component_count; i-- > 0;) {
        const mrs_layer_component *component = &job->plan->components[i];
        if (mrs_is_component_solved(job->tables, component))
            continue;
        const mrs_layer *dependencies[MRS_MAX_DEPENDENCIES];
        unsigned count = mrs_list_dependencies(job->rules, component, dependencies);
        for (unsigned k = 0; k < count; k++)
            invalidate_summaries(job->tables, dependencies[k]);
    }
}
