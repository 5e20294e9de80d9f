/* hash_index.h: an open-addressing hash table of indexes into an array that the caller owns.
 *
 * The caller hashes and compares the keys, so a lookup compiles to a plain linear-probing loop:
 *
 *     for (uint32_t *slot = mrs_get_first_slot(&index, hash); *slot;
 *          slot = mrs_get_next_slot(&index, slot))
 *         if (items[*slot - 1].key == key)
 *             return &items[*slot - 1];
 */
#ifndef MRS_HASH_INDEX_H
#define MRS_HASH_INDEX_H

#include "base/compiler.h"

typedef struct mrs_hash_index {
    uint32_t *slots;   /* An item's index + 1, or 0 in an empty slot. */
    size_t slot_count; /* A power of two, at least twice the item capacity. */
    unsigned shift;    /* A key's first slot is hash >> shift, so the hash needs good high bits. */
} mrs_hash_index;

/* Replaces `*index`, which may be all zeros, by an empty table for up to `item_capacity` items.
 * Returns false, with `*index` unchanged, if memory ran out. */
[[nodiscard]] bool mrs_reset_hash_index(mrs_hash_index *index, size_t item_capacity);
void mrs_destroy_hash_index(mrs_hash_index *index);

MRS_INLINE uint32_t *mrs_get_first_slot(const mrs_hash_index *index, uint64_t hash)
{
    return index->slots + (hash >> index->shift);
}

MRS_INLINE uint32_t *mrs_get_next_slot(const mrs_hash_index *index, uint32_t *slot)
{
    return ++slot == index->slots + index->slot_count ? index->slots : slot;
}

/* Adds an item whose key is not yet in the table. The table must be below its item capacity. */
MRS_INLINE void mrs_insert_index(mrs_hash_index *index, uint64_t hash, uint32_t item_index)
{
    uint32_t *slot = mrs_get_first_slot(index, hash);
    while (*slot)
        slot = mrs_get_next_slot(index, slot);
    *slot = item_index + 1;
}

#endif
