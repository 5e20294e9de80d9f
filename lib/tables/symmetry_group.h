/* symmetry_group.h: the board symmetries by which tables are reduced, and their action on
 * bitboards. */
#ifndef MRS_SYMMETRY_GROUP_H
#define MRS_SYMMETRY_GROUP_H

#include "rules/rules.h"

/* Every probe tries all symmetries, so a larger group would cost more time than it saves space. */
constexpr unsigned MRS_MAX_GROUP_ORDER = 96;

typedef struct mrs_symmetry_group {
    unsigned point_count, order;
    /* maps[i][p] is the image of point p. The maps are sorted, so the identity is first. */
    uint8_t maps[MRS_MAX_GROUP_ORDER][MRS_MAX_POINTS];
    /* Under gravity, the points that must be occupied for each point to be. Occupancies that
     * violate this are not indexed. All zeros without gravity, and if two columns share a point. */
    uint64_t points_below[MRS_MAX_POINTS];
    /* The remaining fields are filled in by mrs_prepare_group(). */
    uint8_t inverses[MRS_MAX_GROUP_ORDER];
    uint8_t products[MRS_MAX_GROUP_ORDER][MRS_MAX_GROUP_ORDER]; /* [i][j]: symmetry i, then j. */
    uint64_t *images; /* A lookup table, indexed by [byte of a bitboard][its value][symmetry]. */
} mrs_symmetry_group;

/* Initializes `group` with the symmetries of `rules`, or with a subgroup if there are too many. */
void mrs_choose_group(mrs_symmetry_group *group, const morris_rules *rules);

/* Computes the derived fields. Fails with MORRIS_E_MEMORY, or with MORRIS_E_CORRUPT if the maps,
 * which may come from a file, are not a sorted group that preserves `points_below`. */
[[nodiscard]] morris_status mrs_prepare_group(mrs_symmetry_group *group);
void mrs_destroy_group(mrs_symmetry_group *group);

/* The number of canonical occupancies of `men` points. The group need not be prepared. */
double mrs_count_occupancies(const mrs_symmetry_group *group, unsigned men);

/* The images under each symmetry of the points in byte number `byte` of `occupancy`. */
MRS_INLINE const uint64_t *mrs_get_byte_images(const mrs_symmetry_group *group, uint64_t occupancy,
                                               unsigned byte)
{
    return group->images + (size_t)(byte * 256 + (uint8_t)(occupancy >> 8 * byte)) * group->order;
}

MRS_INLINE uint64_t mrs_apply_symmetry(const mrs_symmetry_group *group, unsigned symmetry,
                                       uint64_t occupancy)
{
    if (symmetry == 0)
        return occupancy;
    uint64_t image = 0;
    for (unsigned byte = 0; 8 * byte < group->point_count; byte++)
        image |= mrs_get_byte_images(group, occupancy, byte)[symmetry];
    return image;
}

/* Sets images[i] to the image of `occupancy` under symmetry i. */
MRS_INLINE void mrs_apply_all_symmetries(const mrs_symmetry_group *group, uint64_t occupancy,
                                         uint64_t *restrict images)
{
    unsigned order = group->order;
    const uint64_t *row = mrs_get_byte_images(group, occupancy, 0);
    for (unsigned i = 0; i < order; i++)
        images[i] = row[i];
    for (unsigned byte = 1; 8 * byte < group->point_count; byte++) {
        row = mrs_get_byte_images(group, occupancy, byte);
        for (unsigned i = 0; i < order; i++)
            images[i] |= row[i];
    }
}

/* The lexicographic order of the ascending lists of points. Under this order most slides from a
 * canonical occupancy reach another canonical one and leave its first men in place, which makes
 * their permutations cheap. */
MRS_INLINE bool mrs_is_occupancy_before(uint64_t occupancy, uint64_t other)
{
    uint64_t difference = occupancy ^ other;
    return difference & -difference & occupancy;
}

/* Replaces *occupancy by its canonical form, the first of its images. Returns the lowest
 * symmetry that gives it. The loop is branch-free. */
MRS_INLINE unsigned mrs_canonicalize_occupancy(const mrs_symmetry_group *group, uint64_t *occupancy)
{
    uint64_t images[MRS_MAX_GROUP_ORDER];
    mrs_apply_all_symmetries(group, *occupancy, images);
    uint64_t best = *occupancy;
    unsigned symmetry = 0;
    for (unsigned i = 1; i < group->order; i++) {
        uint64_t is_earlier = -(uint64_t)mrs_is_occupancy_before(images[i], best);
        symmetry ^= (symmetry ^ i) & (unsigned)is_earlier;
        best ^= (best ^ images[i]) & is_earlier;
    }
    *occupancy = best;
    return symmetry;
}

#endif
