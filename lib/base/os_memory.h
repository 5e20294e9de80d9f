/* os_memory.h: large, zeroed blocks of memory, in huge pages where the system has them. */
#ifndef MRS_OS_MEMORY_H
#define MRS_OS_MEMORY_H

#include <stddef.h>
#include <stdint.h>

constexpr unsigned MRS_MAX_POOL_BLOCKS = 8;

/* Freed blocks, kept for reuse. Faulting in fresh pages can cost ten times as much as clearing
 * mapped ones, especially in a virtual machine. All zeros is an empty pool. Not thread-safe. */
typedef struct mrs_page_pool {
    void *blocks[MRS_MAX_POOL_BLOCKS]; /* Oldest first. */
    unsigned count;
    size_t bytes;
} mrs_page_pool;

/* Returns `size` zeroed bytes aligned to 64, or null if memory ran out. `pool` may be null. */
[[nodiscard]] void *mrs_allocate_pages(mrs_page_pool *pool, size_t size);

/* Frees `pages`, which must not be null, into `pool`, or to the system if `pool` is null. */
void mrs_free_pages(mrs_page_pool *pool, void *pages);

/* The memory that a block of `size` bytes occupies, after rounding up to huge pages. */
size_t mrs_get_allocation_size(size_t size);

/* Returns the oldest blocks to the system until the pool holds at most `max_bytes`. */
void mrs_shrink_page_pool(mrs_page_pool *pool, size_t max_bytes);

#endif
