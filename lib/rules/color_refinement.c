/* color_refinement.c: in each round, every edge, line and other list entry hashes the colors of its
 * points and adds that hash to each of them. Sums make the result independent of the order. */
#include "rules/color_refinement.h"

#include "base/random.h"

/* Hash seeds that keep the kinds of entry apart. A line's seed is its side mask, 1 to 3. */
constexpr uint64_t EDGE_SEED = 4;
constexpr uint64_t LOSING_LINE_SEED = 5;
constexpr uint64_t GRAVITY_SEED = 6;

typedef struct refinement_round {
    const uint64_t *colors;
    uint64_t
        neighbor_hashes[MRS_MAX_POINTS]; /* The sum over the entries that contain each point. */
    uint64_t work;
} refinement_round;

static uint64_t hash_colors(refinement_round *round, uint64_t seed, uint64_t points)
{
    for (; points; round->work++)
        seed += round->colors[mrs_pop_lsb(&points)];
    return mrs_mix_bits(seed);
}

static void add_neighbor_hash(refinement_round *round, uint64_t hash, uint64_t points)
{
    while (points)
        round->neighbor_hashes[mrs_pop_lsb(&points)] += hash;
}

static void visit_line(refinement_round *round, uint64_t seed, uint64_t points)
{
    add_neighbor_hash(round, hash_colors(round, seed, points), points);
}

/* Each point's hash includes its role in `rule`: origin, destination, and so on. */
static void visit_move_rule(refinement_round *round, const mrs_move_rule *rule, uint64_t board)
{
    const uint64_t roles[] = {rule->from == board ? 0 : rule->from,
                              rule->to == board ? 0 : rule->to,
                              rule->holding,
                              rule->empty,
                              rule->opponent,
                              rule->remove};
    uint64_t hash = (uint64_t)rule->sides << 32 | (uint64_t)rule->first_plies << 2 |
                    rule->placing * 2U | rule->moving;
    for (size_t role = 0; role < MRS_COUNT_OF(roles); role++)
        hash = hash_colors(round, hash, roles[role]);
    for (size_t role = 0; role < MRS_COUNT_OF(roles); role++)
        if (roles[role])
            add_neighbor_hash(round, mrs_mix_bits(hash + role), roles[role]);
}

/* Each point's hash includes its height in `column`. */
static void visit_gravity_column(refinement_round *round, const mrs_gravity_column *column)
{
    uint64_t hash = GRAVITY_SEED;
    for (unsigned height = 0; height < column->length; height++)
        hash = hash_colors(round, hash, mrs_bit(column->points[height]));
    for (unsigned height = 0; height < column->length; height++)
        round->neighbor_hashes[column->points[height]] += mrs_mix_bits(hash + height);
}

static uint64_t run_refinement_round(mrs_coloring *coloring, const morris_rules *rules)
{
    refinement_round round = {.colors = coloring->colors, .work = MRS_SYMMETRY_BASE_WORK};
    for (unsigned point = 0; point < rules->point_count; point++)
        round.neighbor_hashes[point] = hash_colors(&round, EDGE_SEED, rules->neighbors[point]);
    for (unsigned i = 0; i < rules->line_count; i++)
        visit_line(&round, rules->lines[i].sides, rules->lines[i].points);
    for (unsigned i = 0; i < rules->losing_line_count; i++)
        visit_line(&round, LOSING_LINE_SEED, rules->losing_lines[i].points);
    for (unsigned i = 0; i < rules->ban_count; i++)
        visit_move_rule(&round, &rules->bans[i], rules->board);
    for (unsigned i = 0; i < rules->capture_count; i++)
        visit_move_rule(&round, &rules->captures[i], rules->board);
    for (unsigned i = 0; i < rules->gravity_column_count; i++)
        visit_gravity_column(&round, &rules->gravity_columns[i]);

    coloring->sum = 0;
    for (unsigned point = 0; point < rules->point_count; point++) {
        coloring->colors[point] =
            mrs_mix_bits(3 * coloring->colors[point] + round.neighbor_hashes[point]);
        coloring->sum += coloring->colors[point];
    }
    return round.work;
}

static unsigned count_colors(const mrs_coloring *coloring, const morris_rules *rules)
{
    /* The index holds one point of each color. It is on the stack because this cannot fail. */
    uint32_t slots[2 * MRS_MAX_POINTS] = {};
    const mrs_hash_index index = {slots, MRS_COUNT_OF(slots),
                                  64 - mrs_find_lsb(MRS_COUNT_OF(slots))};
    unsigned color_count = 0;
    for (unsigned point = 0; point < rules->point_count; point++) {
        uint32_t *slot = mrs_get_first_slot(&index, coloring->colors[point]);
        while (*slot && coloring->colors[*slot - 1] != coloring->colors[point])
            slot = mrs_get_next_slot(&index, slot);
        color_count += !*slot;
        *slot = point + 1;
    }
    return color_count;
}

uint64_t mrs_refine_coloring(mrs_coloring *coloring, const morris_rules *rules)
{
    uint64_t work = 0;
    unsigned previous_count = 0, color_count = count_colors(coloring, rules);
    while (color_count > previous_count) {
        work += run_refinement_round(coloring, rules);
        previous_count = color_count;
        color_count = count_colors(coloring, rules);
    }
    return work;
}

uint64_t mrs_individualize_point(mrs_coloring *coloring, const morris_rules *rules, unsigned point)
{
    coloring->colors[point] = mrs_mix_bits(~coloring->colors[point]);
    return mrs_refine_coloring(coloring, rules);
}

uint64_t mrs_get_color_cell(const mrs_coloring *coloring, const morris_rules *rules, uint64_t color)
{
    uint64_t cell = 0;
    for (unsigned point = 0; point < rules->point_count; point++)
        cell |= (uint64_t)(coloring->colors[point] == color) << point;
    return cell;
}
