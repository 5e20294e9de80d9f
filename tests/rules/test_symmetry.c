/* Symmetries, against brute force and against groups whose order is known. */
#include "base/text.h"
#include "support/random_definition.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

typedef morris_point permutation[MODEL_MAX_POINTS];

/* Completes `candidate` from `point` on in every way, in lexicographic order. Each symmetry found
 * must be the library's symmetry `*count`, which is then incremented. */
static void assert_all_symmetries(const model_rules *model, const morris_rules *rules,
                                  morris_point *candidate, int point, unsigned used_mask,
                                  size_t *count)
{
    if (point == model->point_count && model_is_symmetry(model, candidate)) {
        permutation images;
        assert_int_equal(morris_rules_symmetry(rules, (*count)++, images, 64), point);
        assert_memory_equal(images, candidate, (size_t)point * sizeof *candidate);
    }
    for (int image = 0; image < model->point_count; image++)
        if (!(used_mask >> image & 1)) {
            candidate[point] = image;
            assert_all_symmetries(model, rules, candidate, point + 1, used_mask | 1U << image,
                                  count);
        }
}

static morris_rules *load_random_rules(rng_state *rng, const random_shape *shape,
                                       model_rules *model)
{
    generate_extended_definition(rng, shape,
                                 rng_get_bool_one_in(rng, 2) ? RANDOM_ALL_EXTENSIONS : 0, model);
    char *yaml = model_format_definition(model);
    morris_rules *rules = load_rules(yaml, nullptr);
    free(yaml);
    return rules;
}

static void small_boards_have_exactly_the_symmetries_of_brute_force(void **state)
{
    (void)state;
    static model_rules model;
    rng_state rng = {1};
    unsigned symmetric_count = 0;
    for (int i = 0; i < 2000; i++) {
        morris_rules *rules = load_random_rules(&rng, &(random_shape){3, 6, 3}, &model);
        permutation candidate = {};
        size_t count = 0;
        assert_all_symmetries(&model, rules, candidate, 0, 0, &count);
        assert_int_equal(morris_rules_symmetry_count(rules), count);
        symmetric_count += count > 1;
        morris_rules_free(rules);
    }
    assert_true(symmetric_count > 400);
}

static int compare_permutations(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(permutation));
}

/* Checks inverses, and closure under products with a sample of the members. */
static void assert_group(const morris_rules *rules)
{
    size_t count = morris_rules_symmetry_count(rules),
           point_count = morris_rules_point_count(rules);
    assert_in_range(count, 1, 1024);
    permutation *group = calloc(count, sizeof *group);
    assert_non_null(group);
    for (size_t i = 0; i < count; i++) {
        morris_rules_symmetry(rules, i, group[i], point_count);
        assert_true(i == 0 || compare_permutations(group[i - 1], group[i]) < 0);
    }
    for (size_t i = 0; i < count; i++) {
        const morris_point *inverse = group[morris_rules_inverse_symmetry(rules, i)];
        for (size_t point = 0; point < point_count; point++)
            assert_int_equal(inverse[group[i][point]], point);
        for (size_t j = 0; j < count; j += 1 + count / 16) {
            permutation product = {};
            for (size_t point = 0; point < point_count; point++)
                product[point] = group[j][group[i][point]];
            assert_non_null(bsearch(product, group, count, sizeof *group, compare_permutations));
        }
    }
    free(group);
}

static void large_boards_have_a_group_of_true_symmetries(void **state)
{
    (void)state;
    static model_rules model;
    rng_state rng = {2};
    for (int i = 0; i < 100; i++) {
        morris_rules *rules = load_random_rules(&rng, &(random_shape){7, 64, 6}, &model);
        assert_group(rules);
        size_t count = morris_rules_symmetry_count(rules);
        for (size_t symmetry = 0; symmetry < count; symmetry += 1 + count / 8) {
            permutation candidate;
            morris_rules_symmetry(rules, symmetry, candidate, 64);
            assert_true(model_is_symmetry(&model, candidate));
        }
        morris_rules_free(rules);
    }
}

