/* bans.h: the restrictions, which are `bans` and `no_return`. They forbid moves that are otherwise
 * legal. The first half tests one step, and the second half filters a whole move set. */
#ifndef MRS_BANS_H
#define MRS_BANS_H

#include "position/lines.h"
#include "position/move_set.h"

/* False if no restriction can apply: all bans have expired and there is no reverse move. */
MRS_INLINE bool mrs_may_be_restricted(const morris_rules *rules, const mrs_position *position)
{
    return mrs_has_restrictions(rules) &&
           (rules->ban_tables.has_permanent_ban | mrs_get_ban_plies_remaining(position) |
            mrs_get_own_reverse_move(position));
}

/* The `side` and `opponent` conditions of a ban or a capture, which no move changes. */
MRS_INLINE bool mrs_matches_side_and_opponent(const mrs_move_rule *rule,
                                              const mrs_position *position)
{
    return mrs_test_bit(rule->sides, mrs_get_side_to_move(position)) &&
           !(rule->opponent & ~position->opponent);
}

/* The conditions that the ban tables do not cover. `own_after` is the mover's men after the move.
 */
MRS_INLINE bool mrs_matches_extended_conditions(const mrs_move_rule *rule,
                                                const mrs_position *position, uint64_t own_after)
{
    return mrs_matches_side_and_opponent(rule, position) &&
           !(rule->empty & (own_after | position->opponent | mrs_get_marks(position)));
}

/* Whether a ban forbids the placing or move `step`. */
MRS_INLINE bool mrs_is_banned(const morris_rules *rules, const mrs_position *position,
                              mrs_step step)
{
    const mrs_ban_tables *tables = &rules->ban_tables;
    uint64_t is_move = step / MRS_MOVE;
    unsigned from = mrs_get_step_origin(step);
    unsigned to = mrs_get_step_point(step);
    uint64_t own_after = position->own ^ (is_move << from) ^ mrs_bit(to);
    uint64_t any_match = 0;
    for (unsigned i = 0; i < tables->bans_by_required_point.word_count; i++) {
        const mrs_ban_word *word = &tables->words[i];
        uint64_t matches = (is_move ? word->from[from] : word->placing) & word->to[to] &
                           word->active[mrs_get_ban_plies_remaining(position)] &
                           ~mrs_lookup_word(&tables->bans_by_required_point, i, ~own_after);
        while (mrs_has_extensions(rules) && matches &&
               !mrs_matches_extended_conditions(&rules->bans[64 * i + mrs_find_lsb(matches)],
                                                position, own_after))
            matches &= matches - 1;
        any_match |= matches;
    }
    return any_match;
}

/* The reverse move of the side to move if it would complete a line, which `no_return` forbids.
 * Otherwise 0. */
MRS_INLINE mrs_step mrs_get_forbidden_reverse_move(const morris_rules *rules,
                                                   const mrs_position *position)
{
    mrs_step reverse_move = mrs_get_own_reverse_move(position);
    if (MRS_LIKELY(!reverse_move))
        return 0;
    unsigned mover = mrs_get_side_to_move(position);
    unsigned to = mrs_get_step_point(reverse_move);
    uint64_t other_men = position->own & ~mrs_bit(mrs_get_step_origin(reverse_move)) & ~mrs_bit(to);
    unsigned line_count = mrs_has_extensions(rules)
                              ? mrs_find_completed_lines(rules, mover, other_men, to, 0).count
                              : mrs_count_completed_lines(&rules->lines_of[mover], other_men, to);
    return line_count ? reverse_move : 0;
}

/* The restriction that forbids the placing or move `step`, if any. */
MRS_INLINE morris_refusal mrs_check_restrictions(const morris_rules *rules,
                                                 const mrs_position *position, mrs_step step)
{
    if (mrs_is_banned(rules, position, step))
        return MORRIS_REFUSAL_BANNED;
    return step == mrs_get_forbidden_reverse_move(rules, position) ? MORRIS_REFUSAL_NO_RETURN
                                                                   : MORRIS_REFUSAL_NONE;
}

/* The active bans of word `word_index` that one move could match: the mover lacks at most one of
 * their required points, and the opponent does not hold it. */
MRS_INLINE uint64_t mrs_find_candidate_bans(const morris_rules *rules, const mrs_position *position,
                                            unsigned word_index)
{
    const mrs_ban_tables *tables = &rules->ban_tables;
    size_t first_row = (size_t)word_index * tables->bans_by_required_point.byte_count;
    uint64_t (*requiring)[256] = tables->bans_by_required_point.table + first_row;
    uint64_t (*unreachable)[256] = tables->unreachable_bans.table + first_row;
    uint64_t missing_points = ~position->own, opponent = position->opponent;
    uint64_t incomplete_bans = 0, excluded_bans = 0;
    for (size_t byte = 0; 8 * byte < rules->point_count;
         byte++, missing_points >>= 8, opponent >>= 8) {
        uint64_t incomplete_in_byte = requiring[byte][missing_points & 255];
        excluded_bans |= unreachable[byte][missing_points & 255] | requiring[byte][opponent & 255] |
                         (incomplete_bans & incomplete_in_byte);
        incomplete_bans |= incomplete_in_byte;
    }
    return tables->words[word_index].active[mrs_get_ban_plies_remaining(position)] & ~excluded_bans;
}

