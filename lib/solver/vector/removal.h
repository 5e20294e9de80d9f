/* removal.h: removal tables: the scores of a layer's positions when the side that just moved has
 * yet to remove men. Every move that reaches such a position then shares one choice of the best
 * removal. */
#ifndef MRS_REMOVAL_H
#define MRS_REMOVAL_H

#include "solver/vector/planes.h"

#define mrs_find_removable MRS_PER_CPU(mrs_find_removable)
#define mrs_create_removal_tables MRS_PER_CPU(mrs_create_removal_tables)

/* Sets `removable` to the owner masks of `occupancy` in which the side to move has a removable
 * man. Clobbers the scratch planes MASK and TEMP_2. */
void mrs_find_removable(const mrs_job *job, const mrs_workspace *workspace, const mrs_layer *layer,
                        uint64_t occupancy, mrs_vec *removable);

/* Creates in `table` the scores of `layer` with `removal_count` removals pending. The caller
 * frees it, also after a failure. A position without a removable man scores as it does in
 * `layer`, or 0 if `layer` is in the current component. Only occupancies that contain a line are
 * filled in. */
[[nodiscard]] morris_status mrs_create_removal_tables(mrs_job *job, const mrs_layer *layer,
                                                      unsigned removal_count,
                                                      mrs_truth_tables *table,
                                                      morris_error **error);

#endif
