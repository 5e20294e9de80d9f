/* move_effects.c: what a placing or a move does under rules with extensions, beyond moving its man:
 * winning and losing lines, remembered lines, captures, and removals from the board or the hand. */
#include "base/numeric.h"
#include "position/bans.h"
#include "position/play.h"

/* Whether `capture` applies to `step`. `position` is the result of mrs_apply_move(). */
static bool does_capture_apply(const morris_rules *rules, const mrs_capture *capture,
                               const mrs_position *position, mrs_step step)
{
    if (!mrs_test_bit(capture->to, mrs_get_step_point(step)))
        return false;
    bool matches_origin =
        mrs_is_move(step)
            ? capture->moving && mrs_test_bit(capture->from, mrs_get_step_origin(step))
            : capture->placing;
    unsigned ply = rules->max_first_plies - mrs_get_ban_plies_remaining(position);
    return matches_origin && (!capture->first_plies || ply < capture->first_plies) &&
           !(capture->holding & ~position->own) && !(capture->remove & ~position->opponent) &&
           mrs_matches_extended_conditions(capture, position, position->own);
}

static uint64_t find_captured_men(const morris_rules *rules, const mrs_position *position,
                                  mrs_step step)
{
    uint64_t men = 0;
    for (unsigned i = 0; i < rules->capture_count; i++)
        if (does_capture_apply(rules, &rules->captures[i], position, step))
            men |= rules->captures[i].remove;
    return men ? men & mrs_find_removable_men(rules, !position->side, position->opponent) : 0;
}

/* Updates the state that depends on completed lines, whether or not they earn a removal. */
static void remember_lines(const morris_rules *rules, mrs_position *position, uint64_t line_points,
                           mrs_step step)
{
    mrs_remember_reverse_move(rules, position, position->own ^ mrs_bit(mrs_get_step_point(step)),
                              step);
    if (!mrs_can_reuse_lines(rules))
        position->own_used_points |= line_points;
    bool was_any_hand_nonempty = mrs_is_placing(step) || mrs_is_any_hand_nonempty(position);
    if (mrs_does_first_line_move_first(rules) && was_any_hand_nonempty &&
        !(position->opponent_flags & MRS_MADE_FIRST_LINE))
        position->own_flags |= MRS_MADE_FIRST_LINE;
}

/* Applies the captures of `step`, or else the removals that its `line_count` lines earn. */
static void apply_removals(const morris_rules *rules, mrs_position *position, mrs_step step,
                           unsigned line_count)
{
    position->captured = find_captured_men(rules, position, step);
    if (position->captured) {
        mrs_set_pending_removals(position, mrs_popcount(position->captured));
        return;
    }
    unsigned count = mrs_count_earned_removals(rules, step, line_count);
    if (mrs_is_placing(step) && mrs_do_placed_lines_remove_from_hand(rules)) {
        unsigned paid_count = mrs_min(count, mrs_get_opponent_hand(position));
        position->packed_side_state -= paid_count * MRS_FIELD_UNIT(opponent_hand);
        count -= paid_count;
    }
    mrs_grant_removals(rules, position, count);
}

void mrs_apply_move_effects(const morris_rules *rules, mrs_position *position, mrs_step step)
{
    unsigned to = mrs_get_step_point(step);
    uint64_t other_men = position->own ^ mrs_bit(to);
    mrs_completed_lines lines =
        mrs_find_completed_lines(rules, position->side, other_men, to, position->own_used_points);
    if (lines.count && mrs_do_lines_win(rules)) {
        position->opponent_line = MRS_WINNING_LINE;
    } else if (mrs_completes_losing_line(rules, other_men, to)) {
        position->opponent_line = MRS_LOSING_LINE;
    } else {
        if (lines.count)
            remember_lines(rules, position, lines.points, step);
        if (!(position->own_flags & MRS_MUST_RELEASE))
            apply_removals(rules, position, step, lines.unused_count);
    }
    if (mrs_is_placing(step) && !mrs_is_any_hand_nonempty(position) &&
        mrs_has_end_of_placing_rules(rules))
        position->own_flags |= MRS_ENDS_PLACING;
}
