/* symmetry_group.c: chooses a symmetry group, validates one, and counts its orbits. */
#include "tables/symmetry_group.h"

#include <stdlib.h>
#include <string.h>

static bool fixes_points_below(const uint8_t *map, unsigned end)
{
    for (unsigned point = 0; point < end; point++)
        if (map[point] != point)
            return false;
    return true;
}

/* Fills `group` with the symmetries that fix the first `fixed_count` points, which form a
 * subgroup. Returns false if there are more than MRS_MAX_GROUP_ORDER. */
static bool try_stabilizer(mrs_symmetry_group *group, const morris_rules *rules,
                           unsigned fixed_count)
{
    group->order = 0;
    for (uint32_t i = 0; i < rules->symmetry_count; i++) {
        if (!fixes_points_below(rules->symmetries[i], fixed_count))
            continue;
        if (group->order == MRS_MAX_GROUP_ORDER)
            return false;
        memcpy(group->maps[group->order++], rules->symmetries[i], group->point_count);
    }
    return true;
}

static int compare_maps(const void *first, const void *second)
{
    return memcmp(first, second, MRS_MAX_POINTS);
}

static void find_points_below(mrs_symmetry_group *group, const morris_rules *rules)
{
    uint64_t seen = 0;
    for (unsigned i = 0; i < rules->gravity_column_count; i++) {
        const mrs_gravity_column *column = &rules->gravity_columns[i];
        uint64_t below = 0;
        for (unsigned height = 0; height < column->length; height++) {
            group->points_below[column->points[height]] = below;
            below |= mrs_bit(column->points[height]);
        }
        if (seen & below) {
            memset(group->points_below, 0, sizeof group->points_below);
            return;
        }
        seen |= below;
    }
}

void mrs_choose_group(mrs_symmetry_group *group, const morris_rules *rules)
{
    *group = (mrs_symmetry_group){.point_count = rules->point_count};
    find_points_below(group, rules);
    unsigned fixed_count = 0;
    while (!try_stabilizer(group, rules, fixed_count))
        fixed_count++;
    qsort(group->maps, group->order, sizeof group->maps[0], compare_maps);
}

static bool is_permutation(const uint8_t *map, unsigned point_count)
{
    uint64_t seen = 0;
    for (unsigned point = 0; point < point_count; point++)
        if (map[point] < point_count)
            seen |= mrs_bit(map[point]);
    return mrs_popcount(seen) == point_count;
}

/* Fills the row `first` of `products`, and its entry of `inverses`. Returns false if a product
 * is not among the maps. */
static bool compute_products(mrs_symmetry_group *group, unsigned first)
{
    uint8_t product[MRS_MAX_POINTS] = {};
    for (unsigned second = 0; second < group->order; second++) {
        for (unsigned point = 0; point < group->point_count; point++)
            product[point] = group->maps[second][group->maps[first][point]];
        const void *found =
            bsearch(product, group->maps, group->order, sizeof product, compare_maps);
        if (!found)
            return false;
        group->products[first][second] =
            (uint8_t)((size_t)((const uint8_t *)found - (const uint8_t *)group->maps) /
                      sizeof product);
        if (group->products[first][second] == 0)
            group->inverses[first] = (uint8_t)second;
    }
    return true;
}

static bool preserves_gravity(const mrs_symmetry_group *group, const uint8_t *map)
{
    for (unsigned point = 0; point < group->point_count; point++)
        if (mrs_permute_points(map, group->points_below[point]) != group->points_below[map[point]])
            return false;
    return true;
}

/* A finite set of permutations that is closed under products is a group. */
static bool is_group(mrs_symmetry_group *group)
{
    for (unsigned i = 0; i < group->order; i++)
        if (!is_permutation(group->maps[i], group->point_count) ||
            !preserves_gravity(group, group->maps[i]) ||
            (i > 0 && compare_maps(group->maps[i - 1], group->maps[i]) >= 0))
            return false;
    for (unsigned i = 0; i < group->order; i++)
        if (!compute_products(group, i))
            return false;
    return group->order > 0;
}

morris_status mrs_prepare_group(mrs_symmetry_group *group)
{
    if (!is_group(group))
        return MORRIS_E_CORRUPT;
    /* Each entry of `images` extends the entry that lacks its highest bit. */
    size_t order = group->order;
    group->images = calloc((group->point_count + 7) / 8 * order * 256, sizeof *group->images);
    if (!group->images)
        return MORRIS_E_MEMORY;
    for (size_t point = 0; point < group->point_count; point++) {
        uint64_t *rows = group->images + point / 8 * 256 * order;
        size_t bit = (size_t)1 << point % 8;
        for (size_t lower = 0; lower < bit; lower++)
            for (size_t i = 0; i < order; i++)
                rows[(bit + lower) * order + i] =
                    rows[lower * order + i] | mrs_bit(group->maps[i][point]);
    }
    return MORRIS_OK;
}

void mrs_destroy_group(mrs_symmetry_group *group)
{
    free(group->images);
}

static unsigned get_column_height(const mrs_symmetry_group *group, unsigned bottom)
{
    unsigned height = 1;
    for (unsigned point = 0; point < group->point_count; point++)
        height += mrs_test_bit(group->points_below[point], bottom);
    return height;
}

/* Counts the occupancies of `men` points that `map` leaves unchanged. In those, all columns of a
 * cycle of `map` are filled to the same height, so this is a knapsack count over the cycles.
 * heights[p] is the height of the column whose bottom is p, and 0 for other points. A point
 * outside gravity is a column of height 1. */
static double count_fixed_occupancies(const mrs_symmetry_group *group, const uint8_t *map,
                                      const uint8_t *heights, unsigned men)
{
    double counts[MRS_MAX_POINTS + 1] = {1};
    uint64_t seen = 0;
    for (unsigned start = 0; start < group->point_count; start++) {
        unsigned length = 0;
        for (unsigned point = start; !mrs_test_bit(seen, point); point = map[point], length++)
            seen |= mrs_bit(point);
        for (unsigned total = men; length > 0 && total >= length; total--)
            for (unsigned height = 1; height <= heights[start] && height * length <= total;
                 height++)
                counts[total] += counts[total - height * length];
    }
    return counts[men];
}

/* By Burnside's lemma, the number of orbits is the mean number of fixed occupancies. */
double mrs_count_occupancies(const mrs_symmetry_group *group, unsigned men)
{
    uint64_t supports = 0;
    for (unsigned point = 0; point < group->point_count; point++)
        supports |= group->points_below[point];
    uint8_t heights[MRS_MAX_POINTS] = {};
    for (unsigned point = 0; point < group->point_count; point++)
        if (!group->points_below[point])
            heights[point] =
                (uint8_t)(mrs_test_bit(supports, point) ? get_column_height(group, point) : 1);
    double fixed_count = 0;
    for (unsigned i = 0; i < group->order; i++)
        fixed_count += count_fixed_occupancies(group, group->maps[i], heights, men);
    return fixed_count / group->order;
}
