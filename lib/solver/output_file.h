/* output_file.h: writes one table file atomically and durably, or into memory.
 *
 * The data goes to a temporary name, is synced, and is then renamed. So after a kill or a power
 * failure, a file that has its final name is complete. */
#ifndef MRS_OUTPUT_FILE_H
#define MRS_OUTPUT_FILE_H

#include "tables/tables.h"

typedef struct mrs_output_file {
    const morris_tables *tables;
    char name[MRS_FILE_NAME_SIZE], partial_name[MRS_FILE_NAME_SIZE];
    mrs_file file;
    uint8_t *bytes; /* For tables in memory. The caller can take them over. */
    size_t size;
} mrs_output_file;

/* Starts the file `name`. After a success it must be renamed or discarded. */
[[nodiscard]] morris_status mrs_open_output(mrs_output_file *output, const morris_tables *tables,
                                            const char *name, morris_error **error);
[[nodiscard]] morris_status mrs_write_output(mrs_output_file *output, uint64_t offset,
                                             const void *bytes, size_t count, morris_error **error);

/* The two steps of a commit, for a file in a directory. Renaming closes the file, and replaces any
 * other of its name. After a failure the caller must discard it. */
[[nodiscard]] morris_status mrs_sync_output(const mrs_output_file *output, morris_error **error);
[[nodiscard]] morris_status mrs_rename_output(mrs_output_file *output, morris_error **error);
void mrs_discard_output(mrs_output_file *output);

/* Commits such a file at once if `status`, that of writing it, is a success. Otherwise, or if the
 * commit fails, it discards the file and returns the failure. */
[[nodiscard]] morris_status mrs_finish_output(mrs_output_file *output, morris_status status,
                                              morris_error **error);

/* Makes the renames so far durable. Does nothing for tables in memory. */
[[nodiscard]] morris_status mrs_sync_directory(const morris_tables *tables, morris_error **error);

#endif