static void shipped_games_have_their_known_groups(void **state)
{
    (void)state;
    static const struct {
        const char *game;
        size_t order;
    } expected[] = {
        {"nine-mens-morris", 16}, /* The square's eight, each with the rings exchanged. */
        {"morabaraba", 16},
        {"six-mens-morris", 16},
        {"achi", 8},
        {"teeko", 8},
        {"mu-torere", 16},
        {"shisima", 16},
        {"tant-fant", 2},
        {"umul-gonu", 2},
        {"dara", 4},
        {"connect-four", 2},
        {"misere-tic-tac-toe", 8},
        {"mul-mulan", 16},
        {"yavalath", 12},
        {"qubic", 192},
        {"nine-holes", 72},     /* 3! * 3! * 2 */
        {"tsoro-yematatu", 12}, /* 3! * 2 */
    };
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        morris_rules *rules = load_rules(expected[i].game, nullptr);
        assert_int_equal(morris_rules_symmetry_count(rules), expected[i].order);
        assert_group(rules);
        morris_rules_free(rules);
    }
}

/* The order of the group of a board of `point_count` points, with a line for each of the `shapes`
 * (offsets, ended by 0) at each rotation. */
static size_t get_cyclic_board_order(int point_count, const int (*shapes)[8], size_t shape_count)
{
    static char yaml[32768];
    mrs_string_writer writer = mrs_make_string_writer(yaml, sizeof yaml);
    mrs_append_string(&writer, "hand: 3\npoints:\n");
    for (int point = 0; point < point_count; point++)
        mrs_append_format(&writer, "- p%d\n", point);
    mrs_append_string(&writer, "lines:\n");
    for (size_t shape = 0; shape < shape_count; shape++)
        for (int point = 0; point < point_count; point++) {
            mrs_append_format(&writer, "- [p%d", point);
            for (const int *offset = shapes[shape]; *offset; offset++)
                mrs_append_format(&writer, ", p%d", (point + *offset) % point_count);
            mrs_append_string(&writer, "]\n");
        }
    morris_rules *rules = load_rules(yaml, nullptr);
    assert_group(rules);
    size_t order = morris_rules_symmetry_count(rules);
    morris_rules_free(rules);
    return order;
}

static void vertex_transitive_boards_have_their_whole_group(void **state)
{
    (void)state;
    const int fano[][8] = {{1, 3}}, ring[][8] = {{1}}, triples[][8] = {{1, 4}, {2, 7}};
    const int paley[][8] = {{1}, {2}, {4}, {8}};
    assert_int_equal(get_cyclic_board_order(7, fano, 1), 168);
    assert_int_equal(get_cyclic_board_order(64, ring, 1), 128);
    assert_int_equal(get_cyclic_board_order(13, triples, 2), 39);
    assert_int_equal(get_cyclic_board_order(17, paley, 4), 136);
}

static void huge_group_is_limited_to_a_subgroup(void **state)
{
    (void)state;
    /* Of the 64! symmetries of a bare board, those that move only the last six points. */
    assert_int_equal(get_cyclic_board_order(64, nullptr, 0), 720);
    /* The projective plane of order 7 has 5,630,688. Stored tables depend on the subgroup, so its
     * order is the one that release 1.0 reports. */
    const int plane[][8] = {{1, 3, 13, 32, 36, 43, 52}};
    assert_int_equal(get_cyclic_board_order(57, plane, 1), 36);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_have_exactly_the_symmetries_of_brute_force),
        cmocka_unit_test(large_boards_have_a_group_of_true_symmetries),
        cmocka_unit_test(shipped_games_have_their_known_groups),
        cmocka_unit_test(vertex_transitive_boards_have_their_whole_group),
        cmocka_unit_test(huge_group_is_limited_to_a_subgroup),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
