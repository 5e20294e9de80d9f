/* play.h: applies a legal step or turn to a position. Nothing here checks legality.
 *
 * The common cases are inline. Under rules with extensions, a move that has effects goes to
 * move_effects.c, and the start of a turn that is not an ordinary move goes to turn_start.c. */
#ifndef MRS_PLAY_H
#define MRS_PLAY_H

#include "base/numeric.h"
#include "position/lines.h"

/* Completes the change of sides in `position` under rules with extensions: applies the end of
 * placing, and turns scheduled removals and a full board into pending removals or a forced pass.
 * It also derives that state for a set-up position. */
void mrs_start_turn(const morris_rules *rules, mrs_position *position);

/* Applies the lines, captures and other effects of the placing or move `step` under rules with
 * extensions. `position` is the result of mrs_apply_move(), and its turn is not ended here. */
void mrs_apply_move_effects(const morris_rules *rules, mrs_position *position, mrs_step step);

MRS_INLINE bool mrs_is_any_hand_nonempty(const mrs_position *position)
{
    return position->packed_side_state & (MRS_FIELD_MASK(own_hand) | MRS_FIELD_MASK(opponent_hand));
}

/* Whether either side has a flag that affects the current or the next turn. */
MRS_INLINE bool mrs_has_transient_flags(const mrs_position *position)
{
    constexpr uint64_t mask = (uint8_t)~MRS_MADE_FIRST_LINE *
                              (MRS_FIELD_UNIT(own_flags) | MRS_FIELD_UNIT(opponent_flags));
    return MRS_EXTENSION_STATE && (position->packed_side_state & mask);
}

/* False only if mrs_start_turn() would do nothing. */
MRS_INLINE bool mrs_needs_turn_start(const morris_rules *rules, const mrs_position *position)
{
    return MRS_EXTENSION_STATE && mrs_has_extensions(rules) &&
           (mrs_has_transient_flags(position) || !mrs_get_empty_points(rules, position));
}

/* Makes the opponent the side to move. */
MRS_INLINE void mrs_swap_sides(mrs_position *position)
{
    uint64_t own = position->own;
    position->own = position->opponent;
    position->opponent = own;
    position->packed_side_state =
        position->packed_side_state << 32 | position->packed_side_state >> 32;
    position->packed_state ^= MRS_FIELD_UNIT(side);
    if (!MRS_COMPACT && MRS_UNLIKELY(position->packed_state & MRS_FIELD_MASK(ban_plies_remaining)))
        position->packed_state -= MRS_FIELD_UNIT(ban_plies_remaining);
    if (MRS_EXTENSION_STATE) {
        uint64_t own_used_points = position->own_used_points;
        position->own_used_points = position->opponent_used_points;
        position->opponent_used_points = own_used_points;
    }
}

MRS_INLINE void mrs_end_turn(const morris_rules *rules, mrs_position *position)
{
    mrs_swap_sides(position);
    if (MRS_UNLIKELY(mrs_needs_turn_start(rules, position))) {
        mrs_position argument = mrs_copy_position(position);
        mrs_start_turn(rules, &argument);
        mrs_assign_position(position, &argument);
    }
}

/* Clears the mover's reverse move, and updates the quiet counter for a first step of `kind`. A
 * removal later resets the counter. */
MRS_INLINE void mrs_begin_turn(const morris_rules *rules, mrs_position *position, unsigned kind)
{
    if (!MRS_COMPACT)
        position->packed_side_state &= ~MRS_FIELD_MASK(own_reverse_move);
    if (MRS_LIKELY(!rules->options.quiet_limit))
        return;
    unsigned max_men = rules->options.quiet_limit_at;
    if (kind != MRS_PLACE && (!max_men || mrs_count_own_men(position) <= max_men ||
                              mrs_count_opponent_men(position) <= max_men))
        position->packed_state += MRS_FIELD_UNIT(quiet_turns);
    else
        position->packed_state &= ~MRS_FIELD_MASK(quiet_turns);
}

/* Places or moves the man of `step`, with no further effect. Returns the mover's other men. */
MRS_INLINE uint64_t mrs_apply_move(const morris_rules *rules, mrs_position *position, mrs_step step)
{
    assert(mrs_test_bit(mrs_get_empty_points(rules, position), mrs_get_step_point(step)));
    uint64_t is_move = step / MRS_MOVE; /* 0 for a placing. */
    uint64_t other_men = position->own ^ (is_move << mrs_get_step_origin(step));
    mrs_begin_turn(rules, position, mrs_get_step_kind(step));
    position->own = other_men | mrs_bit(mrs_get_step_point(step));
    position->packed_side_state -= (1 - is_move) * MRS_FIELD_UNIT(own_hand);
    return other_men;
}

/* False only if `step` does nothing but put its man on its destination. `position` and `other_men`
 * are the results of mrs_apply_move(). */
MRS_INLINE bool mrs_may_have_effects(const morris_rules *rules, const mrs_position *position,
                                     uint64_t other_men, mrs_step step)
{
    unsigned to = mrs_get_step_point(step);
    if (mrs_count_completed_lines(&rules->lines_of[mrs_get_side_to_move(position)], other_men, to))
        return true;
    if (!mrs_has_extensions(rules))
        return false;
    if (mrs_completes_losing_line(rules, other_men, to))
        return true;
    if (!MRS_EXTENSION_STATE)
        return false;
    const mrs_capture_table *captures = &rules->capture_table;
    return (mrs_is_placing(step) && !mrs_is_any_hand_nonempty(position)) ||
           (mrs_has_captures(rules) &&
            mrs_count_subsets(captures->required_men + (size_t)to * captures->row_length,
                              captures->row_length, position->opponent));
}

