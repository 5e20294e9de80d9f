/* random_definition.h: seeded random definitions and positions, for property tests. */
#ifndef TESTS_RANDOM_DEFINITION_H
#define TESTS_RANDOM_DEFINITION_H

#include "support/model.h"
#include "support/rng.h"

typedef struct random_shape {
    int min_points, max_points; /* From 3 to 64. */
    int max_men;                /* Of one side, board plus hand; at least 1. */
} random_shape;

/* Flags for the rules beyond the core ones. */
typedef enum random_extension : unsigned {
    RANDOM_GRAVITY = 1 << 0,
    RANDOM_LOSING_LINES = 1 << 1,
    RANDOM_OVERLINES = 1 << 2,
    RANDOM_CONDITIONS = 1 << 3, /* `empty`, `opponent` and `side` in bans. */
    RANDOM_CAPTURES = 1 << 4,
    RANDOM_REUSE_LINES = 1 << 5,
    RANDOM_PLACED_HAND = 1 << 6,
    RANDOM_PLACED_MARK = 1 << 7,
    RANDOM_PLACED_TALLY = 1 << 8,
    RANDOM_FIRST_MOVER = 1 << 9,
    RANDOM_FULL_BOARD = 1 << 10, /* `remove_one` and `remove_each`. */
    RANDOM_RELEASE = 1 << 11,
    RANDOM_ALL_EXTENSIONS = (1 << 12) - 1
} random_extension;

/* Generates a valid definition from the core keys and options. About half have a symmetry. Either
 * side may start it, though the game can be over at once. */
void generate_definition(rng_state *rng, const random_shape *shape, model_rules *rules);

/* As generate_definition(), with a random compatible selection of the flags in `extensions`. If
 * that is not 0, at least one is selected. */
void generate_extended_definition(rng_state *rng, const random_shape *shape, unsigned extensions,
                                  model_rules *rules);

/* Generates men and marks on random points. The position can be MODEL_INVALID. */
model_position generate_position(rng_state *rng, const model_rules *rules);

#endif
