/* predicates.h: the questions that the rest of the library asks about a rule set.
 *
 * Code outside lib/rules calls these instead of comparing option values, so that a new value has to
 * be classified only here. They read the definition alone, unless a comment says otherwise. */
#ifndef MRS_PREDICATES_H
#define MRS_PREDICATES_H

#include "rules/rules.h"

/* Lines and removals. */

MRS_INLINE bool mrs_do_lines_win(const morris_rules *rules)
{
    return rules->options.on_line == MRS_ON_LINE_WIN;
}

MRS_INLINE bool mrs_do_lines_remove(const morris_rules *rules)
{
    return rules->options.on_line == MRS_ON_LINE_REMOVE;
}

/* Whether a line that a placing completes has an immediate effect: it wins, or earns a removal from
 * the board or the hand. */
MRS_INLINE bool mrs_do_placed_lines_count(const morris_rules *rules)
{
    return rules->options.placed_lines != MRS_PLACED_LINES_IGNORE &&
           rules->options.placed_lines != MRS_PLACED_LINES_TALLY;
}

/* Whether a placing's removals come out of the opponent's hand while it has men. */
MRS_INLINE bool mrs_do_placed_lines_remove_from_hand(const morris_rules *rules)
{
    return rules->options.placed_lines == MRS_PLACED_LINES_HAND;
}

/* Whether a man that is removed while a hand holds men leaves its point marked. */
MRS_INLINE bool mrs_has_marks(const morris_rules *rules)
{
    return rules->options.placed_lines == MRS_PLACED_LINES_MARK;
}

/* Whether the sides' lines are counted at the end of placing, to give each a turn of removals. */
MRS_INLINE bool mrs_has_tally(const morris_rules *rules)
{
    return rules->options.placed_lines == MRS_PLACED_LINES_TALLY;
}

MRS_INLINE bool mrs_has_removals_per_line(const morris_rules *rules)
{
    return rules->options.removals == MRS_REMOVALS_PER_LINE;
}

MRS_INLINE bool mrs_has_losing_lines(const morris_rules *rules)
{
    return rules->losing_line_count > 0;
}

MRS_INLINE bool mrs_are_overlines_ignored(const morris_rules *rules)
{
    return rules->options.overlines == MRS_OVERLINES_IGNORE;
}

/* Whether `other_line` has as many points as `line` and shares all but one with it. */
MRS_INLINE bool mrs_are_lines_overlapping(uint64_t line, uint64_t other_line)
{
    return mrs_popcount(line & ~other_line) == 1 && mrs_popcount(other_line & ~line) == 1;
}

/* Whether `overlines: ignore` discounts `line`, which is among the `men` of `side`. It searches all
 * the lines, so the move generator uses tables instead. Requires compiled rules. */
static inline bool mrs_is_ignored_overline(const morris_rules *rules, unsigned side, uint64_t line,
                                           uint64_t men)
{
    const mrs_lines *lines = &rules->lines_of[side];
    for (unsigned i = 0; mrs_are_overlines_ignored(rules) && i < lines->count; i++)
        if (!(lines->points[i] & ~men) && mrs_are_lines_overlapping(line, lines->points[i]))
            return true;
    return false;
}

MRS_INLINE bool mrs_can_reuse_lines(const morris_rules *rules)
{
    return rules->options.reuse_lines;
}

MRS_INLINE bool mrs_has_captures(const morris_rules *rules)
{
    return rules->capture_count > 0;
}

/* Whether a side can lose men, which is when `lose_below` applies. */
MRS_INLINE bool mrs_can_remove_men(const morris_rules *rules)
{
    return mrs_do_lines_remove(rules) || mrs_has_captures(rules);
}

/* Whether a man in a complete line is safe from removal while its side has a man outside its lines.
 */
MRS_INLINE bool mrs_do_lines_protect(const morris_rules *rules)
{
    return rules->options.protect != MRS_PROTECT_NEVER;
}

/* Whether such a man is safe even if all its side's men are in lines, so that a removal can lapse.
 */
MRS_INLINE bool mrs_do_lines_always_protect(const morris_rules *rules)
{
    return rules->options.protect == MRS_PROTECT_ALWAYS;
}

/* An upper bound on the men that the lines of one placing (`is_placing`), or of one slide or
 * flight, remove from the board. Requires compiled rules. */
MRS_INLINE unsigned mrs_get_max_line_removals(const morris_rules *rules, bool is_placing)
{
    if (!mrs_do_lines_remove(rules) || !rules->line_count ||
        (is_placing && !mrs_do_placed_lines_count(rules)))
        return 0;
    return mrs_has_removals_per_line(rules) ? rules->max_line_removals : 1;
}

/* Whether a side with `men_count` men, board plus hand, has lost. Requires compiled rules. */
MRS_INLINE bool mrs_has_too_few_men(const morris_rules *rules, unsigned men_count)
{
    return men_count < rules->lose_below;
}

/* Moves. */

/* Whether a side with `hand_count` men in hand may slide or fly. */
MRS_INLINE bool mrs_can_move_with_hand(const morris_rules *rules, unsigned hand_count)
{
    return !hand_count || rules->options.move_early;
}

/* Whether a side with `men_count` men, board plus hand, moves to any empty point. */
MRS_INLINE bool mrs_can_fly_with_men(const morris_rules *rules, unsigned men_count)
{
    return men_count <= rules->options.fly_at;
}

static inline bool mrs_has_edges(const morris_rules *rules)
{
    uint64_t endpoints = 0;
    for (unsigned point = 0; point < rules->point_count; point++)
        endpoints |= rules->neighbors[point];
    return endpoints;
}

