/* symmetry.c: finds the automorphism group of the rules, by individualization and refinement.
 *
 * The search builds a stabilizer chain. The symmetries that fix every point below k form a group,
 * which grows as k falls to 0. Each step finds the orbit of point k and a transversal: one symmetry
 * that maps k to each point of the orbit. Stopping early, because the group would be too large or
 * the search too long, therefore still gives a subgroup. Stored tables depend on the result, so the
 * limits and the way that work is counted never change. */
#include "base/array.h"
#include "rules/canonical_order.h"
#include "rules/color_refinement.h"
#include "rules/compile.h"

#include <stdlib.h>
#include <string.h>

constexpr uint64_t WORK_LIMIT = 40000000;
/* Each generator at least doubles the group, so the completed steps have at most
 * log2(MRS_MAX_SYMMETRIES). The last step adds at most one for each point. */
constexpr int MAX_GENERATORS = 10 + MRS_MAX_POINTS;

typedef uint8_t permutation[MRS_MAX_POINTS]; /* The image of each point. */

typedef struct symmetry_search {
    const morris_rules *rules;
    uint64_t work;
    mrs_coloring colorings[MRS_MAX_POINTS + 1]; /* [k] has each point below k individualized. */
    uint64_t cells[MRS_MAX_POINTS];             /* [k] is the cell of point k in colorings[k]. */
    unsigned generator_count;
    permutation generators[MAX_GENERATORS];
    uint64_t orbit;                          /* Of the current step's point, as known so far. */
    permutation transversal[MRS_MAX_POINTS]; /* [p] maps that point to p, for p in `orbit`. */
} symmetry_search;

/* Sets `result` to the permutation that applies `first`, then `second`. */
static void compose_permutations(uint8_t *result, const uint8_t *first, const uint8_t *second)
{
    for (unsigned point = 0; point < MRS_MAX_POINTS; point++)
        result[point] = second[first[point]];
}

static void set_identity(uint8_t *images)
{
    for (unsigned point = 0; point < MRS_MAX_POINTS; point++)
        images[point] = (uint8_t)point;
}

/* Whether `images` maps each of the `count` sorted `lines` to one of them. */
static bool are_lines_preserved(const uint8_t *images, const mrs_line *lines, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        mrs_line image = {mrs_permute_points(images, lines[i].points), lines[i].sides};
        if (!bsearch(&image, lines, count, sizeof image, mrs_compare_lines))
            return false;
    }
    return true;
}

static bool are_move_rules_preserved(const uint8_t *images, const mrs_move_rule *move_rules,
                                     unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        mrs_move_rule image = move_rules[i];
        uint64_t *sets[] = {&image.from,  &image.to,       &image.holding,
                            &image.empty, &image.opponent, &image.remove};
        for (size_t set = 0; set < MRS_COUNT_OF(sets); set++)
            *sets[set] = mrs_permute_points(images, *sets[set]);
        if (!bsearch(&image, move_rules, count, sizeof image, mrs_compare_move_rules))
            return false;
    }
    return true;
}

static bool are_columns_preserved(const uint8_t *images, const mrs_gravity_column *columns,
                                  unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        mrs_gravity_column image = columns[i];
        for (unsigned height = 0; height < image.length; height++)
            image.points[height] = images[image.points[height]];
        if (!bsearch(&image, columns, count, sizeof image, mrs_compare_gravity_columns))
            return false;
    }
    return true;
}

/* Equal colors do not prove a symmetry, so each candidate is checked against the rules. */
static bool is_symmetry(const morris_rules *rules, const uint8_t *images)
{
    if (mrs_permute_points(images, rules->board) != rules->board)
        return false;
    for (unsigned point = 0; point < rules->point_count; point++)
        if (mrs_permute_points(images, rules->neighbors[point]) != rules->neighbors[images[point]])
            return false;
    return are_lines_preserved(images, rules->lines, rules->line_count) &&
           are_lines_preserved(images, rules->losing_lines, rules->losing_line_count) &&
           are_move_rules_preserved(images, rules->bans, rules->ban_count) &&
           are_move_rules_preserved(images, rules->captures, rules->capture_count) &&
           are_columns_preserved(images, rules->gravity_columns, rules->gravity_column_count);
}

static void build_colorings(symmetry_search *search)
{
    const morris_rules *rules = search->rules;
    mrs_refine_coloring(&search->colorings[0], rules);
    for (unsigned point = 0; point < rules->point_count; point++) {
        mrs_coloring *next = &search->colorings[point + 1];
        *next = search->colorings[point];
        search->cells[point] = mrs_get_color_cell(next, rules, next->colors[point]);
        if (search->cells[point] != mrs_bit(point))
            mrs_individualize_point(next, rules, point);
    }
}

