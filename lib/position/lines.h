/* lines.h: queries about the lines that a set of men completes, and the protection they give. */
#ifndef MRS_LINES_H
#define MRS_LINES_H

#include "position/position.h"

typedef uint64_t mrs_bitboard_vector __attribute__((vector_size(32), aligned(8), may_alias));

/* Whether a side with `men` on the board and `hand` men in hand flies when it moves. */
MRS_INLINE bool mrs_can_fly(const morris_rules *rules, uint64_t men, unsigned hand)
{
    return mrs_can_fly_with_men(rules, mrs_popcount(men) + hand);
}

/* How many of `sets` are subsets of `men`. `set_count` is an mrs_get_padded_row_length(). */
MRS_INLINE unsigned mrs_count_subsets(const uint64_t *sets, unsigned set_count, uint64_t men)
{
    unsigned count = (unsigned)!(sets[0] & ~men) + (unsigned)!(sets[1] & ~men);
    if (MRS_LIKELY(set_count <= 2))
        return count;
#if defined(__AVX2__)
    if (!MRS_COMPACT && set_count > 4) {
        for (size_t i = 2; i < set_count; i += 4) {
            mrs_bitboard_vector missing = *(const mrs_bitboard_vector *)(sets + i) & ~men;
            count += mrs_popcount((unsigned)_mm256_movemask_pd((__m256d)(missing == 0)));
        }
        return count;
    }
#endif
    for (unsigned i = 2; MRS_UNLIKELY(i < set_count); i++)
        count += !(sets[i] & ~men);
    return count;
}

/* The number of `lines` through `point` whose other points are all in `other_men`. This includes
 * overlines; mrs_find_completed_lines() applies `overlines: ignore`. */
MRS_INLINE unsigned mrs_count_completed_lines(const mrs_lines *lines, uint64_t other_men,
                                              unsigned point)
{
    return mrs_count_subsets(lines->other_points + (size_t)point * lines->lines_per_point,
                             lines->lines_per_point, other_men);
}

/* Whether a man that arrives on `point` completes one of the `losing_lines` with `other_men`. */
MRS_INLINE bool mrs_completes_losing_line(const morris_rules *rules, uint64_t other_men,
                                          unsigned point)
{
    return mrs_has_losing_lines(rules) &&
           mrs_count_completed_lines(&rules->losing_line_table, other_men, point);
}

typedef struct mrs_completed_lines {
    uint64_t points; /* Of all of the lines. */
    unsigned count;
    unsigned unused_count; /* The lines with a point outside `used_points`. */
} mrs_completed_lines;

/* The lines of `side` that a man arriving on `point` completes with `other_men`, without those that
 * `overlines: ignore` discounts. */
mrs_completed_lines mrs_find_completed_lines(const morris_rules *rules, unsigned side,
                                             uint64_t other_men, unsigned point,
                                             uint64_t used_points);

/* The points that are the only one that `men` lack of some line. They may be occupied. */
MRS_INLINE uint64_t mrs_find_closing_points(const mrs_lines *lines, uint64_t men)
{
    mrs_bitboard_vector points = {};
    for (size_t i = 0; i < lines->count; i += 4) {
        mrs_bitboard_vector missing = *(const mrs_bitboard_vector *)(lines->points + i) & ~men;
        points |= missing & (mrs_bitboard_vector)((missing & (missing - 1)) == 0);
    }
    return points[0] | points[1] | points[2] | points[3];
}

/* The members of `men` that stand in a complete line. */
MRS_INLINE uint64_t mrs_find_men_in_lines(const mrs_lines *lines, uint64_t men)
{
    uint64_t men_in_lines = 0;
    for (unsigned first = 0; first < lines->count; first += 64) {
        uint64_t complete = mrs_lookup_within(&lines->lines_by_point, lines->count, first, men);
        while (complete)
            men_in_lines |= lines->points[first + mrs_pop_lsb(&complete)];
    }
    return men_in_lines;
}

/* The members of `men`, all the men of `side` on the board, that `protect` does not make safe. */
MRS_INLINE uint64_t mrs_find_removable_men(const morris_rules *rules, unsigned side, uint64_t men)
{
    if (!mrs_do_lines_protect(rules))
        return men;
    uint64_t unprotected = men & ~mrs_find_men_in_lines(&rules->lines_of[side], men);
    return unprotected || mrs_do_lines_always_protect(rules) ? unprotected : men;
}

/* How many of `men`, all the men of `side` on the board, can be removed in succession. */
MRS_INLINE unsigned mrs_count_removable_men(const morris_rules *rules, unsigned side, uint64_t men)
{
    return mrs_popcount(
        mrs_do_lines_always_protect(rules) ? mrs_find_removable_men(rules, side, men) : men);
}

/* The side that loses men to the scheduled or pending removals of the side to move. */
MRS_INLINE unsigned mrs_get_removal_victim(const mrs_position *position)
{
    return mrs_get_side_to_move(position) ^ !(mrs_get_own_flags(position) & MRS_REMOVES_OWN_MAN);
}

/* The men of whom the next pending removal of `position` may take one. */
MRS_INLINE uint64_t mrs_find_removal_targets(const morris_rules *rules,
                                             const mrs_position *position)
{
    unsigned mover = mrs_get_side_to_move(position);
    if (MRS_UNLIKELY(mrs_get_captured_men(position)))
        return mrs_get_captured_men(position);
    if (MRS_UNLIKELY(mrs_get_own_flags(position) & MRS_REMOVES_OWN_MAN))
        return mrs_find_removable_men(rules, mover, position->own);
    return mrs_find_removable_men(rules, !mover, position->opponent);
}

/* The line among `men` of `side` that would have ended the game. A winning line takes priority. */
enum mrs_line_result mrs_find_line_result(const morris_rules *rules, unsigned side, uint64_t men);

/* Sets `opponent_line` in a position whose men were assigned directly instead of played. */
MRS_INLINE void mrs_update_line_flag(const morris_rules *rules, mrs_position *position)
{
    position->opponent_line = mrs_do_lines_win(rules)
                                  ? mrs_find_line_result(rules, !position->side, position->opponent)
                                  : MRS_NO_LINE;
}

#endif
