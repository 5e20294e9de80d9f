/* features.c: chooses the groups of a board, and builds the lookup tables of features.h. */
#include "engine/features.h"

#include <stdlib.h>

constexpr unsigned MAX_GROUP_SIZE = 4; /* 3^4 indexes fit in a byte. */
constexpr unsigned ORIENTATION_KEY_BITS = 24;

/* Makes each short line a group while capacity remains for every uncovered point to be a group of
 * its own. Returns the number of groups. */
static unsigned choose_groups(const morris_rules *rules, uint64_t groups[MRS_MAX_GROUPS])
{
    unsigned count = 0;
    uint64_t uncovered = rules->board;
    for (uint32_t i = 0; i < rules->line_count; i++) {
        uint64_t points = rules->lines[i].points;
        if (mrs_popcount(points) > MAX_GROUP_SIZE ||
            count + 1 + mrs_popcount(uncovered & ~points) > MRS_MAX_GROUPS)
            continue;
        groups[count++] = points;
        uncovered &= ~points;
    }
    while (uncovered)
        groups[count++] = mrs_bit(mrs_pop_lsb(&uncovered));
    return count;
}

/* The base-3 number with a digit for each point of `group`: 1 if it is in `points`, else 0. */
static unsigned get_ternary_index(uint64_t group, uint64_t points)
{
    unsigned value = 0;
    while (group)
        value = 3 * value + mrs_test_bit(points, mrs_pop_lsb(&group));
    return value;
}

/* A sum over `points` in which later points weigh exponentially more. */
static uint32_t get_orientation_key(const morris_rules *rules, uint64_t points)
{
    uint32_t key = 0;
    while (points)
        key += (uint32_t)MRS_ORIENTATION_COUNT
               << mrs_pop_lsb(&points) * ORIENTATION_KEY_BITS / rules->point_count;
    return key;
}

static void fill_orientation(mrs_features *features, const morris_rules *rules,
                             const uint64_t *groups, unsigned orientation)
{
    const uint8_t *images = rules->symmetries[orientation % rules->symmetry_count];
    for (unsigned nibble = 0; nibble < features->nibble_count; nibble++) {
        for (uint64_t value = 0; value < 16; value++) {
            uint64_t points = mrs_permute_points(images, value << 4 * nibble & rules->board);
            features->orientation_keys[nibble][value][orientation] =
                get_orientation_key(rules, points);
            for (unsigned group = 0; group < features->group_count; group++) {
                size_t block = orientation * features->block_count + group / MRS_GROUP_LANES;
                uint8_t *lanes =
                    features->ternary_indexes[block * features->nibble_count + nibble][value];
                lanes[group % MRS_GROUP_LANES] = (uint8_t)get_ternary_index(groups[group], points);
            }
        }
    }
}

/* Reserves `count` feature indexes, and returns the first. */
static uint16_t allocate_features(mrs_features *features, uint32_t count)
{
    features->feature_count += count;
    return (uint16_t)(features->feature_count - count);
}

bool mrs_init_features(mrs_features *features, const morris_rules *rules)
{
    uint64_t groups[MRS_MAX_GROUPS] = {};
    *features = (mrs_features){.nibble_count = (rules->point_count + 3) / 4,
                               .group_count = choose_groups(rules, groups),
                               .fly_at = rules->options.fly_at};
    features->block_count = (features->group_count + MRS_GROUP_LANES - 1) / MRS_GROUP_LANES;
    for (unsigned i = 0; i < features->group_count; i++)
        features->group_offsets[i] =
            allocate_features(features, 2 * get_ternary_index(groups[i], groups[i]) + 1);
    uint32_t men = mrs_max(rules->total_men[0], rules->total_men[1]);
    features->own_men_offset = allocate_features(features, men + 1);
    features->opponent_men_offset = allocate_features(features, men + 1);
    features->hands_offset = allocate_features(features, 2 * men + 1);

    features->orientation_keys = calloc(features->nibble_count, sizeof *features->orientation_keys);
    features->ternary_indexes =
        calloc((size_t)MRS_ORIENTATION_COUNT * features->block_count * features->nibble_count,
               sizeof *features->ternary_indexes);
    if (!features->orientation_keys || !features->ternary_indexes)
        return false;
    for (unsigned orientation = 0; orientation < MRS_ORIENTATION_COUNT; orientation++)
        fill_orientation(features, rules, groups, orientation);
    return true;
}

void mrs_destroy_features(mrs_features *features)
{
    free(features->orientation_keys);
    free(features->ternary_indexes);
}