/* Whether any position has a slide or a flight. */
static inline bool mrs_can_men_move(const morris_rules *rules)
{
    return mrs_can_fly_with_men(rules, 1) || mrs_has_edges(rules);
}

MRS_INLINE bool mrs_has_no_return(const morris_rules *rules)
{
    return rules->options.no_return;
}

static inline bool mrs_has_placing_bans(const morris_rules *rules)
{
    for (unsigned i = 0; i < rules->ban_count; i++)
        if (rules->bans[i].placing)
            return true;
    return false;
}

MRS_INLINE bool mrs_has_gravity(const morris_rules *rules)
{
    return rules->gravity_column_count > 0;
}

/* The points that have one of `empty_points` below them in a gravity column. A man can neither be
 * placed nor stand there. Requires compiled rules with gravity. */
MRS_INLINE uint64_t mrs_get_unsupported_points(const morris_rules *rules, uint64_t empty_points)
{
    return mrs_lookup_word(&rules->points_above, 0, empty_points);
}

/* Those of `empty_points` on which gravity allows a placing. Requires compiled rules. */
MRS_INLINE uint64_t mrs_get_playable_points(const morris_rules *rules, uint64_t empty_points)
{
    if (MRS_COMPACT || !mrs_has_gravity(rules))
        return empty_points;
    return empty_points & ~mrs_get_unsupported_points(rules, empty_points);
}

/* Whether `rule` has an `empty`, `opponent` or `side` condition. */
MRS_INLINE bool mrs_has_extended_conditions(const mrs_move_rule *rule)
{
    return rule->empty || rule->opponent || rule->sides != MRS_BOTH_SIDES;
}

/* Whether the sides play by different rules, so that a position and its color-swapped image can
 * have different values. `hand` and `start` do not count. */
static inline bool mrs_has_side_specific_rules(const morris_rules *rules)
{
    unsigned common_sides = MRS_BOTH_SIDES;
    for (unsigned i = 0; i < rules->line_count; i++)
        common_sides &= rules->lines[i].sides;
    for (unsigned i = 0; i < rules->ban_count; i++)
        common_sides &= rules->bans[i].sides;
    for (unsigned i = 0; i < rules->capture_count; i++)
        common_sides &= rules->captures[i].sides;
    return common_sides != MRS_BOTH_SIDES;
}

/* Blocked sides, full boards and the end of placing. */

MRS_INLINE bool mrs_does_blocked_side_lose(const morris_rules *rules)
{
    return rules->options.blocked == MRS_BLOCKED_LOSE;
}

/* Whether a side that passed because it was blocked must be released by the next move. */
MRS_INLINE bool mrs_has_release(const morris_rules *rules)
{
    return rules->options.blocked == MRS_BLOCKED_RELEASE;
}

MRS_INLINE bool mrs_does_blocked_side_pass(const morris_rules *rules)
{
    return rules->options.blocked == MRS_BLOCKED_PASS || mrs_has_release(rules);
}

MRS_INLINE bool mrs_is_full_board_draw(const morris_rules *rules)
{
    return rules->options.full_board == MRS_FULL_BOARD_DRAW;
}

/* Whether a full board is treated as any other position without a move. */
MRS_INLINE bool mrs_is_full_board_blocked(const morris_rules *rules)
{
    return rules->options.full_board == MRS_FULL_BOARD_BLOCKED;
}

/* Whether a full board gives the side to move a turn that removes a man. */
MRS_INLINE bool mrs_does_full_board_remove(const morris_rules *rules)
{
    return rules->options.full_board == MRS_FULL_BOARD_REMOVE_ONE ||
           rules->options.full_board == MRS_FULL_BOARD_REMOVE_EACH;
}

/* Whether the other side then removes a man too. */
MRS_INLINE bool mrs_does_full_board_remove_each(const morris_rules *rules)
{
    return rules->options.full_board == MRS_FULL_BOARD_REMOVE_EACH;
}

/* Whether a turn can consist of removals alone. */
MRS_INLINE bool mrs_has_removal_turns(const morris_rules *rules)
{
    return mrs_has_tally(rules) || mrs_does_full_board_remove(rules);
}

/* Whether the end of placing can force a pass, to give the other side two turns in a row. */
MRS_INLINE bool mrs_has_first_mover_pass(const morris_rules *rules)
{
    return rules->options.first_mover != MRS_FIRST_MOVER_NEXT;
}

/* Whether the side that first completes a line while placing lasts moves first after it. */
MRS_INLINE bool mrs_does_first_line_move_first(const morris_rules *rules)
{
    return rules->options.first_mover == MRS_FIRST_MOVER_FIRST_LINE;
}

/* Whether anything happens at the end of the turn that empties the last hand. */
MRS_INLINE bool mrs_has_end_of_placing_rules(const morris_rules *rules)
{
    return mrs_has_marks(rules) || mrs_has_tally(rules) || mrs_has_first_mover_pass(rules);
}

/* Whether a position can have side flags or extension bitboards; see position/position.h. */
MRS_INLINE bool mrs_has_extension_state(const morris_rules *rules)
{
    return mrs_has_end_of_placing_rules(rules) || mrs_has_removal_turns(rules) ||
           mrs_has_release(rules) || mrs_has_captures(rules) || !mrs_can_reuse_lines(rules);
}

/* Whether a pass is legal in any position. A removal turn with no eligible man is a pass. */
MRS_INLINE bool mrs_has_passes(const morris_rules *rules)
{
    return mrs_does_blocked_side_pass(rules) || mrs_has_first_mover_pass(rules) ||
           mrs_has_removal_turns(rules);
}

#endif
