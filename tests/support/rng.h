/* rng.h: seeded random numbers for tests, independent of the library's own. */
#ifndef TESTS_RNG_H
#define TESTS_RNG_H

#include <stdint.h>

/* Seed with any value: `rng_state rng = {seed};` */
typedef struct rng_state {
    uint64_t state;
} rng_state;

uint64_t rng_get_bits(rng_state *rng);
/* From `min` to `max`, inclusive. */
int rng_get_int_between(rng_state *rng, int min, int max);
/* True with probability 1 / `n`. */
bool rng_get_bool_one_in(rng_state *rng, int n);
/* Fills `order` with 0 to count - 1, shuffled. */
void rng_shuffle(rng_state *rng, int *order, int count);

#endif
