/* actions.h: conversions between steps and action numbers. rules/action_set.h describes the table
 * of rows and columns that both numberings follow. */
#ifndef MRS_ACTIONS_H
#define MRS_ACTIONS_H

#include <morris/batch.h>

#include "base/error.h"
#include "position/turn.h"

constexpr unsigned MRS_MAX_ACTIONS = MRS_MAX_POINTS * (1 + MRS_MAX_POINTS);

MRS_INLINE size_t mrs_count_actions(const morris_rules *rules, morris_numbering numbering)
{
    return numbering == MORRIS_NUMBERING_COMPACT
               ? rules->compact_actions.count
               : (size_t)rules->point_count * (1 + rules->point_count);
}

/* The row of the action table that holds `step`. Its column is mrs_get_step_point(step). */
MRS_INLINE unsigned mrs_get_action_row(mrs_step step)
{
    static_assert(MRS_PASS & MRS_MOVE && !((MRS_PLACE | MRS_REMOVE) & MRS_MOVE));
    return (step & MRS_MOVE) / MRS_MOVE + mrs_get_step_origin(step);
}

/* The number of the entry at `row` and `column`, which `numbering` must contain. */
MRS_INLINE unsigned mrs_get_action_at(const morris_rules *rules, morris_numbering numbering,
                                      unsigned row, unsigned column)
{
    if (numbering != MORRIS_NUMBERING_COMPACT)
        return rules->point_count * row + column;
    const mrs_action_set *actions = &rules->compact_actions;
    return actions->row_offsets[row] + mrs_popcount(actions->rows[row] & (mrs_bit(column) - 1));
}

/* The number of `step`, which `numbering` must contain. Both contain every legal step. */
MRS_INLINE unsigned mrs_encode_action(const morris_rules *rules, morris_numbering numbering,
                                      mrs_step step)
{
    return mrs_get_action_at(rules, numbering, mrs_get_action_row(step), mrs_get_step_point(step));
}

/* The step that `action`, which may be any value, denotes with no removal pending; 0 if none. */
mrs_step mrs_decode_action(const morris_rules *rules, morris_numbering numbering,
                           morris_action action);

/* Completes mrs_decode_action(): with a removal pending, a point's number denotes a removal. */
MRS_INLINE mrs_step mrs_resolve_point_action(mrs_step step, bool is_removal_pending)
{
    return is_removal_pending && mrs_is_placing(step) ? mrs_make_removal(mrs_get_step_point(step))
                                                      : step;
}

/* Fails with MORRIS_E_ARGUMENT unless `numbering` is a value of morris_numbering. */
[[nodiscard]] morris_status mrs_check_numbering(morris_numbering numbering, morris_error **error);

#endif
