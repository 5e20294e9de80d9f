/* state_file.h: the file that stores a state table in format 2. It is a header followed by
 * compressed chunks of records, and is read whole. docs/table-format.md has the layout. */
#ifndef MRS_STATE_FILE_H
#define MRS_STATE_FILE_H

#include "tables/state_table.h"

#define MRS_STATE_FILE_NAME "states.mtb"

constexpr size_t MRS_STATE_HEADER_SIZE = 40;

/* Receives `count` bytes for `offset` of the file. Offsets are consecutive. */
typedef morris_status (*mrs_write_bytes_fn)(void *context, uint64_t offset, const void *bytes,
                                            size_t count, morris_error **error);

/* Passes the bytes of a file that holds `states` to `write`. */
[[nodiscard]] morris_status mrs_write_state_file(const mrs_manifest *manifest,
                                                 const mrs_state_table *states,
                                                 mrs_write_bytes_fn write, void *context,
                                                 morris_error **error);

/* Sets *out to lazy->stored_states, reading the file on first use. Without a file the table is
 * empty. Only a caller with exclusive use of `tables` may modify it. */
[[nodiscard]] morris_status mrs_load_stored_states(const morris_tables *tables,
                                                   mrs_state_table **out, morris_error **error);

#endif
