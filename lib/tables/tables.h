/* tables.h: the tables handle, and the data that it loads on demand.
 *
 * Any number of threads may use a const handle. Each piece of lazy data is built privately and then
 * published by a compare-and-swap; a thread that loses the race frees its copy. No thread ever
 * waits for another, so a child process that is forked at any moment can go on using the handle. */
#ifndef MRS_TABLES_H
#define MRS_TABLES_H

#include <morris/tables.h>

#include "base/os_files.h"
#include "tables/block_cache.h"
#include "tables/format.h"

#include <stdatomic.h>

/* The metadata of a sector that is present. */
typedef struct mrs_sector_file {
    mrs_sector_header header;
    mrs_block_layout layout;
    /* The file has only a header. A solve in another process can make it so at any time. */
    atomic_bool is_summary;
    uint8_t *bytes; /* The whole file for tables in memory; otherwise null. */
    char name[MRS_FILE_NAME_SIZE];
} mrs_sector_file;

/* With neither field set, the sector has not been looked for yet. */
typedef struct mrs_sector_slot {
    _Atomic(mrs_sector_file *) file;
    atomic_bool is_missing;
} mrs_sector_slot;

typedef struct mrs_state_table mrs_state_table;

/* The mutable part of a const handle. */
typedef struct mrs_lazy_state {
    atomic_size_t reference_count;
    _Atomic(mrs_occupancy_index *) occupancies[MRS_MAX_TABLE_MEN + 1]; /* By men on the board. */
    _Atomic(mrs_state_table *) stored_states;                          /* From the state file. */
    _Atomic(mrs_state_table *) probed_states; /* A list of the large graphs that probes solved. */
    mrs_sector_slot sector_slots[];
} mrs_lazy_state;

struct morris_tables {
    morris_rules *rules;
    mrs_sector_list sectors;
    mrs_manifest manifest;
    mrs_binomials binomials;
    mrs_file directory; /* MRS_NO_FILE for tables in memory. */
    char *path;         /* Of the directory, for messages. */
    mrs_lazy_state *lazy;
    mrs_block_cache *cache;
};

/* tables.c. Creates empty tables in memory. The manifest's group is chosen but not prepared.
 * `cache_mib` is 0 for the default. */
[[nodiscard]] morris_status mrs_create_tables(const morris_rules *rules, uint32_t cache_mib,
                                              morris_tables **out, morris_error **error);

/* Makes new tables use the existing directory `path`. */
[[nodiscard]] morris_status mrs_attach_directory(morris_tables *tables, const char *path,
                                                 morris_error **error);

/* Replaces the manifest by the directory's, and prepares its group. Returns MORRIS_E_NOT_FOUND,
 * without a message, if the directory has none. */
[[nodiscard]] morris_status mrs_read_manifest(morris_tables *tables, morris_error **error);

/* sector_file.c. Sets *out to the metadata of the sector with index `sector`, reading it on first
 * use, or to null if it is missing. */
[[nodiscard]] morris_status mrs_load_sector_file(const morris_tables *tables, uint32_t sector,
                                                 const mrs_sector_file **out, morris_error **error);

/* The metadata that has been loaded for `sector`, or null. */
static inline mrs_sector_file *mrs_get_sector_file(const morris_tables *tables, uint32_t sector)
{
    return atomic_load_explicit(&tables->lazy->sector_slots[sector].file, memory_order_acquire);
}

/* Frees the metadata of `sector` and takes ownership of `file`, which is null for a missing sector.
 * No other thread may be using `tables`. */
void mrs_replace_sector_file(const morris_tables *tables, uint32_t sector, mrs_sector_file *file);

/* Reads and validates the header of `sector` from the open `file`, which has `size` bytes. */
[[nodiscard]] morris_status mrs_read_sector_header(const morris_tables *tables, uint32_t sector,
                                                   mrs_file file, uint64_t size,
                                                   mrs_sector_header *header, morris_error **error);

/* The occupancies of `men` points, built on first use; null if memory ran out. They must be within
 * the limits of occupancy.h. */
[[nodiscard]] const mrs_occupancy_index *mrs_load_occupancy_index(const morris_tables *tables,
                                                                  unsigned men);

/* table_file.c. Opens the file `name` of the directory. Returns MORRIS_E_NOT_FOUND, without a
 * message, if it does not exist or the tables are in memory. */
[[nodiscard]] morris_status mrs_open_table_file(const morris_tables *tables, const char *name,
                                                mrs_file *file, uint64_t *size,
                                                morris_error **error);

/* Reads `count` bytes at `offset` of the open `file`, which is called `name`. */
[[nodiscard]] morris_status mrs_read_table_file(const morris_tables *tables, const char *name,
                                                mrs_file file, uint64_t offset, void *bytes,
                                                size_t count, morris_error **error);

/* Opens `name`, reads up to `capacity` bytes of it and closes it. *count is the number read. Fails
 * as mrs_open_table_file(). */
[[nodiscard]] morris_status mrs_read_file_prefix(const morris_tables *tables, const char *name,
                                                 uint8_t *bytes, size_t capacity, size_t *count,
                                                 morris_error **error);

/* Sets the message for a `status` with which decoding the file `name` failed, and returns it. */
[[nodiscard]] morris_status mrs_fail_invalid_file(const morris_tables *tables, const char *name,
                                                  morris_status status, morris_error **error);

/* Returns MORRIS_OK if `code`, an errno value, is 0. Otherwise fails with MORRIS_E_IO and a message
 * that names the `operation` ("read", "write") and the file. */
[[nodiscard]] morris_status mrs_check_file_operation(const morris_tables *tables,
                                                     const char *operation, const char *name,
                                                     int code, morris_error **error);

#endif
