/* rng.c: the generator of rng.h. */
#include "support/rng.h"

/* Knuth's 64-bit linear congruential generator; its low bits are poor, so they are mixed. */
uint64_t rng_get_bits(rng_state *rng)
{
    rng->state = rng->state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (rng->state ^ (rng->state >> 32)) * 0xd6e8feb86659fd93U;
    return mixed ^ (mixed >> 32);
}

int rng_get_int_between(rng_state *rng, int min, int max)
{
    return min + (int)(rng_get_bits(rng) % (uint64_t)(max - min + 1));
}

bool rng_get_bool_one_in(rng_state *rng, int n)
{
    return rng_get_int_between(rng, 1, n) == 1;
}

void rng_shuffle(rng_state *rng, int *order, int count)
{
    for (int i = 0; i < count; i++) {
        int j = rng_get_int_between(rng, 0, i);
        order[i] = j == i ? i : order[j];
        order[j] = i;
    }
}
