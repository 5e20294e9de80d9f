/* random.h: a small seeded generator (SplitMix64), the same on every machine. */
#ifndef MRS_RANDOM_H
#define MRS_RANDOM_H

#include "base/bits.h"

/* Constants for multiplicative hashing: the high bits of a product depend on all of the key. */
constexpr uint64_t MRS_HASH_MULTIPLIER_1 = 0x9e3779b97f4a7c15;
constexpr uint64_t MRS_HASH_MULTIPLIER_2 = 0xc2b2ae3d27d4eb4f;

/* The SplitMix64 finalizer, a bijection. Public hashes depend on it, so it must never change. */
MRS_INLINE uint64_t mrs_mix_bits(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

MRS_INLINE uint64_t mrs_next_random(uint64_t *state)
{
    return mrs_mix_bits(*state += MRS_HASH_MULTIPLIER_1);
}

/* A number below `bound`, with a bias of at most bound / 2^32. */
MRS_INLINE uint32_t mrs_next_random_below(uint64_t *state, uint32_t bound)
{
    return (uint32_t)(((mrs_next_random(state) >> 32) * bound) >> 32);
}

#endif
