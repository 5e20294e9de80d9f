/* memory.c: large blocks from mmap(), and small ones from calloc(), on POSIX systems. */
#include "base/os_memory.h"

#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

constexpr size_t ALIGNMENT = 64;
constexpr size_t HUGE_PAGE_BYTES = 2 << 20;

/* Stored immediately before each block. */
typedef struct block_header {
    char *start;           /* Of the mapping or heap allocation. */
    size_t used_bytes;     /* The accessible bytes from `start`. */
    size_t reserved_bytes; /* The address space from `start`; 0 for a block from calloc(). */
} block_header;

static block_header *get_header(void *block)
{
    return (block_header *)block - 1;
}

/* Stores `header` and returns the first aligned address after it. */
static void *init_block(block_header header)
{
    char *block = header.start + sizeof header;
    block += (ALIGNMENT - (uintptr_t)block % ALIGNMENT) % ALIGNMENT;
    *get_header(block) = header;
    return block;
}

/* Maps inaccessible pages, which use no memory. */
static char *reserve_addresses(char *address, size_t size, int flags)
{
    char *start = mmap(address, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
#ifdef MADV_HUGEPAGE
    if (start != MAP_FAILED)
        madvise(start, size, MADV_HUGEPAGE);
#endif
    return start;
}

/* Turns the first `used_bytes` of a mapping into a zeroed block. When it shrinks, mapping over
 * the tail frees the pages and keeps the addresses. On failure it unmaps everything and returns
 * null. */
static void *resize_block(block_header header, size_t used_bytes)
{
    bool resized = used_bytes < header.used_bytes
                       ? reserve_addresses(header.start + used_bytes,
                                           header.used_bytes - used_bytes, MAP_FIXED) != MAP_FAILED
                       : mprotect(header.start, used_bytes, PROT_READ | PROT_WRITE) == 0;
    if (!resized) {
        munmap(header.start, header.reserved_bytes);
        return nullptr;
    }
    memset(header.start, 0, mrs_min(used_bytes, header.used_bytes));
    header.used_bytes = used_bytes;
    return init_block(header);
}

/* Maps a new block. If address space is not scarce it reserves twice the size, so that the pool
 * can later reuse the pages for a larger block. */
static void *map_block(size_t used_bytes)
{
    struct rlimit address_limit;
    bool has_unlimited_addresses = sizeof used_bytes > 4 &&
                                   getrlimit(RLIMIT_AS, &address_limit) == 0 &&
                                   address_limit.rlim_cur == RLIM_INFINITY;
    size_t reserved_bytes = has_unlimited_addresses ? 2 * used_bytes : used_bytes;
    char *start = reserve_addresses(nullptr, reserved_bytes, 0);
    return start == MAP_FAILED ? nullptr
                               : resize_block((block_header){start, 0, reserved_bytes}, used_bytes);
}

static block_header take_pool_block(mrs_page_pool *pool, unsigned index)
{
    block_header header = *get_header(pool->blocks[index]);
    pool->count--;
    memmove(pool->blocks + index, pool->blocks + index + 1, (pool->count - index) * sizeof(void *));
    pool->bytes -= header.used_bytes;
    return header;
}

size_t mrs_get_allocation_size(size_t size)
{
    return size < HUGE_PAGE_BYTES
               ? size
               : (size + ALIGNMENT + HUGE_PAGE_BYTES - 1) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
}

void *mrs_allocate_pages(mrs_page_pool *pool, size_t size)
{
    if (size < HUGE_PAGE_BYTES) {
        char *start = calloc(1, size + sizeof(block_header) + ALIGNMENT);
        return start ? init_block((block_header){start, size, 0}) : nullptr;
    }
    size_t used_bytes = mrs_get_allocation_size(size);
    if (!pool)
        return map_block(used_bytes);
    /* Reuse the pooled block that is closest in size. */
    unsigned best_index = pool->count;
    size_t best_difference = used_bytes;
    for (unsigned i = 0; i < pool->count; i++) {
        const block_header *header = get_header(pool->blocks[i]);
        size_t difference = header->used_bytes > used_bytes ? header->used_bytes - used_bytes
                                                            : used_bytes - header->used_bytes;
        if (header->reserved_bytes >= used_bytes && difference < best_difference) {
            best_index = i;
            best_difference = difference;
        }
    }
    return best_index < pool->count ? resize_block(take_pool_block(pool, best_index), used_bytes)
                                    : map_block(used_bytes);
}

static void release_oldest(mrs_page_pool *pool)
{
    block_header header = take_pool_block(pool, 0);
    munmap(header.start, header.reserved_bytes);
}

void mrs_free_pages(mrs_page_pool *pool, void *pages)
{
    if (!get_header(pages)->reserved_bytes) {
        free(get_header(pages)->start);
        return;
    }
    if (!pool) {
        munmap(get_header(pages)->start, get_header(pages)->reserved_bytes);
        return;
    }
    if (pool->count == MRS_MAX_POOL_BLOCKS)
        release_oldest(pool);
    pool->blocks[pool->count++] = pages;
    pool->bytes += get_header(pages)->used_bytes;
}

void mrs_shrink_page_pool(mrs_page_pool *pool, size_t max_bytes)
{
    while (pool->bytes > max_bytes)
        release_oldest(pool);
}
