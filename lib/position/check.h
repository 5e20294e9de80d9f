/* check.h: whether one step or turn is legal in a position that is not terminal, and if not, why.
 */
#ifndef MRS_CHECK_H
#define MRS_CHECK_H

#include "base/error.h"
#include "position/movegen.h"

/* Whether MRS_MUST_RELEASE allows `step`, a placing or move that is otherwise legal. */
bool mrs_is_valid_release(const morris_rules *rules, mrs_position position, mrs_step step);

/* Checks a placing or a move. A point beyond the board is neither empty nor held, so a step that
 * names one is refused too, although not as MORRIS_REFUSAL_MALFORMED. */
MRS_INLINE morris_refusal mrs_check_move(const morris_rules *rules, const mrs_position *position,
                                         mrs_step step)
{
    unsigned from = mrs_get_step_origin(step);
    unsigned to = mrs_get_step_point(step);
    bool is_move = mrs_get_step_kind(step) == MRS_MOVE;
    uint64_t empty = mrs_get_empty_points(rules, position);
    if (mrs_get_pending_removals(position))
        return MORRIS_REFUSAL_MUST_REMOVE;
    if (MRS_UNLIKELY(mrs_get_own_flags(position) & MRS_MUST_PASS))
        return MORRIS_REFUSAL_MUST_PASS;
    if (is_move && !mrs_may_move(rules, position))
        return MORRIS_REFUSAL_MUST_PLACE;
    if (is_move && !mrs_test_bit(position->own, from))
        return MORRIS_REFUSAL_NOT_OWN_MAN;
    if (!is_move && !mrs_get_own_hand(position))
        return MORRIS_REFUSAL_EMPTY_HAND;
    if (!mrs_test_bit(empty, to))
        return mrs_test_bit(mrs_get_marks(position), to) ? MORRIS_REFUSAL_MARKED
                                                         : MORRIS_REFUSAL_OCCUPIED;
    if (!is_move && !mrs_test_bit(mrs_get_placing_points(rules, empty), to))
        return MORRIS_REFUSAL_GRAVITY;
    if (is_move && !mrs_can_fly(rules, position->own, mrs_get_own_hand(position)) &&
        !mrs_test_bit(rules->neighbors[from], to))
        return MORRIS_REFUSAL_NOT_ADJACENT;
    morris_refusal refusal = mrs_may_be_restricted(rules, position)
                                 ? mrs_check_restrictions(rules, position, step)
                                 : MORRIS_REFUSAL_NONE;
    if (MRS_UNLIKELY(mrs_get_own_flags(position) & MRS_MUST_RELEASE) && !refusal &&
        !mrs_is_valid_release(rules, mrs_copy_position(position), step))
        return MORRIS_REFUSAL_MUST_RELEASE;
    return refusal;
}

/* Checks the removal of the man on `point`. */
MRS_INLINE morris_refusal mrs_check_removal(const morris_rules *rules, const mrs_position *position,
                                            unsigned point)
{
    if (!mrs_get_pending_removals(position))
        return MORRIS_REFUSAL_NO_REMOVAL;
    if (mrs_test_bit(mrs_find_removal_targets(rules, position), point))
        return MORRIS_REFUSAL_NONE;
    if (mrs_get_own_flags(position) & MRS_REMOVES_OWN_MAN)
        return mrs_test_bit(position->own, point) ? MORRIS_REFUSAL_PROTECTED
                                                  : MORRIS_REFUSAL_MUST_REMOVE_OWN;
    if (!mrs_test_bit(position->opponent, point))
        return MORRIS_REFUSAL_NOT_ENEMY_MAN;
    return mrs_get_captured_men(position) ? MORRIS_REFUSAL_NOT_CAPTURED : MORRIS_REFUSAL_PROTECTED;
}

/* Returns MORRIS_REFUSAL_NONE exactly if `step`, which may be any value, is legal. */
MRS_INLINE morris_refusal mrs_check_step(const morris_rules *rules, const mrs_position *position,
                                         morris_step step)
{
    if (MRS_LIKELY(mrs_is_move(step) || mrs_is_placing(step)))
        return mrs_check_move(rules, position, (mrs_step)step);
    if (mrs_is_removal(step))
        return mrs_check_removal(rules, position, mrs_get_step_point((mrs_step)step));
    if (step != MRS_PASS)
        return MORRIS_REFUSAL_MALFORMED;
    if (mrs_get_pending_removals(position))
        return MORRIS_REFUSAL_MUST_REMOVE;
    return mrs_has_move(rules, position) ? MORRIS_REFUSAL_PASS_FORBIDDEN : MORRIS_REFUSAL_NONE;
}

typedef struct mrs_refusal_reason {
    morris_refusal refusal;
    morris_point point; /* That the refusal concerns, or MORRIS_POINT_NONE. */
} mrs_refusal_reason;

/* Checks `turn`, which may be any value, as a sequence of steps by the side to move. If
 * `must_end_turn`, it must also leave no removal of this turn pending. */
mrs_refusal_reason mrs_check_turn(const morris_rules *rules, const mrs_position *position,
                                  morris_turn turn, bool must_end_turn);

/* Fails with MORRIS_E_ILLEGAL and a message such as "d5xd6 is not legal: d6 is in a mill".
 * `location` may be null. */
morris_status mrs_fail_illegal(const morris_rules *rules, morris_turn turn,
                               mrs_refusal_reason reason, const mrs_source_location *location,
                               morris_error **error);

#endif
