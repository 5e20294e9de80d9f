/* heap_memory.c: the blocks of os_memory.h from the C heap, for systems without mmap(). The heap
 * does its own pooling, so a page pool stays empty. */
#include "base/os_memory.h"

#include <stdckdint.h>
#include <stdlib.h>

constexpr size_t ALIGNMENT = 64;

/* calloc() can return fresh pages without touching them, which an aligned allocation followed by
 * memset() cannot. The byte before the block holds its offset from the allocation. */
void *mrs_allocate_pages(mrs_page_pool *, size_t size)
{
    unsigned char *allocation = ckd_add(&size, size, ALIGNMENT) ? nullptr : calloc(1, size);
    if (!allocation)
        return nullptr;
    size_t offset = ALIGNMENT - (uintptr_t)allocation % ALIGNMENT;
    allocation[offset - 1] = (unsigned char)offset;
    return allocation + offset;
}

void mrs_free_pages(mrs_page_pool *, void *pages)
{
    unsigned char *block = pages;
    free(block - block[-1]);
}

size_t mrs_get_allocation_size(size_t size)
{
    return size;
}

void mrs_shrink_page_pool(mrs_page_pool *, size_t)
{
}
