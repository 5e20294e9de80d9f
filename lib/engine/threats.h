/* threats.h: the points and steps that win or remove a man at once. */
#ifndef MRS_THREATS_H
#define MRS_THREATS_H

#include "position/play.h"
#include "rules/predicates.h"

/* Sets of empty points. They ignore whether a man can reach the point. */
typedef struct mrs_threats {
    uint64_t own;      /* Where the side to move may complete a line or capture. */
    uint64_t opponent; /* Where its opponent would complete a line now. */
    uint64_t losing;   /* Where the side to move would lose, unless it wins by the same step. */
} mrs_threats;

/* The destinations of the captures whose `remove` points the opponent holds. */
MRS_INLINE uint64_t mrs_find_capture_points(const morris_rules *rules, const mrs_position *position)
{
    uint64_t points = 0;
    for (uint32_t i = 0; i < rules->capture_count; i++)
        points |= rules->captures[i].remove & ~position->opponent ? 0 : rules->captures[i].to;
    return points;
}

/* The playable points on which a placing would make one of the empty `targets` playable. */
MRS_INLINE uint64_t mrs_find_supporting_points(const morris_rules *rules, uint64_t empty,
                                               uint64_t targets)
{
    uint64_t points = 0;
    for (uint64_t playable = targets ? mrs_get_playable_points(rules, empty) : 0; playable;) {
        uint64_t point = mrs_bit(mrs_pop_lsb(&playable));
        points |= mrs_get_playable_points(rules, empty ^ point) & targets ? point : 0;
    }
    return points;
}

MRS_INLINE mrs_threats mrs_find_threats(const morris_rules *rules, const mrs_position *position)
{
    unsigned side = mrs_get_side_to_move(position);
    uint64_t empty = mrs_get_empty_points(rules, position);
    mrs_threats threats = {
        .own = mrs_find_closing_points(&rules->lines_of[side], position->own) & empty,
        .opponent = mrs_find_closing_points(&rules->lines_of[!side], position->opponent) & empty};
    if (!MRS_EXTENDED)
        return threats;
    threats.own |= mrs_find_capture_points(rules, position) & empty;
    if (mrs_has_losing_lines(rules))
        threats.losing = mrs_find_closing_points(&rules->losing_line_table, position->own) & empty;
    if (mrs_has_gravity(rules)) {
        uint64_t playable = mrs_get_playable_points(rules, empty);
        threats.losing |= mrs_find_supporting_points(rules, empty, threats.opponent & ~playable);
        threats.own &= playable;
        threats.opponent &= playable;
    }
    return threats;
}

MRS_INLINE mrs_position mrs_get_position_after_move(const morris_rules *rules,
                                                    const mrs_position *position, mrs_step step)
{
    mrs_position after = mrs_copy_position(position);
    mrs_play_move(rules, &after, step);
    return after;
}

/* Whether a legal placing or move onto a point of mrs_threats::own wins or removes a man. */
MRS_INLINE bool mrs_is_tactical_step(const morris_rules *rules, const mrs_position *position,
                                     mrs_step step)
{
    if (MRS_EXTENDED) {
        /* Several extensions change what a line earns, so the step is played to find out. */
        mrs_position after = mrs_get_position_after_move(rules, position, step);
        return mrs_is_mid_turn(&after) || after.opponent_line == MRS_WINNING_LINE ||
               mrs_get_own_hand(&after) < mrs_get_opponent_hand(position);
    }
    if (mrs_get_step_kind(step) == MRS_PLACE)
        return mrs_do_placed_lines_count(rules);
    return mrs_count_completed_lines(&rules->lines_of[position->side],
                                     position->own ^ mrs_bit(mrs_get_step_origin(step)),
                                     mrs_get_step_point(step));
}

/* Whether a tactical step wins by a line. Requires `on_line: win`. */
MRS_INLINE bool mrs_is_winning_step(const morris_rules *rules, const mrs_position *position,
                                    mrs_step step)
{
    return !MRS_EXTENDED || !mrs_has_captures(rules) ||
           mrs_get_position_after_move(rules, position, step).opponent_line == MRS_WINNING_LINE;
}

/* The points on which the opponent is certain to win by placing, unless the side to move places
 * there first. Returns 0 under rules that may allow another defense, or forbid either placing.
 * Requires `on_line: win`. */
MRS_INLINE uint64_t mrs_find_forced_blocks(const morris_rules *rules, const mrs_position *position,
                                           const mrs_threats *threats)
{
    if (!threats->opponent || !position->own_hand || !position->opponent_hand ||
        rules->has_restrictions || mrs_can_move_with_hand(rules, 1))
        return 0;
    if (MRS_EXTENDED && mrs_has_captures(rules))
        return 0;
    if (!MRS_EXTENDED || !mrs_are_overlines_ignored(rules))
        return threats->opponent;
    mrs_position passed = mrs_copy_position(position);
    mrs_play_pass(rules, &passed);
    uint64_t blocks = 0;
    for (uint64_t points = threats->opponent; points;) {
        unsigned point = mrs_pop_lsb(&points);
        blocks |=
            mrs_is_tactical_step(rules, &passed, mrs_make_placing(point)) ? mrs_bit(point) : 0;
    }
    return blocks;
}

#endif
