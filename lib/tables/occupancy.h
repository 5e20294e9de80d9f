/* occupancy.h: the two-level index of the positions with a given number of men on the board.
 *
 * A position is an *occupancy*, the bitboard of its occupied points, and an *owner mask*, which has
 * one bit per man in ascending order of points. Occupancies are reduced by symmetry and numbered by
 * an mrs_occupancy_index. The owner masks with a given popcount are numbered by their rank in the
 * combinatorial number system. Table files depend on both numberings. */
#ifndef MRS_OCCUPANCY_H
#define MRS_OCCUPANCY_H

#include "base/hash_index.h"
#include "base/random.h"
#include "tables/symmetry_group.h"

constexpr unsigned MRS_MAX_TABLE_MEN = 30; /* An owner mask must fit in 32 bits. */
constexpr uint32_t MRS_MAX_OCCUPANCIES = 1 << 30;

/* An upper bound on the memory of an mrs_occupancy_index, per occupancy. */
constexpr unsigned MRS_BYTES_PER_OCCUPANCY = 25;

/* The canonical occupancies of one size, in the order of mrs_is_occupancy_before(). */
typedef struct mrs_occupancy_index {
    uint32_t count;
    uint64_t *points;     /* Each occupancy's bitboard. */
    uint8_t *orbit_sizes; /* Each occupancy's number of distinct symmetric images. */
    mrs_hash_index hash_index;
} mrs_occupancy_index;

/* Lists the occupancies of `men` points. There must be at most MRS_MAX_OCCUPANCIES. Returns null if
 * memory ran out. */
[[nodiscard]] mrs_occupancy_index *mrs_create_occupancy_index(const mrs_symmetry_group *group,
                                                              unsigned men);
void mrs_destroy_occupancy_index(mrs_occupancy_index *index);

MRS_INLINE uint32_t *mrs_get_occupancy_slot(const mrs_occupancy_index *index, uint64_t occupancy)
{
    return mrs_get_first_slot(&index->hash_index, occupancy * MRS_HASH_MULTIPLIER_1);
}

/* Two prefetch stages for mrs_find_occupancy(). The second reads what the first prefetched. */
MRS_INLINE void mrs_prefetch_occupancy_slot(const mrs_occupancy_index *index, uint64_t occupancy)
{
    __builtin_prefetch(mrs_get_occupancy_slot(index, occupancy));
}

MRS_INLINE void mrs_prefetch_occupancy(const mrs_occupancy_index *index, uint64_t occupancy)
{
    __builtin_prefetch(&index->points[*mrs_get_occupancy_slot(index, occupancy) - 1]);
}

/* The number of `occupancy`, which must be in `index`. */
MRS_INLINE uint32_t mrs_find_occupancy(const mrs_occupancy_index *index, uint64_t occupancy)
{
    for (uint32_t *slot = mrs_get_occupancy_slot(index, occupancy);;
         slot = mrs_get_next_slot(&index->hash_index, slot)) {
        assert(*slot);
        if (index->points[*slot - 1] == occupancy)
            return *slot - 1;
    }
}

/* The binomial coefficient C(n, k), exact as far as a double can be. */
double mrs_compute_binomial(unsigned n, unsigned k);

/* Pascal's triangle: of[n][k] is C(n, k). */
typedef struct mrs_binomials {
    uint32_t of[MRS_MAX_TABLE_MEN + 1][MRS_MAX_TABLE_MEN + 2];
} mrs_binomials;

void mrs_init_binomials(mrs_binomials *binomials);

/* The rank of `subset` among the subsets of `occupancy` that have its size, in ascending numeric
 * order. */
uint32_t mrs_rank_subset(const mrs_binomials *binomials, uint64_t occupancy, uint64_t subset);

/* The inverse of mrs_rank_subset(), for subsets of `size` points. */
uint64_t mrs_unrank_subset(const mrs_binomials *binomials, uint64_t occupancy, unsigned size,
                           uint32_t rank);

#endif
