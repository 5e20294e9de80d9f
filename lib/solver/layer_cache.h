/* layer_cache.h: access to the scores of layers. A pinned layer stays in memory. An unpinned one
 * stays until job_memory.c evicts it. A failure ends the job, so it need not be unpinned after one.
 */
#ifndef MRS_LAYER_CACHE_H
#define MRS_LAYER_CACHE_H

#include "solver/job_memory.h"

/* Allocates and pins zeroed scores for `layer`, which is about to be solved. */
[[nodiscard]] morris_status mrs_pin_new_layer(mrs_job *job, const mrs_layer *layer,
                                              morris_error **error);

/* Pins the solved `layer`, reading its files if it is not in memory. Sets *scores on success. */
[[nodiscard]] morris_status mrs_pin_layer(mrs_job *job, const mrs_layer *layer,
                                          const mrs_truth_tables **scores, morris_error **error);
void mrs_unpin_layer(mrs_job *job, const mrs_layer *layer);

#endif
