/* stepping.h: helpers for the loops that play on bare positions, in batches and the tree search. */
#ifndef MRS_STEPPING_H
#define MRS_STEPPING_H

#include "position/terminal.h"

/* The fastest of mrs_compact_NAME, mrs_general_NAME and mrs_extended_NAME that can run `rules`.
 * position/position.h describes the builds. */
#define MRS_SELECT_OPS(rules, name)                                                \
    ((rules)->is_compact       ? MRS_CPU_SELECT((rules)->cpu, mrs_compact_##name)  \
     : (rules)->has_extensions ? MRS_CPU_SELECT((rules)->cpu, mrs_extended_##name) \
                               : MRS_CPU_SELECT((rules)->cpu, mrs_general_##name))

/* The random state of slot or tree `index`. Mixing twice keeps consecutive seeds from giving the
 * same sequences at other indexes. */
MRS_INLINE uint64_t mrs_derive_seed(uint64_t seed, size_t index)
{
    return mrs_mix_bits(mrs_mix_bits(seed) + index);
}

/* The legal steps of `position` if they are all slides of the first word of the rules' slides;
 * otherwise 0. That is the commonest case, and one word then answers every question about them. */
MRS_INLINE uint64_t mrs_find_legal_slides(const morris_rules *rules, const mrs_position *position)
{
    if (((position->packed_state & MRS_FIELD_MASK(pending_removals)) |
         (position->packed_side_state & MRS_FIELD_MASK(own_hand))) ||
        mrs_can_fly(rules, position->own, 0) || (!MRS_COMPACT && rules->slides.count > 64))
        return 0;
    mrs_move_set steps;
    mrs_generate_moves(rules, position, &steps);
    return steps.bitsets[0].set;
}

/* 1 if `position`, which has `terminal_status`, is won for `side`; -1 if it is lost; otherwise 0.
 */
MRS_INLINE int mrs_get_reward(mrs_terminal_status terminal_status, const mrs_position *position,
                              unsigned side)
{
    unsigned result = mrs_get_terminal_result(terminal_status);
    if (!result || result == MRS_DRAWN)
        return 0;
    return (result == MRS_WON) == (mrs_get_side_to_move(position) == side) ? 1 : -1;
}

#endif