/* Clears from `steps` the moves that a candidate ban without extended conditions matches. If the
 * mover, who has `own`, lacks a point of `holding`, only a move to that point matches. */
MRS_INLINE void mrs_apply_candidate_ban(const morris_rules *rules, size_t ban_index, uint64_t own,
                                        mrs_move_set *steps)
{
    const mrs_ban *ban = &rules->bans[ban_index];
    uint64_t missing_point = ban->holding & ~own;
    uint64_t any_destination = missing_point ? 0 : UINT64_MAX;
    uint64_t destinations = ban->to & (missing_point | any_destination);
    const uint64_t *slides =
        rules->ban_tables.slides + ban_index * rules->slides.outgoing.word_count;
    for (mrs_move_bitset *bitset = steps->bitsets; bitset < steps->bitsets + steps->bitset_count;
         bitset++) {
        if (bitset->ends != mrs_point_ends) {
            unsigned word_index = mrs_get_slide_word_index(rules, bitset);
            uint64_t incoming =
                mrs_lookup_point(&rules->slides.incoming, word_index,
                                 mrs_find_lsb_or_64(missing_point) % MRS_MAX_POINTS);
            bitset->set &= ~(slides[word_index] & (incoming | any_destination));
        } else if (bitset->base == MRS_PLACE ? ban->placing
                                             : mrs_test_bit(mrs_get_ban_origins(ban),
                                                            mrs_get_step_origin(bitset->base))) {
            bitset->set &= ~destinations;
        }
    }
}

/* The same for a candidate ban with extended conditions. If a point of `empty` is occupied, only a
 * move that vacates it matches. */
MRS_INLINE void mrs_apply_extended_ban(const morris_rules *rules, const mrs_ban *ban,
                                       const mrs_position *position, mrs_move_set *steps)
{
    uint64_t to_vacate = ban->empty & ~mrs_get_empty_points(rules, position);
    if (!mrs_matches_side_and_opponent(ban, position) || (to_vacate & (to_vacate - 1)))
        return;
    uint64_t missing_point = ban->holding & ~position->own;
    uint64_t origins = mrs_get_ban_origins(ban) & (to_vacate ? to_vacate : UINT64_MAX);
    uint64_t destinations = ban->to & ~ban->empty & (missing_point ? missing_point : UINT64_MAX);
    for (mrs_move_bitset *bitset = steps->bitsets; bitset < steps->bitsets + steps->bitset_count;
         bitset++) {
        uint64_t matches = mrs_filter_by_destination(rules, bitset, destinations);
        if (bitset->base != MRS_PLACE)
            bitset->set &= ~(matches & mrs_filter_by_origin(rules, bitset, origins));
        else if (ban->placing && !to_vacate)
            bitset->set &= ~matches;
    }
}

/* Clears the slide or flight `step` from `steps`. */
MRS_INLINE void mrs_exclude_step(const morris_rules *rules, mrs_step step, mrs_move_set *steps)
{
    for (mrs_move_bitset *bitset = steps->bitsets; bitset < steps->bitsets + steps->bitset_count;
         bitset++)
        bitset->set &=
            ~(mrs_filter_by_origin(rules, bitset, mrs_bit(mrs_get_step_origin(step))) &
              mrs_filter_by_destination(rules, bitset, mrs_bit(mrs_get_step_point(step))));
}

/* Clears all restricted moves from `steps`. It is in the header, although never inlined, so that
 * each build and CPU level has its own copy. */
[[maybe_unused]] static MRS_NOINLINE void
mrs_apply_restrictions(const morris_rules *rules, const mrs_position *position, mrs_move_set *steps)
{
    for (unsigned i = 0; i < rules->ban_tables.bans_by_required_point.word_count; i++)
        for (uint64_t candidates = mrs_find_candidate_bans(rules, position, i); candidates;) {
            unsigned ban_index = 64 * i + mrs_pop_lsb(&candidates);
            if (mrs_has_extensions(rules) && mrs_has_extended_conditions(&rules->bans[ban_index]))
                mrs_apply_extended_ban(rules, &rules->bans[ban_index], position, steps);
            else
                mrs_apply_candidate_ban(rules, ban_index, position->own, steps);
        }
    mrs_step forbidden_move = mrs_get_forbidden_reverse_move(rules, position);
    if (forbidden_move)
        mrs_exclude_step(rules, forbidden_move, steps);
}

#endif
