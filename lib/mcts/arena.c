/* arena.c: see arena.h. */
#include "mcts/arena.h"

#include "base/array.h"
#include "base/os_memory.h"

#include <stdlib.h>

void mrs_destroy_arena(mrs_arena *arena)
{
    for (size_t i = 0; i < arena->block_count; i++)
        mrs_free_pages(nullptr, arena->blocks[i]);
    free((void *)arena->blocks);
}

bool mrs_advance_arena(mrs_arena *arena)
{
    uint32_t block_index = arena->cursor ? (arena->cursor >> MRS_ARENA_OFFSET_BITS) + 1 : 0;
    if (block_index > UINT32_MAX >> MRS_ARENA_OFFSET_BITS)
        return false;
    if (block_index == arena->block_count) {
        if (!mrs_reserve_array(&arena->blocks, &arena->block_capacity, arena->block_count + 1))
            return false;
        char *block = mrs_allocate_pages(nullptr, MRS_ARENA_BLOCK_UNITS * MRS_ARENA_UNIT_BYTES);
        if (!block)
            return false;
        arena->blocks[arena->block_count++] = block;
    }
    arena->cursor = block_index ? block_index << MRS_ARENA_OFFSET_BITS : 1;
    return true;
}
