/* transposition_table.c: allocation and generations of the transposition table. */
#include "engine/transposition_table.h"

#include <stdlib.h>
#include <string.h>

bool mrs_init_tt(mrs_tt *tt, uint32_t size_kib)
{
    size_t bucket_size = sizeof *tt->buckets;
    *tt = (mrs_tt){.bucket_count = size_kib * (uint32_t)(1024 / bucket_size)};
    /* calloc() leaves unused pages untouched. One extra bucket allows aligning to a cache line. */
    tt->allocation = calloc((size_t)tt->bucket_count + 1, bucket_size);
    if (!tt->allocation)
        return false;
    tt->buckets = (void *)((char *)tt->allocation + -(uintptr_t)tt->allocation % bucket_size);
    return true;
}

void mrs_destroy_tt(mrs_tt *tt)
{
    free(tt->allocation);
}

void mrs_start_tt_generation(mrs_tt *tt)
{
    if (tt->generation == MRS_GENERATION_MASK) {
        memset(tt->buckets, 0, tt->bucket_count * sizeof *tt->buckets);
        tt->generation = 0;
    }
    tt->generation++;
}