/* For `no_return`: remembers the reverse of `step`, which completed a line, if it also left one. */
MRS_INLINE void mrs_remember_reverse_move(const morris_rules *rules, mrs_position *position,
                                          uint64_t other_men, mrs_step step)
{
    if (!mrs_has_restrictions(rules) || !mrs_has_no_return(rules) || !mrs_is_move(step))
        return;
    unsigned from = mrs_get_step_origin(step);
    if (mrs_count_completed_lines(&rules->lines_of[mrs_get_side_to_move(position)], other_men,
                                  from))
        position->packed_side_state |=
            mrs_make_move(mrs_get_step_point(step), from) * MRS_FIELD_UNIT(own_reverse_move);
}

/* The removals that `step` earns with `line_count` lines under `on_line: remove`. */
MRS_INLINE unsigned mrs_count_earned_removals(const morris_rules *rules, mrs_step step,
                                              unsigned line_count)
{
    if (mrs_is_placing(step) && !mrs_do_placed_lines_count(rules))
        return 0;
    return mrs_has_removals_per_line(rules) ? line_count : line_count > 0;
}

/* Makes `count` removals pending in a position that has none. They reset the quiet counter. */
MRS_INLINE void mrs_set_pending_removals(mrs_position *position, unsigned count)
{
    if (count)
        position->packed_state = (position->packed_state & ~MRS_FIELD_MASK(quiet_turns)) |
                                 count * MRS_FIELD_UNIT(pending_removals);
}

/* The same for `count` removals of the mover's choice, of which those with no eligible man lapse.
 */
MRS_INLINE void mrs_grant_removals(const morris_rules *rules, mrs_position *position,
                                   unsigned count)
{
    if (count)
        mrs_set_pending_removals(
            position, mrs_min(count, mrs_count_removable_men(rules, !mrs_get_side_to_move(position),
                                                             position->opponent)));
}

/* Plays a placing or a move. The turn ends unless it leaves removals pending. */
MRS_INLINE void mrs_play_move(const morris_rules *rules, mrs_position *position, mrs_step step)
{
    assert(!mrs_get_pending_removals(position));
    const mrs_lines *lines = &rules->lines_of[mrs_get_side_to_move(position)];
    uint64_t other_men = mrs_apply_move(rules, position, step);
    if (MRS_UNLIKELY(mrs_may_have_effects(rules, position, other_men, step))) {
        if (mrs_has_extensions(rules)) {
            mrs_position argument = mrs_copy_position(position);
            mrs_apply_move_effects(rules, &argument, step);
            mrs_assign_position(position, &argument);
        } else if (mrs_do_lines_win(rules)) {
            position->packed_state |= MRS_WINNING_LINE * MRS_FIELD_UNIT(opponent_line);
        } else {
            unsigned line_count =
                mrs_has_removals_per_line(rules)
                    ? mrs_count_completed_lines(lines, other_men, mrs_get_step_point(step))
                    : 1;
            mrs_remember_reverse_move(rules, position, other_men, step);
            mrs_grant_removals(rules, position, mrs_count_earned_removals(rules, step, line_count));
        }
        if (mrs_get_pending_removals(position))
            return;
    }
    mrs_end_turn(rules, position);
}

/* Plays a pending removal of the man on `point`. The turn ends with the last one. */
MRS_INLINE void mrs_play_removal(const morris_rules *rules, mrs_position *position, unsigned point)
{
    assert(mrs_get_pending_removals(position));
    uint64_t man = mrs_bit(point);
    if (MRS_EXTENSION_STATE && mrs_has_extensions(rules)) {
        /* The first removal of a scheduled turn begins that turn. */
        if (!mrs_is_mid_turn(position))
            position->packed_side_state &=
                ~(MRS_FIELD_MASK(own_reverse_move) |
                  (MRS_SCHEDULED_REMOVALS | MRS_REMOVES_OWN_MAN) * MRS_FIELD_UNIT(own_flags));
        position->own &= ~man;
        position->captured &= ~man;
        if (mrs_has_marks(rules) && mrs_is_any_hand_nonempty(position))
            position->marks |= man;
    }
    position->opponent &= ~man;
    position->packed_state =
        (position->packed_state & ~MRS_FIELD_MASK(quiet_turns)) - MRS_FIELD_UNIT(pending_removals);
    if (!mrs_get_pending_removals(position))
        mrs_end_turn(rules, position);
}

/* Plays a forced pass or the pass of a blocked side. Only the second can demand a release. */
MRS_INLINE void mrs_play_pass(const morris_rules *rules, mrs_position *position)
{
    if (MRS_EXTENSION_STATE && mrs_has_release(rules) &&
        !(mrs_get_own_flags(position) & MRS_MUST_PASS))
        position->packed_side_state |= MRS_MUST_RELEASE * MRS_FIELD_UNIT(opponent_flags);
    mrs_begin_turn(rules, position, MRS_PASS);
    mrs_end_turn(rules, position);
}

MRS_INLINE void mrs_play_step(const morris_rules *rules, mrs_position *position, mrs_step step)
{
    if (MRS_LIKELY(step < MRS_PASS))
        mrs_play_move(rules, position, step);
    else if (step == MRS_PASS)
        mrs_play_pass(rules, position);
    else
        mrs_play_removal(rules, position, mrs_get_step_point(step));
}

/* Plays all steps of `turn`, which may also be the start or the rest of a turn. */
MRS_INLINE void mrs_play_turn(const morris_rules *rules, mrs_position *position, morris_turn turn)
{
    mrs_play_step(rules, position, mrs_get_turn_step(turn, 0));
    for (unsigned i = 1; i < mrs_get_turn_length(turn); i++)
        mrs_play_removal(rules, position, mrs_get_step_point(mrs_get_turn_step(turn, i)));
}

#endif
