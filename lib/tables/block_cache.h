/* block_cache.h: a bounded cache of decompressed blocks, shared by all threads. */
#ifndef MRS_BLOCK_CACHE_H
#define MRS_BLOCK_CACHE_H

#include <morris/tables.h>

typedef struct mrs_block_cache mrs_block_cache;

/* A cache of up to `mib` MiB, allocated as blocks are read. Returns null if memory ran out. */
[[nodiscard]] mrs_block_cache *mrs_create_block_cache(uint32_t mib);
void mrs_destroy_block_cache(mrs_block_cache *cache);

/* Where one position's code is stored. The sector must be loaded, and not a summary. */
typedef struct mrs_entry_location {
    uint32_t sector;
    uint32_t code_index; /* Within the block. */
    uint64_t block;
} mrs_entry_location;

/* Reads the code at `location`, loading its block on a cache miss. */
[[nodiscard]] morris_status mrs_read_cached_code(const morris_tables *tables,
                                                 mrs_entry_location location, unsigned *code,
                                                 morris_error **error);

/* Two prefetch stages for mrs_read_cached_code(). The second reads what the first prefetched.
 * Neither reads a file. */
void mrs_prefetch_cache_set(const morris_tables *tables, mrs_entry_location location);
void mrs_prefetch_cached_code(const morris_tables *tables, mrs_entry_location location);

#endif
