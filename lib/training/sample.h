/* sample.h: a training sample: a position in 24 bytes, labeled with its exact value. */
#ifndef MRS_SAMPLE_H
#define MRS_SAMPLE_H

#include "engine/features.h"

#include <morris/tables.h>

typedef struct mrs_sample {
    uint64_t own, opponent;
    uint8_t own_hand, opponent_hand;
    uint8_t side;
    uint8_t value; /* A morris_value. */
    union {
        uint32_t key;     /* The sort key, until the sample is labeled. */
        int32_t distance; /* Or MORRIS_DISTANCE_NONE. */
    };
} mrs_sample;

typedef struct mrs_sample_list {
    mrs_sample *items;
    size_t count;
} mrs_sample_list;

MRS_INLINE mrs_position mrs_get_sample_position(const mrs_sample *item)
{
    return (mrs_position){.own = item->own,
                          .opponent = item->opponent,
                          .own_hand = item->own_hand,
                          .opponent_hand = item->opponent_hand,
                          .side = item->side};
}

#endif
