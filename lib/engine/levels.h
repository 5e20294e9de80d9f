/* levels.h: the limits that define each level of strength. */
#ifndef MRS_LEVELS_H
#define MRS_LEVELS_H

#include "position/position.h"

typedef struct mrs_level {
    uint32_t max_depth; /* At 0, a turn is scored by the static evaluation of its result. */
    uint64_t max_nodes;
    int max_noise;     /* The largest random error in the score of a root move. */
    bool uses_network; /* If the rules have one. */
    bool uses_tables;
} mrs_level;

/* `level` is from MORRIS_LEVEL_LOWEST to MORRIS_LEVEL_HIGHEST. */
const mrs_level *mrs_get_level(uint32_t level, bool has_network);

/* A pseudo-random number from -max_noise to max_noise, with a triangular distribution. It depends
 * only on `seed` and `position`. */
int mrs_get_score_noise(uint64_t seed, const mrs_position *position, int max_noise);

#endif
