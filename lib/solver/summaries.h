/* summaries.h: replaces the files of some sectors of a large game by *summaries*: headers alone.
 *
 * The sectors that mrs_can_summarize_sector() accepts hold two fifths of the bytes, and a probe can
 * find their values by a one-ply search. The solver cannot, so it writes each such file whole, and
 * summarizes it once no unsolved component depends on it. */
#ifndef MRS_SUMMARIES_H
#define MRS_SUMMARIES_H

#include "solver/job.h"

/* Whether the job leaves only a summary of the sector with index `sector`, which is in `layer`. */
bool mrs_should_summarize(const mrs_job *job, const mrs_layer *layer, uint32_t sector);

/* Summarizes those sectors of the solved `layer`. No unsolved component may depend on it. */
[[nodiscard]] morris_status mrs_summarize_layer(mrs_job *job, const mrs_layer *layer,
                                                morris_error **error);

/* Marks as missing every summary that an unsolved component depends on, directly or through other
 * summaries, so that it is solved again. */
void mrs_invalidate_needed_summaries(const mrs_job *job);

#endif