/* Backtracking search for a symmetry that maps `point` to one of `targets`. The entries of `images`
 * below `point` are fixed, and `coloring` has those images individualized. Returns true with
 * `images` complete. The depth of recursion is at most the number of points. */
static bool complete_symmetry(symmetry_search *search, const mrs_coloring *coloring, unsigned point,
                              uint64_t targets, uint8_t *images)
{
    const morris_rules *rules = search->rules;
    search->work += MRS_SYMMETRY_BASE_WORK;
    if (point == rules->point_count)
        return is_symmetry(rules, images);
    targets &= mrs_get_color_cell(coloring, rules, search->colorings[point].colors[point]);
    while (targets && search->work < WORK_LIMIT) {
        images[point] = (uint8_t)mrs_pop_lsb(&targets);
        mrs_coloring next = *coloring;
        if (search->cells[point] != mrs_bit(point))
            search->work += mrs_individualize_point(&next, rules, images[point]);
        if (next.sum == search->colorings[point + 1].sum &&
            complete_symmetry(search, &next, point + 1, rules->board, images))
            return true;
    }
    return false;
}

/* Closes the orbit under the generators, which reaches most of it without a search. */
static void close_orbit(symmetry_search *search)
{
    for (uint64_t worklist = search->orbit; worklist;) {
        unsigned from = mrs_pop_lsb(&worklist);
        for (unsigned i = 0; i < search->generator_count; i++) {
            unsigned to = search->generators[i][from];
            if (mrs_test_bit(search->orbit, to))
                continue;
            compose_permutations(search->transversal[to], search->transversal[from],
                                 search->generators[i]);
            search->orbit |= mrs_bit(to);
            worklist |= mrs_bit(to);
        }
    }
}

/* Finds the orbit of `point` under the symmetries that fix all lower points. Returns false if the
 * search exceeds WORK_LIMIT or the group would exceed MRS_MAX_SYMMETRIES. */
static bool find_orbit(symmetry_search *search, unsigned point)
{
    search->orbit = mrs_bit(point);
    set_identity(search->transversal[point]);
    for (uint64_t candidates = search->cells[point]; (candidates &= ~search->orbit);) {
        assert(search->generator_count < MAX_GENERATORS);
        uint8_t *images = search->generators[search->generator_count];
        set_identity(images);
        if (complete_symmetry(search, &search->colorings[point], point,
                              mrs_bit(mrs_pop_lsb(&candidates)), images)) {
            search->generator_count++;
            close_orbit(search);
        }
        if (search->work >= WORK_LIMIT ||
            mrs_popcount(search->orbit) * search->rules->symmetry_count > MRS_MAX_SYMMETRIES)
            return false;
    }
    return true;
}

/* Appends a coset of the group so far for each other point in the orbit of `point`. Returns false
 * if memory ran out. */
static bool add_cosets(morris_rules *rules, size_t *capacity, const symmetry_search *search,
                       unsigned point)
{
    size_t subgroup_order = rules->symmetry_count;
    if (!mrs_reserve_array(&rules->symmetries, capacity,
                           subgroup_order * mrs_popcount(search->orbit)))
        return false;
    for (uint64_t images = search->orbit & ~mrs_bit(point); images;) {
        const uint8_t *representative = search->transversal[mrs_pop_lsb(&images)];
        for (size_t i = 0; i < subgroup_order; i++)
            compose_permutations(rules->symmetries[rules->symmetry_count++], rules->symmetries[i],
                                 representative);
    }
    return true;
}

static int compare_permutations(const void *first, const void *second)
{
    return memcmp(first, second, sizeof(permutation));
}

static bool find_group(morris_rules *rules, symmetry_search *search)
{
    size_t capacity = 0;
    if (!mrs_reserve_array(&rules->symmetries, &capacity, 1))
        return false;
    set_identity(rules->symmetries[0]);
    rules->symmetry_count = 1;
    search->rules = rules;
    build_colorings(search);
    for (unsigned count = rules->point_count; count > 0 && find_orbit(search, count - 1); count--)
        if (!add_cosets(rules, &capacity, search, count - 1))
            return false;
    qsort(rules->symmetries, rules->symmetry_count, sizeof(permutation), compare_permutations);
    return true;
}

bool mrs_find_symmetries(morris_rules *rules)
{
    symmetry_search *search = calloc(1, sizeof *search);
    bool is_found = search && find_group(rules, search);
    free(search);
    return is_found;
}
