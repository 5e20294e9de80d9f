/* move_set.h: the legal steps as a few bitsets, which can be counted, sampled, filtered and listed
 * without another look at the board. */
#ifndef MRS_MOVE_SET_H
#define MRS_MOVE_SET_H

#include "position/position.h"

#include <string.h>

/* Up to 64 steps: bit i of `set` stands for the step base | ends[i]. In a point bitset, `ends` is
 * mrs_point_ends, so the bits are points. In a slide bitset it is 64 of the rules' slides. */
typedef struct mrs_move_bitset {
    uint64_t set;
    const uint16_t *ends;
    mrs_step base;
} mrs_move_bitset;

/* One bitset for the placings, then one for each word of slides or for each man that flies. */
typedef struct mrs_move_set {
    unsigned bitset_count; /* At least 1. */
    mrs_move_bitset bitsets[1 + MRS_MAX_POINTS];
} mrs_move_set;

/* The identity table: 0, 1, 2, ... 63. */
extern const uint16_t mrs_point_ends[MRS_MAX_POINTS] __attribute__((visibility("hidden")));

/* For each byte value, the indexes of its set bits in ascending order, one in each byte. */
extern const uint64_t mrs_bit_indexes_by_byte[256] __attribute__((visibility("hidden")));

/* If the output has the capacity, lists are written in groups of this many entries, which may run
 * past the last one. A loop that stopped exactly there would mispredict nearly every exit. */
constexpr unsigned MRS_LIST_UNROLL_COUNT = 8;

MRS_INLINE mrs_step mrs_get_bitset_step(const mrs_move_bitset *bitset, unsigned bit_index)
{
    return bitset->base | bitset->ends[bit_index];
}

/* The steps base | p for each p of `points`. */
MRS_INLINE mrs_move_bitset mrs_make_point_bitset(unsigned base, uint64_t points)
{
    return (mrs_move_bitset){.set = points, .ends = mrs_point_ends, .base = (mrs_step)base};
}

/* The index of the word of slides that a slide bitset holds. */
MRS_INLINE unsigned mrs_get_slide_word_index(const morris_rules *rules,
                                             const mrs_move_bitset *bitset)
{
    return MRS_COMPACT ? 0 : (unsigned)(bitset->ends - rules->slides.endpoints) / 64;
}

/* The bits of `bitset` whose steps end on any of `destinations`. */
MRS_INLINE uint64_t mrs_filter_by_destination(const morris_rules *rules,
                                              const mrs_move_bitset *bitset, uint64_t destinations)
{
    if (bitset->ends == mrs_point_ends)
        return bitset->set & destinations;
    return bitset->set & mrs_lookup_word(&rules->slides.incoming,
                                         mrs_get_slide_word_index(rules, bitset), destinations);
}

/* The bits of `bitset` whose steps are slides or flights from any of `origins`. */
MRS_INLINE uint64_t mrs_filter_by_origin(const morris_rules *rules, const mrs_move_bitset *bitset,
                                         uint64_t origins)
{
    if (bitset->ends != mrs_point_ends)
        return bitset->set & mrs_lookup_word(&rules->slides.outgoing,
                                             mrs_get_slide_word_index(rules, bitset), origins);
    bool matches =
        mrs_is_move(bitset->base) && mrs_test_bit(origins, mrs_get_step_origin(bitset->base));
    return matches ? bitset->set : 0;
}

/* Stores base + (p << shift) for each p of `points`, starting at out[count] and stopping at
 * `capacity`. */
MRS_INLINE void mrs_list_points([[maybe_unused]] const morris_rules *rules, uint64_t points,
                                morris_turn base, unsigned shift, morris_turn *out, size_t count,
                                size_t capacity)
{
#if defined(__AVX2__)
    /* Gravity leaves a few points of a large board, so most of its bytes are empty. */
    if (MRS_EXTENDED && mrs_has_gravity(rules) && mrs_popcount(points) <= MRS_LIST_UNROLL_COUNT &&
        count + MRS_LIST_UNROLL_COUNT <= capacity) {
        for (unsigned i = 0; i < MRS_LIST_UNROLL_COUNT; i++, points &= points - 1)
            out[count + i] = base + ((uint64_t)mrs_find_lsb_or_64(points) << shift);
        return;
    }
    if (MRS_LIKELY(count + mrs_popcount(points) + MRS_LIST_UNROLL_COUNT <= capacity)) {
        typedef uint64_t turn_vector __attribute__((vector_size(32), aligned(8), may_alias));
        turn_vector bases = base + (turn_vector){};
        out += count;
        for (unsigned byte = 0; byte < mrs_get_lookup_byte_count(&rules->slides.outgoing); byte++) {
            const uint8_t *indexes = (const uint8_t *)&mrs_bit_indexes_by_byte[points & 255];
            for (unsigned i = 0; i < 8; i += 4) {
                int32_t packed = 0;
                memcpy(&packed, indexes + i, sizeof packed);
                turn_vector widened = (turn_vector)_mm256_cvtepu8_epi64(_mm_cvtsi32_si128(packed));
                *(turn_vector *)(out + i) = bases + (widened << shift);
            }
            out += mrs_popcount(points & 255);
            points >>= 8;
            bases += (uint64_t)8 << shift;
        }
        return;
    }
#endif
    while (points && count < capacity)
        out[count++] = base + ((uint64_t)mrs_pop_lsb(&points) << shift);
}

/* Stores the steps of `bitset`, starting at out[count] and stopping at `capacity`. */
MRS_INLINE void mrs_list_bitset_steps(const morris_rules *rules, mrs_move_bitset bitset,
                                      morris_step *out, size_t count, size_t capacity)
{
    if (bitset.ends == mrs_point_ends) {
        mrs_list_points(rules, bitset.set, bitset.base, 0, out, count, capacity);
    } else if (MRS_UNLIKELY(count + mrs_popcount(bitset.set) + MRS_LIST_UNROLL_COUNT > capacity)) {
        while (bitset.set && count < capacity)
            out[count++] = mrs_get_bitset_step(&bitset, mrs_pop_lsb(&bitset.set));
    } else {
        do {
            for (unsigned i = 0; i < MRS_LIST_UNROLL_COUNT; i++, bitset.set &= bitset.set - 1)
                out[count++] = (morris_step)MRS_MOVE + bitset.ends[mrs_find_lsb_or_64(bitset.set)];
        } while (bitset.set);
    }
}

MRS_INLINE unsigned mrs_count_steps(const mrs_move_set *steps)
{
    unsigned count = mrs_popcount(steps->bitsets[0].set);
    for (unsigned i = 1; i < steps->bitset_count; i++)
        count += mrs_popcount(steps->bitsets[i].set);
    return count;
}

/* The step at `index` in the order of listing. */
MRS_INLINE mrs_step mrs_select_step(const mrs_move_set *steps, unsigned index)
{
    assert(index < mrs_count_steps(steps));
    /* Branchless, because a random index makes the bitset that holds it unpredictable. */
    const mrs_move_bitset *bitset = steps->bitsets;
    for (unsigned i = 1; i < steps->bitset_count; i++) {
        unsigned count = mrs_popcount(bitset->set);
        unsigned is_past = index >= count;
        index -= count & -is_past;
        bitset += is_past;
    }
    return mrs_get_bitset_step(bitset, mrs_select_bit(bitset->set, index));
}

#endif
