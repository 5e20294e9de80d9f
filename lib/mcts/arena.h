/* arena.h: a bump allocator for the nodes of all trees. Its blocks never move, and are reused by
 * the next search. An allocation has a 32-bit handle, which keeps an edge at 16 bytes. */
#ifndef MRS_MCTS_ARENA_H
#define MRS_MCTS_ARENA_H

#include "base/compiler.h"

constexpr size_t MRS_ARENA_UNIT_BYTES = 32;
constexpr unsigned MRS_ARENA_OFFSET_BITS = 17;
/* The last units of a block are left to the page allocator's header, so that it takes 4 MiB. */
constexpr uint32_t MRS_ARENA_BLOCK_UNITS = (1U << MRS_ARENA_OFFSET_BITS) - 8;

/* The index of a block, then an offset within it in units. No allocation has the handle 0. */
typedef uint32_t mrs_arena_handle;

/* All zeros is an empty arena. */
typedef struct mrs_arena {
    char **blocks;
    size_t block_count, block_capacity;
    /* The next free unit, or 0 before the first allocation. Restoring an earlier value frees
     * everything that was allocated since. */
    mrs_arena_handle cursor;
} mrs_arena;

void mrs_destroy_arena(mrs_arena *arena);

/* Moves the cursor to the start of the next block. False, with no change, if memory runs out. */
[[nodiscard]] bool mrs_advance_arena(mrs_arena *arena);

/* Allocates `bytes`, which must fit a block, without initializing them. 0 if memory runs out. */
MRS_INLINE mrs_arena_handle mrs_allocate_in_arena(mrs_arena *arena, size_t bytes)
{
    auto unit_count = (uint32_t)((bytes + MRS_ARENA_UNIT_BYTES - 1) / MRS_ARENA_UNIT_BYTES);
    uint32_t offset = arena->cursor & ((1U << MRS_ARENA_OFFSET_BITS) - 1);
    if (MRS_UNLIKELY(!arena->cursor || offset + unit_count > MRS_ARENA_BLOCK_UNITS) &&
        !mrs_advance_arena(arena))
        return 0;
    arena->cursor += unit_count;
    return arena->cursor - unit_count;
}

MRS_INLINE void *mrs_get_arena_pointer(const mrs_arena *arena, mrs_arena_handle handle)
{
    return arena->blocks[handle >> MRS_ARENA_OFFSET_BITS] +
           (handle & ((1U << MRS_ARENA_OFFSET_BITS) - 1)) * MRS_ARENA_UNIT_BYTES;
}

#endif
