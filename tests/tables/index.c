/* The numbering of positions, which stored files depend on, against its plain definition. */
#include "rules/predicates.h"
#include "support/testing.h"
#include "tables/occupancy.h"

#include <string.h>

static void prepare_group(mrs_symmetry_group *group, const char *game)
{
    morris_rules *rules = load_rules(game, nullptr);
    mrs_choose_group(group, rules);
    assert_ok(mrs_prepare_group(group));
    morris_rules_free(rules);
}

/* Compares the ascending lists of points. */
static bool is_lexicographically_before(uint64_t occupancy, uint64_t other)
{
    for (; occupancy; occupancy &= occupancy - 1, other &= other - 1)
        if (mrs_find_lsb(occupancy) != mrs_find_lsb(other))
            return mrs_find_lsb(occupancy) < mrs_find_lsb(other);
    return false;
}

static void occupancies_are_the_first_of_their_images_in_order(void **)
{
    mrs_symmetry_group group;
    prepare_group(&group, "six-mens-morris");
    for (unsigned men = 0; men <= 16; men++) {
        mrs_occupancy_index *index = mrs_create_occupancy_index(&group, men);
        uint32_t covered_count = 0;
        for (uint32_t i = 0; i < index->count; i++) {
            assert_true(i == 0 ||
                        is_lexicographically_before(index->points[i - 1], index->points[i]));
            covered_count += index->orbit_sizes[i];
            for (unsigned symmetry = 0; symmetry < group.order; symmetry++) {
                uint64_t image = mrs_permute_points(group.maps[symmetry], index->points[i]);
                assert_false(is_lexicographically_before(image, index->points[i]));
                mrs_canonicalize_occupancy(&group, &image);
                assert_int_equal(mrs_find_occupancy(index, image), i);
            }
        }
        assert_int_equal(covered_count, (uint32_t)mrs_compute_binomial(16, men));
        assert_int_equal(index->count, (uint32_t)mrs_count_occupancies(&group, men));
        mrs_destroy_occupancy_index(index);
    }
    mrs_destroy_group(&group);
}

/* The index must have exactly the canonical forms of the bitboards whose men are all supported. */
static void gravity_indexes_only_supported_occupancies(void **)
{
    static const char *const definitions[] = {
        "grid: {columns: 3, rows: 3, line_length: 3, gravity: true}\nhand: 5",
        "points: [a, b, c, d, e, f, g, h, i]\ngravity: [[a, d, b], [f, c, e], [h, g]]\nhand: 5"};
    for (size_t i = 0; i < MRS_COUNT_OF(definitions); i++) {
        morris_rules *rules = load_rules(definitions[i], nullptr);
        mrs_symmetry_group group;
        prepare_group(&group, definitions[i]);
        assert_int_equal(group.order, 2);
        for (unsigned men = 0; men <= 9; men++) {
            mrs_occupancy_index *index = mrs_create_occupancy_index(&group, men);
            uint32_t canonical_count = 0;
            for (uint64_t occupancy = 0; occupancy <= rules->board; occupancy++) {
                if (mrs_popcount(occupancy) != men ||
                    (mrs_get_unsupported_points(rules, rules->board ^ occupancy) & occupancy))
                    continue;
                uint64_t canonical = occupancy;
                mrs_canonicalize_occupancy(&group, &canonical);
                assert_true(index->points[mrs_find_occupancy(index, canonical)] == canonical);
                canonical_count += canonical == occupancy;
            }
            assert_int_equal(index->count, canonical_count);
            assert_int_equal((uint32_t)mrs_count_occupancies(&group, men), canonical_count);
            mrs_destroy_occupancy_index(index);
        }
        mrs_destroy_group(&group);
        morris_rules_free(rules);
    }
}

static void owner_masks_are_ranked_in_ascending_order(void **)
{
    mrs_binomials binomials;
    mrs_init_binomials(&binomials);
    const uint64_t occupancy = 0x8000100a40c00031U;
    uint32_t next[11] = {};
    uint64_t subset = 0;
    do {
        unsigned men = mrs_popcount(subset);
        assert_int_equal(mrs_rank_subset(&binomials, occupancy, subset), next[men]);
        assert_true(mrs_unrank_subset(&binomials, occupancy, men, next[men]++) == subset);
        subset = (subset - occupancy) & occupancy;
    } while (subset);
    assert_int_equal(next[5], 252);
}

/* Six points with nothing between them have 720 symmetries; 24 leave two of them in place. */
static void a_large_group_is_reduced_to_a_subgroup(void **)
{
    mrs_symmetry_group group;
    prepare_group(&group, "points: [a, b, c, d, e, f]\nhand: 2");
    assert_int_equal(group.order, 24);
    mrs_destroy_group(&group);
}

static void maps_that_are_not_a_group_are_rejected(void **)
{
    mrs_symmetry_group group = {.point_count = 3, .order = 2, .maps = {{0, 1, 2}, {1, 2, 0}}};
    assert_int_equal(mrs_prepare_group(&group), MORRIS_E_CORRUPT);
    memcpy(group.maps[1], (uint8_t[]){1, 0, 200}, 3);
    assert_int_equal(mrs_prepare_group(&group), MORRIS_E_CORRUPT);
    group.maps[1][2] = 2;
    assert_ok(mrs_prepare_group(&group));
    mrs_destroy_group(&group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(occupancies_are_the_first_of_their_images_in_order),
        cmocka_unit_test(gravity_indexes_only_supported_occupancies),
        cmocka_unit_test(owner_masks_are_ranked_in_ascending_order),
        cmocka_unit_test(a_large_group_is_reduced_to_a_subgroup),
        cmocka_unit_test(maps_that_are_not_a_group_are_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
