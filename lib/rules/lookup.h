/* lookup.h: byte-indexed tables that map a set of points to the union of one set for each point.
 *
 * They make any graph as fast as a board with hand-written bitboard shifts. The legal slides are
 * outgoing(own men) & incoming(empty points), and a side's complete lines are those that contain
 * none of the points that it lacks. */
#ifndef MRS_LOOKUP_H
#define MRS_LOOKUP_H

#include "base/bits.h"

/* A source file that defines MRS_COMPACT as 1 before any include runs only on rules with
 * `is_compact`. The inline functions then omit the loops and tests that those rules never need. */
#ifndef MRS_COMPACT
#define MRS_COMPACT 0
#endif

/* Every table covers at least 24 points, so that most boards need no loop over bytes. */
constexpr unsigned MRS_LOOKUP_MIN_BYTES = 3;

typedef struct mrs_lookup {
    uint32_t word_count;    /* The 64-bit words of a result; at least 1. */
    uint32_t byte_count;    /* The bytes of a set of points. */
    uint64_t (*table)[256]; /* [word_index * byte_count + byte_index][the byte's value] */
} mrs_lookup;

/* Creates a lookup in which each of `point_count` points has an empty subset of `member_count`
 * members. Returns false if memory ran out. */
[[nodiscard]] bool mrs_init_lookup(mrs_lookup *lookup, unsigned point_count, unsigned member_count);
/* Adds `member` to the set of `point`. */
void mrs_add_lookup_member(mrs_lookup *lookup, unsigned point, unsigned member);
/* Computes the unions. Call it once, after the last mrs_add_lookup_member(). */
void mrs_finish_lookup(mrs_lookup *lookup);
void mrs_destroy_lookup(mrs_lookup *lookup);

MRS_INLINE unsigned mrs_get_lookup_byte_count(const mrs_lookup *lookup)
{
    return MRS_COMPACT ? MRS_LOOKUP_MIN_BYTES : lookup->byte_count;
}

/* Word `word_index` of the set of `point`. */
MRS_INLINE uint64_t mrs_lookup_point(const mrs_lookup *lookup, unsigned word_index, size_t point)
{
    size_t row = (size_t)word_index * mrs_get_lookup_byte_count(lookup) + point / 8;
    return lookup->table[row][1U << point % 8];
}

/* Word `word_index` of the union of the sets of `points`. */
MRS_INLINE uint64_t mrs_lookup_word(const mrs_lookup *lookup, unsigned word_index, uint64_t points)
{
    unsigned byte_count = mrs_get_lookup_byte_count(lookup);
    uint64_t (*table)[256] = lookup->table + (size_t)word_index * byte_count;
    uint64_t result =
        table[0][points & 255] | table[1][(points >> 8) & 255] | table[2][(points >> 16) & 255];
    for (unsigned byte = MRS_LOOKUP_MIN_BYTES; MRS_UNLIKELY(byte < byte_count); byte++)
        result |= table[byte][(points >> (8 * byte)) & 255];
    return result;
}

/* The members that belong to no point outside `points`. The result covers the 64 members from
 * `first_member`, which is a multiple of 64 below `member_count`. */
MRS_INLINE uint64_t mrs_lookup_within(const mrs_lookup *lookup, unsigned member_count,
                                      unsigned first_member, uint64_t points)
{
    uint64_t within = ~mrs_lookup_word(lookup, first_member / 64, ~points);
    unsigned remaining_count = member_count - first_member;
    return remaining_count < 64 ? within & (mrs_bit(remaining_count) - 1) : within;
}

#endif
