/* hash_index.c: see hash_index.h. */
#include "base/hash_index.h"

#include <stdlib.h>

bool mrs_reset_hash_index(mrs_hash_index *index, size_t item_capacity)
{
    if (item_capacity > UINT32_MAX / 4)
        return false;
    unsigned bit_count = 1;
    while ((size_t)1 << bit_count < 2 * item_capacity)
        bit_count++;
    size_t slot_count = (size_t)1 << bit_count;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    if (!slots)
        return false;
    free(index->slots);
    *index = (mrs_hash_index){.slots = slots, .slot_count = slot_count, .shift = 64 - bit_count};
    return true;
}

void mrs_destroy_hash_index(mrs_hash_index *index)
{
    free(index->slots);
    *index = (mrs_hash_index){};
}
