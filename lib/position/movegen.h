/* movegen.h: the move generator. */
#ifndef MRS_MOVEGEN_H
#define MRS_MOVEGEN_H

#include "position/bans.h"

/* Whether the side to move is allowed to slide or fly, rather than having to place. */
MRS_INLINE bool mrs_may_move(const morris_rules *rules, const mrs_position *position)
{
    return mrs_can_move_with_hand(rules, mrs_get_own_hand(position));
}

/* Those of the `empty_points` of a valid position on which gravity allows a placing. In such a
 * position every man is supported, so it is enough to test the point directly below. */
MRS_INLINE uint64_t mrs_get_placing_points(const morris_rules *rules, uint64_t empty_points)
{
    if (!MRS_EXTENDED)
        return empty_points;
    if (MRS_UNLIKELY(rules->has_irregular_gravity))
        return mrs_get_playable_points(rules, empty_points);
    unsigned offset = rules->gravity_offset;
    uint64_t above_empty_points = empty_points >> offset | empty_points << (-offset % 64);
    return empty_points & ~(above_empty_points & rules->stacked_points);
}

/* Applies MRS_MUST_PASS or MRS_MUST_RELEASE to `steps`, from which the restricted moves have been
 * cleared. A release must move a man that is adjacent to an opposing man, if any such move is left.
 */
[[maybe_unused]] static MRS_NOINLINE void mrs_apply_side_flags(const morris_rules *rules,
                                                               unsigned flags, uint64_t opponent,
                                                               mrs_move_set *steps)
{
    uint64_t origins = 0;
    while (opponent && !(flags & MRS_MUST_PASS))
        origins |= rules->neighbors[mrs_pop_lsb(&opponent)];
    bool is_constrained = flags & MRS_MUST_PASS;
    for (unsigned i = 0; i < steps->bitset_count; i++)
        is_constrained |= mrs_filter_by_origin(rules, &steps->bitsets[i], origins) != 0;
    for (unsigned i = 0; is_constrained && i < steps->bitset_count; i++)
        steps->bitsets[i].set = mrs_filter_by_origin(rules, &steps->bitsets[i], origins);
}

/* Generates the legal placings, slides and flights of a position with no pending removal. */
MRS_INLINE void mrs_generate_moves(const morris_rules *rules, const mrs_position *position,
                                   mrs_move_set *steps)
{
    uint64_t empty = mrs_get_empty_points(rules, position);
    steps->bitsets[0] = mrs_make_point_bitset(MRS_PLACE, mrs_get_placing_points(rules, empty));
    unsigned count = mrs_get_own_hand(position) > 0;
    if (mrs_may_move(rules, position)) {
        if (mrs_can_fly(rules, position->own, mrs_get_own_hand(position)) && position->own) {
            for (uint64_t men = position->own; men;)
                steps->bitsets[count++] =
                    mrs_make_point_bitset(mrs_make_move(mrs_pop_lsb(&men), 0), empty);
        } else {
            unsigned word_index = 0;
            do {
                steps->bitsets[count++] = (mrs_move_bitset){
                    .set = mrs_get_slides_between(rules, word_index, position->own, empty),
                    .ends = rules->slides.endpoints + (size_t)64 * word_index,
                    .base = MRS_MOVE};
            } while (!MRS_COMPACT &&
                     MRS_UNLIKELY(++word_index < rules->slides.outgoing.word_count));
        }
    }
    steps->bitset_count = count;
    if (mrs_may_be_restricted(rules, position)) {
        mrs_position argument;
        mrs_spill_position(&argument, position);
        mrs_apply_restrictions(rules, &argument, steps);
    }
    if (MRS_UNLIKELY(mrs_get_own_flags(position) & (MRS_MUST_PASS | MRS_MUST_RELEASE)))
        mrs_apply_side_flags(rules, mrs_get_own_flags(position), position->opponent, steps);
}

/* Generates the legal steps of a position that is not terminal, and returns their count. They are
 * the pending removals, or else the moves, or else the pass. A side with no move gets the pass even
 * if the position is terminal for that reason, which mrs_get_blocked_status() then tells. */
MRS_INLINE unsigned mrs_generate_steps(const morris_rules *rules, const mrs_position *position,
                                       mrs_move_set *steps)
{
    if (MRS_UNLIKELY(mrs_get_pending_removals(position))) {
        steps->bitsets[0] =
            mrs_make_point_bitset(MRS_REMOVE, mrs_find_removal_targets(rules, position));
    } else {
        mrs_generate_moves(rules, position, steps);
        unsigned count = mrs_count_steps(steps);
        if (MRS_LIKELY(count))
            return count;
        steps->bitsets[0] = mrs_make_point_bitset(MRS_PASS, 1);
    }
    steps->bitset_count = 1;
    return mrs_popcount(steps->bitsets[0].set);
}

/* A shortcut for mrs_generate_steps(). If the legal steps are simply all placings that gravity
 * allows, returns their points. 0 means "unknown". */
MRS_INLINE uint64_t mrs_find_placings_fast(const morris_rules *rules, const mrs_position *position)
{
    if (mrs_may_move(rules, position) || mrs_get_pending_removals(position) ||
        mrs_has_restrictions(rules) || (mrs_get_own_flags(position) & MRS_MUST_PASS))
        return 0;
    return mrs_get_placing_points(rules, mrs_get_empty_points(rules, position));
}

/* A uniformly random legal step of a position that is not terminal. */
MRS_INLINE mrs_step mrs_choose_random_step(const morris_rules *rules, const mrs_position *position,
                                           uint64_t *random_state)
{
    mrs_move_set steps;
    unsigned count = mrs_generate_steps(rules, position, &steps);
    return mrs_select_step(&steps, mrs_next_random_below(random_state, count));
}

/* mrs_has_move() by full generation. */
[[maybe_unused]] static MRS_NOINLINE bool mrs_has_move_slow(const morris_rules *rules,
                                                            const mrs_position *position)
{
    mrs_move_set steps;
    mrs_generate_moves(rules, position, &steps);
    return mrs_count_steps(&steps) > 0;
}

/* A conservative mrs_has_move(): it tries one placing or slide, so false means "unknown". */
MRS_INLINE bool mrs_has_move_fast(const morris_rules *rules, const mrs_position *position)
{
    if (MRS_UNLIKELY(mrs_get_own_flags(position) & MRS_MUST_PASS))
        return false;
    uint64_t empty = mrs_get_empty_points(rules, position);
    bool is_placing = mrs_get_own_hand(position);
    uint64_t set = is_placing ? mrs_get_placing_points(rules, empty)
                              : mrs_get_slides_between(rules, 0, position->own, empty);
    if (!mrs_may_be_restricted(rules, position) || !set)
        return set;
    unsigned first = mrs_find_lsb(set);
    mrs_step step =
        is_placing ? mrs_make_placing(first) : MRS_MOVE | rules->slides.endpoints[first];
    return !mrs_check_restrictions(rules, position, step);
}

/* Whether the side to move, with no pending removal, has a legal placing, slide or flight. */
MRS_INLINE bool mrs_has_move(const morris_rules *rules, const mrs_position *position)
{
    if (MRS_LIKELY(mrs_has_move_fast(rules, position)))
        return true;
    mrs_position argument;
    mrs_spill_position(&argument, position);
    return mrs_has_move_slow(rules, &argument);
}

#endif
