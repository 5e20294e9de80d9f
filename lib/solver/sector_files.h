/* sector_files.h: writes a solved layer to its sector files, and reads it back. */
#ifndef MRS_SECTOR_FILES_H
#define MRS_SECTOR_FILES_H

#include "solver/job.h"

/* Writes the codes of `run` to workspace->codes, padded with zeros to a whole byte, and adds its
 * statistics to `header`. Several threads call it at once, each with its own workspace and header.
 */
typedef void (*mrs_pack_fn)(const void *context, const mrs_workspace *workspace, const mrs_run *run,
                            mrs_sector_header *header);

/* Writes the sectors of `layer` that the tables lack, and adds them to the tables. Sets
 * job->distance_overflow and returns MORRIS_E_LIMIT if a distance fits in no code. */
[[nodiscard]] morris_status mrs_save_layer(mrs_job *job, const mrs_layer *layer, mrs_pack_fn pack,
                                           const void *context, morris_error **error);

/* Reads all sectors of `layer` into its scores, which must be zero. */
[[nodiscard]] morris_status mrs_load_layer(mrs_job *job, const mrs_layer *layer,
                                           morris_error **error);

#endif
