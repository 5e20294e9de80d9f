/* turn_start.c: what happens between two turns under rules with extensions: the end of placing,
 * forced passes, and turns that consist of removals alone.
 *
 * Turns always alternate. Where the rules give one side two turns in a row, the other has
 * MRS_MUST_PASS between them. In this file "own" is the side whose turn is about to start. */
#include "base/numeric.h"
#include "position/play.h"

static unsigned count_complete_lines(const mrs_lines *lines, uint64_t men)
{
    unsigned count = 0;
    for (unsigned i = 0; i < lines->count; i++)
        count += !(lines->points[i] & ~men);
    return count;
}

/* The flags that `placed_lines: tally` gives a side with `line_count` lines. */
static uint8_t get_tally_flags(unsigned line_count, unsigned other_line_count)
{
    if (!line_count && !other_line_count)
        return MRS_REMOVES_OWN_MAN | 1;
    unsigned removal_count =
        mrs_max(mrs_min(line_count, other_line_count), 1U) + (line_count > other_line_count);
    return (uint8_t)mrs_min(removal_count, (unsigned)MRS_MAX_REMOVALS);
}

/* The opponent's turn has emptied the last hand. */
static void end_placing(const morris_rules *rules, mrs_position *position)
{
    position->marks = 0;
    bool must_pass =
        mrs_has_first_mover_pass(rules) && !(position->own_flags & MRS_MADE_FIRST_LINE);
    position->own_flags = position->opponent_flags = 0;
    if (mrs_has_tally(rules)) {
        unsigned own_count = count_complete_lines(&rules->lines_of[position->side], position->own);
        unsigned opponent_count =
            count_complete_lines(&rules->lines_of[!position->side], position->opponent);
        position->own_flags = get_tally_flags(own_count, opponent_count);
        position->opponent_flags = get_tally_flags(opponent_count, own_count);
    } else if (!mrs_get_empty_points(rules, position) && !mrs_does_full_board_remove(rules)) {
        must_pass = false; /* The full board ends the game, or blocks the side that is next. */
    }
    if (must_pass)
        position->own_flags |= MRS_MUST_PASS;
}

/* Schedules the removals of `full_board: remove_one` or `remove_each`. If neither side has an
 * eligible man it schedules none, and the position is then a draw for its full board. */
static void schedule_full_board_removals(const morris_rules *rules, mrs_position *position)
{
    if (!mrs_find_removable_men(rules, position->side, position->own) &&
        !mrs_find_removable_men(rules, !position->side, position->opponent))
        return;
    position->own_flags = (position->own_flags & MRS_MADE_FIRST_LINE) | 1;
    position->opponent_flags |= mrs_does_full_board_remove_each(rules);
}

/* Makes the scheduled removals of the side to move pending. If all of them lapse, it must pass. */
static void activate_scheduled_removals(const morris_rules *rules, mrs_position *position)
{
    unsigned victim = mrs_get_removal_victim(position);
    unsigned count = mrs_min((unsigned)position->own_flags & MRS_SCHEDULED_REMOVALS,
                             mrs_count_removable_men(rules, victim, mrs_get_men(position, victim)));
    position->pending_removals = (uint8_t)count;
    if (count)
        position->own_flags =
            (uint8_t)((position->own_flags & ~(unsigned)MRS_SCHEDULED_REMOVALS) | count);
    else
        position->own_flags = (position->own_flags & MRS_MADE_FIRST_LINE) | MRS_MUST_PASS;
}

void mrs_start_turn(const morris_rules *rules, mrs_position *position)
{
    assert(!position->pending_removals);
    if (position->opponent_flags & MRS_ENDS_PLACING)
        end_placing(rules, position);
    position->opponent_flags &= (uint8_t)~(MRS_MUST_PASS | MRS_MUST_RELEASE);
    if (position->opponent_line || mrs_has_too_few_men(rules, mrs_count_own_men(position)) ||
        mrs_has_too_few_men(rules, mrs_count_opponent_men(position))) {
        /* A finished game has no next turn. */
        position->own_flags &= MRS_MADE_FIRST_LINE;
        position->opponent_flags &= MRS_MADE_FIRST_LINE;
        return;
    }
    if (position->own_flags & MRS_MUST_PASS)
        return;
    if (!(position->own_flags & MRS_SCHEDULED_REMOVALS) && mrs_does_full_board_remove(rules) &&
        !mrs_get_empty_points(rules, position))
        schedule_full_board_removals(rules, position);
    if (position->own_flags & MRS_SCHEDULED_REMOVALS)
        activate_scheduled_removals(rules, position);
}
