/* turn.h: the bit encoding of steps and turns.
 *
 * A step has 16 bits: kind << 12 | origin << 6 | point, where `point` is the destination or the man
 * to remove. A turn has its first step in bits 0 to 15, the count of further removals in bits 16 to
 * 18, and the points of those removals, six bits each, from bit 22 up. */
#ifndef MRS_TURN_H
#define MRS_TURN_H

#include <morris/turn.h>

#include "rules/rules.h"

typedef uint16_t mrs_step;

/* The kind bits of a step. MRS_PASS is also the whole pass step. */
constexpr int MRS_PLACE = MORRIS_KIND_PLACE << 12;
constexpr int MRS_MOVE = MORRIS_KIND_MOVE << 12; /* A slide or a flight. */
constexpr int MRS_PASS = MORRIS_KIND_PASS << 12;
constexpr int MRS_REMOVE = MORRIS_KIND_REMOVE << 12;

MRS_INLINE mrs_step mrs_make_placing(unsigned to)
{
    return (mrs_step)(MRS_PLACE | to);
}

MRS_INLINE mrs_step mrs_make_move(unsigned from, unsigned to)
{
    return (mrs_step)(MRS_MOVE | from << 6 | to);
}

MRS_INLINE mrs_step mrs_make_removal(unsigned point)
{
    return (mrs_step)(MRS_REMOVE | point);
}

/* Whether `step`, which may be any value, is a single step of that kind. */
MRS_INLINE bool mrs_is_placing(morris_step step)
{
    return step >> 6 == MRS_PLACE >> 6;
}

MRS_INLINE bool mrs_is_move(morris_step step)
{
    return step >> 12 == MORRIS_KIND_MOVE;
}

MRS_INLINE bool mrs_is_removal(morris_step step)
{
    return step >> 6 == MRS_REMOVE >> 6;
}

/* True for a slide, a flight or a pass. No position before any other step can occur again. */
MRS_INLINE bool mrs_is_reversible_step(mrs_step step)
{
    static_assert((MRS_PASS & MRS_MOVE) && !((MRS_PLACE | MRS_REMOVE) & MRS_MOVE));
    return step & MRS_MOVE;
}

/* MRS_PLACE, MRS_MOVE, MRS_PASS or MRS_REMOVE. */
MRS_INLINE unsigned mrs_get_step_kind(mrs_step step)
{
    return step & 0xf000U;
}

/* 0 unless the step is of kind MRS_MOVE. */
MRS_INLINE unsigned mrs_get_step_origin(mrs_step step)
{
    return (step >> 6) & 63U;
}

MRS_INLINE unsigned mrs_get_step_point(mrs_step step)
{
    return step & 63U;
}

/* The number of steps in `turn`, or 1 if it is MORRIS_TURN_NONE. */
MRS_INLINE unsigned mrs_get_turn_length(morris_turn turn)
{
    return 1 + ((unsigned)(turn >> 16) & 7);
}

/* The bit offset in a turn of the point that step `index` > 0 removes. */
MRS_INLINE unsigned mrs_get_removal_shift(unsigned index)
{
    return 16 + 6 * index;
}

MRS_INLINE mrs_step mrs_get_turn_step(morris_turn turn, unsigned index)
{
    return index ? mrs_make_removal((unsigned)(turn >> mrs_get_removal_shift(index)) & 63)
                 : (mrs_step)turn;
}

/* `turn`, which may be MORRIS_TURN_NONE, followed by the removal of the man on `point`. */
MRS_INLINE morris_turn mrs_append_removal(morris_turn turn, unsigned point)
{
    assert(mrs_get_turn_length(turn) <= MRS_MAX_REMOVALS);
    if (!turn)
        return mrs_make_removal(point);
    return turn + (1U << 16) +
           ((uint64_t)point << mrs_get_removal_shift(mrs_get_turn_length(turn)));
}

/* Whether `turn`, which may be any value, encodes a turn whose points are below `point_count`. */
bool mrs_is_valid_turn(morris_turn turn, unsigned point_count);

/* The image of a valid `turn`, or of MORRIS_TURN_NONE, when each point p maps to images[p]. */
morris_turn mrs_permute_turn(const uint8_t *images, morris_turn turn);

#endif
