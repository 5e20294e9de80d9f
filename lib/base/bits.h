/* bits.h: operations on 64-bit sets. A set of points is called a bitboard. */
#ifndef MRS_BITS_H
#define MRS_BITS_H

#include "base/compiler.h"

#if defined(__BMI2__) && defined(__x86_64__)
#include <immintrin.h>
#endif

/* The set whose only member is `index`. */
MRS_INLINE uint64_t mrs_bit(unsigned index)
{
    return (uint64_t)1 << index;
}

MRS_INLINE bool mrs_test_bit(uint64_t set, unsigned index)
{
    return (set >> index) & 1;
}

MRS_INLINE unsigned mrs_popcount(uint64_t set)
{
    return (unsigned)__builtin_popcountg(set);
}

/* The index of the least significant set bit. `set` must not be 0. */
MRS_INLINE unsigned mrs_find_lsb(uint64_t set)
{
    return (unsigned)__builtin_ctzg(set);
}

/* The index of the least significant set bit, or 64 if `set` is 0. */
MRS_INLINE size_t mrs_find_lsb_or_64(uint64_t set)
{
#if defined(__BMI2__) && defined(__x86_64__)
    return _tzcnt_u64(set);
#else
    return (size_t)__builtin_ctzg(set, 64);
#endif
}

/* Clears the least significant set bit and returns its index. `*set` must not be 0. */
MRS_INLINE unsigned mrs_pop_lsb(uint64_t *set)
{
    unsigned index = mrs_find_lsb(*set);
    *set &= *set - 1;
    return index;
}

/* The members of `set` greater than `index`. A loop over neighbors uses it to visit each undirected
 * edge once. */
MRS_INLINE uint64_t mrs_get_bits_above(uint64_t set, unsigned index)
{
    return set & (~(uint64_t)1 << index);
}

/* The index of the set bit that has `rank` set bits below it. */
MRS_INLINE unsigned mrs_select_bit(uint64_t set, unsigned rank)
{
    assert(rank < mrs_popcount(set));
#if defined(__BMI2__) && defined(__x86_64__)
    return mrs_find_lsb(_pdep_u64(mrs_bit(rank), set));
#else
    while (rank--)
        set &= set - 1;
    return mrs_find_lsb(set);
#endif
}

/* PEXT: the bits of `word` under `mask`, packed into the low bits. */
MRS_INLINE uint64_t mrs_extract_bits(uint64_t word, uint64_t mask)
{
#if defined(__BMI2__) && defined(__x86_64__)
    return _pext_u64(word, mask);
#else
    uint64_t packed = 0;
    for (unsigned bit_index = 0; mask; bit_index++)
        packed |= (uint64_t)mrs_test_bit(word, mrs_pop_lsb(&mask)) << bit_index;
    return packed;
#endif
}

/* PDEP: the inverse of mrs_extract_bits(). */
MRS_INLINE uint64_t mrs_deposit_bits(uint64_t packed, uint64_t mask)
{
#if defined(__BMI2__) && defined(__x86_64__)
    return _pdep_u64(packed, mask);
#else
    uint64_t word = 0;
    for (; mask; packed >>= 1)
        word |= (packed & 1) << mrs_pop_lsb(&mask);
    return word;
#endif
}

#endif
