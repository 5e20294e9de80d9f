/* terminal.h: whether a position ends the game. Only the draw rules need its history. */
#ifndef MRS_TERMINAL_H
#define MRS_TERMINAL_H

#include <morris/game.h>

#include "position/movegen.h"
#include "position/play.h"

/* 0 if the game continues. Otherwise a morris_ending in the low byte, plus one of the results below
 * for the side to move. */
typedef unsigned mrs_terminal_status;

constexpr unsigned MRS_LOST = 0x100;
constexpr unsigned MRS_DRAWN = 0x200;
constexpr unsigned MRS_WON = 0x300;

/* MRS_LOST, MRS_DRAWN, MRS_WON or 0. */
MRS_INLINE unsigned mrs_get_terminal_result(mrs_terminal_status status)
{
    return status & 0x300;
}

MRS_INLINE morris_ending mrs_get_terminal_ending(mrs_terminal_status status)
{
    return (morris_ending)(status & 0xff);
}

/* The status of a position whose side to move has no move and no pending removal; 0 if it passes.
 * `position` is passed by value, so that the caller's can stay in registers. */
mrs_terminal_status mrs_get_blocked_status(const morris_rules *rules, mrs_position position);

/* The endings that need no move generation: a winning or losing line, and too few men. */
MRS_INLINE mrs_terminal_status mrs_get_material_status(const morris_rules *rules,
                                                       const mrs_position *position)
{
    unsigned line_result = MRS_FIELD(position->packed_state, opponent_line);
    if (MRS_UNLIKELY(line_result))
        return MRS_EXTENDED && line_result == MRS_LOSING_LINE ? MRS_WON | MORRIS_ENDING_LOSING_LINE
                                                              : MRS_LOST | MORRIS_ENDING_LINE;
    if (MRS_UNLIKELY(mrs_has_too_few_men(rules, mrs_count_own_men(position))))
        return MRS_LOST | MORRIS_ENDING_TOO_FEW_MEN;
    /* Every pending removal is made, even after an earlier one has decided the game. */
    if (MRS_UNLIKELY(mrs_has_too_few_men(rules, mrs_count_opponent_men(position))) &&
        !mrs_is_mid_turn(position))
        return MRS_WON | MORRIS_ENDING_TOO_FEW_MEN;
    return 0;
}

/* The slow path of mrs_get_terminal_status(). `position` is from mrs_spill_position(). */
[[maybe_unused]] static MRS_NOINLINE mrs_terminal_status
mrs_get_mobility_status(const morris_rules *rules, const mrs_position *position)
{
    return mrs_has_move_slow(rules, position)
               ? 0
               : mrs_get_blocked_status(rules, mrs_copy_position(position));
}

/* All endings but `repetition` and `quiet_limit`, which perft and exact values ignore. */
MRS_INLINE mrs_terminal_status mrs_get_terminal_status(const morris_rules *rules,
                                                       const mrs_position *position)
{
    mrs_terminal_status status = mrs_get_material_status(rules, position);
    if (MRS_UNLIKELY(status) || mrs_get_pending_removals(position) ||
        MRS_LIKELY(mrs_has_move_fast(rules, position)))
        return status;
    mrs_position argument;
    mrs_spill_position(&argument, position);
    return mrs_get_mobility_status(rules, &argument);
}

/* The draws by `repetition` and `quiet_limit`, for a position that is not otherwise terminal.
 * `occurrences` counts its appearances in the game, including this one. */
MRS_INLINE mrs_terminal_status mrs_get_draw_rule_status(const morris_rules *rules,
                                                        const mrs_position *position,
                                                        uint32_t occurrences)
{
    /* A limit of 0 means "off": subtracting 1 wraps it to a value that is never exceeded. */
    if (MRS_UNLIKELY(occurrences > rules->options.repetition - 1) && !mrs_is_mid_turn(position))
        return MRS_DRAWN | MORRIS_ENDING_REPETITION;
    if (MRS_UNLIKELY(mrs_get_quiet_turns(position) > rules->options.quiet_limit - 1) &&
        !mrs_is_mid_turn(position))
        return MRS_DRAWN | MORRIS_ENDING_QUIET_LIMIT;
    return 0;
}

/* All endings, in the order of priority. */
MRS_INLINE mrs_terminal_status mrs_get_status_with_draws(const morris_rules *rules,
                                                         const mrs_position *position,
                                                         uint32_t occurrences)
{
    mrs_terminal_status status = mrs_get_terminal_status(rules, position);
    return status ? status : mrs_get_draw_rule_status(rules, position, occurrences);
}

#endif
