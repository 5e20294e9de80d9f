/* layer_cache.c: pin counts, and loading on demand. */
#include "solver/layer_cache.h"

#include "solver/sector_files.h"

morris_status mrs_pin_new_layer(mrs_job *job, const mrs_layer *layer, morris_error **error)
{
    mrs_cached_layer *cached_layer = mrs_get_cached_layer(job, layer);
    assert(!cached_layer->scores.words);
    cached_layer->pin_count++;
    return mrs_create_truth_tables(job, (size_t)layer->occupancy_count, layer->men,
                                   job->plane_count, &cached_layer->scores, error);
}

morris_status mrs_pin_layer(mrs_job *job, const mrs_layer *layer, const mrs_truth_tables **scores,
                            morris_error **error)
{
    mrs_cached_layer *cached_layer = mrs_get_cached_layer(job, layer);
    if (cached_layer->scores.words) {
        cached_layer->pin_count++;
    } else {
        MRS_TRY(mrs_pin_new_layer(job, layer, error));
        MRS_TRY(mrs_load_layer(job, layer, error));
    }
    *scores = &cached_layer->scores;
    return MORRIS_OK;
}

void mrs_unpin_layer(mrs_job *job, const mrs_layer *layer)
{
    assert(mrs_get_cached_layer(job, layer)->pin_count > 0);
    mrs_get_cached_layer(job, layer)->pin_count--;
}
