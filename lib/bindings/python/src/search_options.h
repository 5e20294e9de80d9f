/* search_options.h: the parameter kind for the limits of an engine's search. */
#ifndef MORRIS_PYTHON_SEARCH_OPTIONS_H
#define MORRIS_PYTHON_SEARCH_OPTIONS_H

#include "parameters.h"

/* The parameters `level`, `time_ms`, `depth`, `nodes` and `seed`. */
#define SEARCH_PARAMETERS                                                               \
    RANGE(uint32_t, level, MORRIS_LEVEL_LOWEST, MORRIS_LEVEL_HIGHEST), UINT32(time_ms), \
        LIMIT32(depth), LIMIT64(nodes), SEED(seed)

/* The morris_search_options that those parameters describe. */
#define SEARCH_OPTIONS                                                                    \
    (morris_search_options)                                                               \
    {                                                                                     \
        .struct_size = sizeof(morris_search_options), .level = level, .time_ms = time_ms, \
        .depth = depth, .nodes = nodes, .seed = seed                                      \
    }

#endif
