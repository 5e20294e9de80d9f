/* directory.h: checks and loads the existing files of a table directory, before a solve writes to
 * it. */
#ifndef MRS_DIRECTORY_H
#define MRS_DIRECTORY_H

#include <morris/solver.h>

#include "solver/job.h"

/* Creates the directory `path` if necessary, attaches it to `tables` and locks it. After a success
 * the caller must unlock it. */
[[nodiscard]] morris_status mrs_lock_table_directory(morris_tables *tables, const char *path,
                                                     morris_error **error);

/* Completes the manifest that `tables` were created with, and prepares its group. */
[[nodiscard]] morris_status mrs_prepare_new_manifest(morris_tables *tables, morris_error **error);

/* Adopts the directory's manifest, remaking the job's plan for it, and checks every byte of the
 * plan's files. Intact files are loaded. Damaged ones are reported to options->warning and count as
 * missing. Sets *needs_manifest if the manifest must be written. This writes nothing, and fails if
 * a file that would be replaced may hold someone else's data. */
[[nodiscard]] morris_status mrs_scan_directory(const mrs_job *job,
                                               const morris_solve_options *options,
                                               bool *needs_manifest, morris_error **error);

[[nodiscard]] morris_status mrs_write_manifest(morris_tables *tables, morris_error **error);

#endif
