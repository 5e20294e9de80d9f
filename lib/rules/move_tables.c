/* move_tables.c: the move generator's tables of slides, lines and gravity. */
#include "base/numeric.h"
#include "rules/compile.h"
#include "rules/predicates.h"

#include <stdlib.h>
#include <string.h>

static bool build_slides(morris_rules *rules)
{
    mrs_slides *slides = &rules->slides;
    for (unsigned point = 0; point < rules->point_count; point++)
        slides->count += mrs_popcount(rules->neighbors[point]);
    /* Listing a word of slides can read any of its 64 entries, and the entry after them. */
    slides->endpoints = calloc(slides->count / 64 * 64 + 65, sizeof *slides->endpoints);
    if (!slides->endpoints ||
        !mrs_init_lookup(&slides->outgoing, rules->point_count, slides->count) ||
        !mrs_init_lookup(&slides->incoming, rules->point_count, slides->count))
        return false;

    unsigned slide = 0;
    for (unsigned from = 0; from < rules->point_count; from++)
        for (uint64_t targets = rules->neighbors[from]; targets; slide++) {
            unsigned to = mrs_pop_lsb(&targets);
            slides->endpoints[slide] = (uint16_t)(from << 6 | to);
            mrs_add_lookup_member(&slides->outgoing, from, slide);
            mrs_add_lookup_member(&slides->incoming, to, slide);
        }
    mrs_finish_lookup(&slides->outgoing);
    mrs_finish_lookup(&slides->incoming);
    return true;
}

/* Fills `table` with those of the `line_count` `lines` that count for `side`. */
static bool build_line_table(mrs_lines *table, unsigned point_count, const mrs_line *lines,
                             unsigned line_count, unsigned side)
{
    table->points = calloc(line_count + 4, sizeof *table->points);
    if (!table->points)
        return false;
    unsigned degrees[MRS_MAX_POINTS] = {};
    for (unsigned i = 0; i < line_count; i++) {
        if (!mrs_test_bit(lines[i].sides, side))
            continue;
        table->points[table->count++] = lines[i].points;
        for (uint64_t points = lines[i].points; points;) {
            unsigned degree = ++degrees[mrs_pop_lsb(&points)];
            table->lines_per_point = mrs_max(table->lines_per_point, degree);
        }
    }

    table->lines_per_point = mrs_get_padded_row_length(table->lines_per_point);
    size_t size = sizeof *table->other_points * MRS_MAX_POINTS * table->lines_per_point;
    table->other_points = malloc(size);
    if (!table->other_points || !mrs_init_lookup(&table->lines_by_point, point_count, table->count))
        return false;
    memset(table->other_points, 0xff, size);
    for (unsigned i = 0; i < table->count; i++)
        for (uint64_t points = table->points[i]; points;) {
            unsigned point = mrs_pop_lsb(&points);
            table->other_points[point * table->lines_per_point + --degrees[point]] =
                table->points[i] & ~mrs_bit(point);
            mrs_add_lookup_member(&table->lines_by_point, point, i);
        }
    mrs_finish_lookup(&table->lines_by_point);
    return true;
}

static void destroy_line_table(mrs_lines *table)
{
    free(table->points);
    free(table->other_points);
    mrs_destroy_lookup(&table->lines_by_point);
}

static void find_gravity_offset(morris_rules *rules)
{
    uint64_t offsets = 0, stacked_points = 0;
    for (unsigned i = 0; i < rules->gravity_column_count; i++) {
        const mrs_gravity_column *column = &rules->gravity_columns[i];
        for (unsigned upper = 1; upper < column->length; upper++) {
            offsets |= mrs_bit((unsigned)(column->points[upper - 1] - column->points[upper]) % 64);
            stacked_points |= mrs_bit(column->points[upper]);
        }
    }
    rules->has_irregular_gravity = mrs_popcount(offsets) > 1;
    if (mrs_popcount(offsets) == 1) {
        rules->gravity_offset = mrs_find_lsb(offsets);
        rules->stacked_points = stacked_points;
    }
}

static bool build_gravity_table(morris_rules *rules)
{
    if (!mrs_init_lookup(&rules->points_above, rules->point_count, rules->point_count))
        return false;
    for (unsigned i = 0; i < rules->gravity_column_count; i++) {
        const mrs_gravity_column *column = &rules->gravity_columns[i];
        for (unsigned upper = 1; upper < column->length; upper++)
            for (unsigned lower = 0; lower < upper; lower++)
                mrs_add_lookup_member(&rules->points_above, column->points[lower],
                                      column->points[upper]);
    }
    mrs_finish_lookup(&rules->points_above);
    find_gravity_offset(rules);
    return true;
}

bool mrs_build_move_tables(morris_rules *rules)
{
    for (unsigned side = 0; side < 2; side++)
        if (!build_line_table(&rules->lines_of[side], rules->point_count, rules->lines,
                              rules->line_count, side))
            return false;
    if (mrs_has_losing_lines(rules) &&
        !build_line_table(&rules->losing_line_table, rules->point_count, rules->losing_lines,
                          rules->losing_line_count, MORRIS_WHITE))
        return false;
    return build_slides(rules) && (!mrs_has_gravity(rules) || build_gravity_table(rules));
}

void mrs_destroy_move_tables(morris_rules *rules)
{
    free(rules->slides.endpoints);
    mrs_destroy_lookup(&rules->slides.outgoing);
    mrs_destroy_lookup(&rules->slides.incoming);
    for (unsigned side = 0; side < 2; side++)
        destroy_line_table(&rules->lines_of[side]);
    destroy_line_table(&rules->losing_line_table);
    mrs_destroy_lookup(&rules->points_above);
}
