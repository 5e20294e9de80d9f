/* occupancy.c: enumerates canonical occupancies in order, by orderly generation.
 *
 * A canonical occupancy stays canonical without its highest point. So a depth-first search that
 * adds points in ascending order can prune every prefix that is not canonical. */
#include "tables/occupancy.h"

#include <stdlib.h>

/* Adds `point` to the occupancy whose images under each symmetry are `images`. Returns the size of
 * the result's stabilizer, or 0 if the result is not canonical. */
static unsigned add_point(const mrs_symmetry_group *group, const uint64_t *images, unsigned point,
                          uint64_t *restrict new_images)
{
    const uint64_t *point_images = mrs_get_byte_images(group, mrs_bit(point), point / 8);
    uint64_t occupancy = images[0] | mrs_bit(point);
    uint64_t has_earlier_image = 0;
    unsigned stabilizer_size = 0;
    for (unsigned i = 0; i < group->order; i++) {
        new_images[i] = images[i] | point_images[i];
        uint64_t difference = new_images[i] ^ occupancy;
        has_earlier_image |= difference & -difference & new_images[i];
        stabilizer_size += difference == 0;
    }
    return has_earlier_image ? 0 : stabilizer_size;
}

static void append_occupancy(mrs_occupancy_index *index, uint64_t occupancy, unsigned orbit_size)
{
    index->points[index->count] = occupancy;
    index->orbit_sizes[index->count++] = (uint8_t)orbit_size;
}

/* Appends every canonical occupancy that extends images[0] by `remaining_count` points from
 * `first_point` on. Under gravity, `required` is the union of the points below those of images[0].
 */
static void extend_prefix(const mrs_symmetry_group *group, mrs_occupancy_index *index,
                          const uint64_t *images, uint64_t required, unsigned first_point,
                          unsigned remaining_count)
{
    uint64_t new_images[MRS_MAX_GROUP_ORDER];
    for (unsigned point = first_point; point + remaining_count <= group->point_count; point++) {
        uint64_t occupancy = images[0] | mrs_bit(point);
        uint64_t missing = (required | group->points_below[point]) & ~occupancy;
        if (missing && (mrs_find_lsb(missing) < point || mrs_popcount(missing) >= remaining_count))
            continue;
        unsigned stabilizer_size = add_point(group, images, point, new_images);
        if (stabilizer_size && remaining_count == 1)
            append_occupancy(index, occupancy, group->order / stabilizer_size);
        else if (stabilizer_size)
            extend_prefix(group, index, new_images, missing, point + 1, remaining_count - 1);
    }
}

mrs_occupancy_index *mrs_create_occupancy_index(const mrs_symmetry_group *group, unsigned men)
{
    size_t count = (size_t)mrs_count_occupancies(group, men);
    assert(count <= MRS_MAX_OCCUPANCIES);
    mrs_occupancy_index *index = calloc(1, sizeof *index);
    if (!index)
        return nullptr;
    index->points = calloc(count, sizeof *index->points);
    index->orbit_sizes = calloc(count, sizeof *index->orbit_sizes);
    if (!index->points || !index->orbit_sizes || !mrs_reset_hash_index(&index->hash_index, count)) {
        mrs_destroy_occupancy_index(index);
        return nullptr;
    }
    const uint64_t empty_images[MRS_MAX_GROUP_ORDER] = {};
    if (men == 0)
        append_occupancy(index, 0, 1);
    else
        extend_prefix(group, index, empty_images, 0, 0, men);
    assert(index->count == count);
    for (uint32_t i = 0; i < index->count; i++)
        mrs_insert_index(&index->hash_index, index->points[i] * MRS_HASH_MULTIPLIER_1, i);
    return index;
}

void mrs_destroy_occupancy_index(mrs_occupancy_index *index)
{
    if (!index)
        return;
    free(index->points);
    free(index->orbit_sizes);
    mrs_destroy_hash_index(&index->hash_index);
    free(index);
}

double mrs_compute_binomial(unsigned n, unsigned k)
{
    double result = 1;
    for (unsigned i = 0; i < k; i++)
        result = result * (n - i) / (i + 1);
    return result;
}

void mrs_init_binomials(mrs_binomials *binomials)
{
    *binomials = (mrs_binomials){.of[0][0] = 1};
    for (unsigned n = 1; n <= MRS_MAX_TABLE_MEN; n++) {
        binomials->of[n][0] = 1;
        for (unsigned k = 1; k <= n; k++)
            binomials->of[n][k] = binomials->of[n - 1][k - 1] + binomials->of[n - 1][k];
    }
}

uint32_t mrs_rank_subset(const mrs_binomials *binomials, uint64_t occupancy, uint64_t subset)
{
    uint32_t rank = 0;
    unsigned member_count = 0;
    for (unsigned index = 0; occupancy; index++) {
        uint32_t is_member = mrs_test_bit(subset, mrs_pop_lsb(&occupancy));
        member_count += is_member;
        rank += binomials->of[index][member_count] & -is_member;
    }
    return rank;
}

uint64_t mrs_unrank_subset(const mrs_binomials *binomials, uint64_t occupancy, unsigned size,
                           uint32_t rank)
{
    uint64_t subset = 0;
    for (unsigned index = mrs_popcount(occupancy); size > 0 && index-- > 0;) {
        uint64_t highest = mrs_bit(63 - (unsigned)__builtin_clzg(occupancy));
        occupancy ^= highest;
        if (rank >= binomials->of[index][size]) {
            rank -= binomials->of[index][size--];
            subset |= highest;
        }
    }
    return subset;
}
