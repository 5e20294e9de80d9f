/* lines.c: the line queries that depend on `overlines` and `losing_lines`. */
#include "position/lines.h"

/* Whether `overlines: ignore` discounts `line`, which `men` hold: they also hold another of `lines`
 * that has the same length and shares all its points but one. */
static bool is_ignored_overline(const morris_rules *rules, const mrs_lines *lines, uint64_t line,
                                uint64_t men)
{
    if (!mrs_are_overlines_ignored(rules))
        return false;
    for (unsigned i = 0; i < lines->count; i++) {
        uint64_t other = lines->points[i];
        if (!(other & ~men) && mrs_popcount(other & ~line) == 1 && mrs_popcount(line & ~other) == 1)
            return true;
    }
    return false;
}

mrs_completed_lines mrs_find_completed_lines(const morris_rules *rules, unsigned side,
                                             uint64_t other_men, unsigned point,
                                             uint64_t used_points)
{
    assert(!mrs_test_bit(other_men, point));
    const mrs_lines *lines = &rules->lines_of[side];
    const uint64_t *other_points = lines->other_points + (size_t)point * lines->lines_per_point;
    mrs_completed_lines completed = {};
    for (unsigned i = 0; i < lines->lines_per_point; i++) {
        uint64_t line = other_points[i] | mrs_bit(point);
        if ((other_points[i] & ~other_men) ||
            is_ignored_overline(rules, lines, line, other_men | mrs_bit(point)))
            continue;
        completed.points |= line;
        completed.count++;
        completed.unused_count += (line & ~used_points) != 0;
    }
    return completed;
}

enum mrs_line_result mrs_find_line_result(const morris_rules *rules, unsigned side, uint64_t men)
{
    if (!mrs_do_lines_win(rules))
        return MRS_NO_LINE;
    for (uint64_t points = mrs_find_men_in_lines(&rules->lines_of[side], men); points;) {
        unsigned point = mrs_pop_lsb(&points);
        if (mrs_find_completed_lines(rules, side, men ^ mrs_bit(point), point, 0).count)
            return MRS_WINNING_LINE;
    }
    return mrs_find_men_in_lines(&rules->losing_line_table, men) ? MRS_LOSING_LINE : MRS_NO_LINE;
}
