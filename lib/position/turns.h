/* turns.h: enumerates whole turns, by composing the legal steps. */
#ifndef MRS_TURNS_H
#define MRS_TURNS_H

#include "position/movegen.h"
#include "position/play.h"

/* Receives a legal `turn` and the position `after` it. */
typedef void (*mrs_visit_fn)(void *context, morris_turn turn, const mrs_position *after);

/* Visits each way to make the pending removals of `position`, appended to `prefix`, which is the
 * move that earned them or MORRIS_TURN_NONE. Each set of men is visited once, in its canonical
 * order: the legal order that is least by point number. */
void mrs_visit_removals(const morris_rules *rules, const mrs_position *position, morris_turn prefix,
                        mrs_visit_fn visit, void *context);

/* `turn`, which is legal in `position`, with its removals in canonical order. */
morris_turn mrs_normalize_turn(const morris_rules *rules, const mrs_position *position,
                               morris_turn turn);

/* mrs_enumerate_turns() reports most turns in bulk, through the next two callback types, so that a
 * caller that only lists or counts them never plays them. Both also get the caller's `visit`. */

/* Receives legal placings or moves that remove nothing, and so are whole turns. */
typedef void (*mrs_visit_bitset_fn)(void *context, const morris_rules *rules,
                                    const mrs_position *position, mrs_move_bitset bitset,
                                    mrs_visit_fn visit);

/* Receives the turns that extend `prefix` by the removal of any one of `men`, where that is the
 * only pending removal of `position`. */
typedef void (*mrs_visit_last_removals_fn)(void *context, const morris_rules *rules,
                                           const mrs_position *position, morris_turn prefix,
                                           uint64_t men, mrs_visit_fn visit);

/* The mrs_visit_last_removals_fn that plays each turn and passes it to `visit`. */
static inline void mrs_play_last_removals(void *context, const morris_rules *rules,
                                          const mrs_position *position, morris_turn prefix,
                                          uint64_t men, mrs_visit_fn visit)
{
    while (men) {
        unsigned point = mrs_pop_lsb(&men);
        mrs_position after = mrs_copy_position(position);
        mrs_play_removal(rules, &after, point);
        visit(context, mrs_append_removal(prefix, point), &after);
    }
}

/* The mrs_visit_bitset_fn that plays each step and passes it to `visit`. */
static inline void mrs_play_bitset(void *context, const morris_rules *rules,
                                   const mrs_position *position, mrs_move_bitset bitset,
                                   mrs_visit_fn visit)
{
    while (bitset.set) {
        mrs_step step = mrs_get_bitset_step(&bitset, mrs_pop_lsb(&bitset.set));
        mrs_position after = mrs_copy_position(position);
        if (mrs_has_extensions(rules)) {
            mrs_play_move(rules, &after, step);
        } else { /* Such a move completes no line. */
            mrs_apply_move(rules, &after, step);
            mrs_end_turn(rules, &after);
        }
        visit(context, step, &after);
    }
}

/* Visits the turns that complete `prefix` in `position`. *removable caches the men that a removal
 * may take, which are the same after every move from one position; it starts at 0. */
MRS_INLINE void mrs_visit_pending_removals(const morris_rules *rules, const mrs_position *position,
                                           morris_turn prefix, uint64_t *removable,
                                           mrs_visit_last_removals_fn visit_last_removals,
                                           mrs_visit_fn visit, void *context)
{
    if (MRS_UNLIKELY(mrs_get_pending_removals(position) > 1 || mrs_get_captured_men(position))) {
        mrs_position argument;
        mrs_store_position(&argument, position);
        mrs_visit_removals(rules, &argument, prefix, visit, context);
        return;
    }
    if (!*removable)
        *removable = mrs_find_removal_targets(rules, position);
    visit_last_removals(context, rules, position, prefix, *removable, visit);
}

/* A superset of the destinations of the moves that can remove a man from the board. */
MRS_INLINE uint64_t mrs_find_removing_destinations(const morris_rules *rules,
                                                   const mrs_position *position)
{
    if (!rules->max_removals)
        return 0;
    return mrs_find_closing_points(&rules->lines_of[mrs_get_side_to_move(position)],
                                   position->own) |
           (MRS_EXTENSION_STATE ? rules->capture_table.destinations : 0);
}

/* Passes each legal turn of a position that is not terminal to one of the three callbacks. Within
 * each bitset of moves, those that cannot remove a man come first.
 *
 * `plays_turns` says that `visit_bitset` is mrs_play_bitset(), which must not get a move that wins
 * by a line. It does not change the order. */
MRS_INLINE void mrs_enumerate_turns(const morris_rules *rules, const mrs_position *position,
                                    mrs_visit_bitset_fn visit_bitset,
                                    mrs_visit_last_removals_fn visit_last_removals,
                                    mrs_visit_fn visit, void *context, bool plays_turns)
{
    const mrs_position before = mrs_copy_position(position);
    uint64_t removable = 0;
    if (MRS_UNLIKELY(mrs_get_pending_removals(&before))) {
        mrs_visit_pending_removals(rules, &before, MORRIS_TURN_NONE, &removable,
                                   mrs_play_last_removals, visit, context);
        return;
    }
    mrs_move_set steps;
    mrs_generate_moves(rules, &before, &steps);
    /* The moves to these points are played one by one. */
    uint64_t destinations = plays_turns && !rules->max_removals
                                ? rules->board
                                : mrs_find_removing_destinations(rules, &before);
    uint64_t any_move = 0;
    for (unsigned i = 0; i < steps.bitset_count; i++) {
        mrs_move_bitset bitset = steps.bitsets[i];
        uint64_t candidates = mrs_filter_by_destination(rules, &bitset, destinations);
        any_move |= bitset.set;
        bitset.set ^= candidates;
        visit_bitset(context, rules, &before, bitset, visit);
        while (candidates) {
            mrs_step step = mrs_get_bitset_step(&bitset, mrs_pop_lsb(&candidates));
            mrs_position after = mrs_copy_position(&before);
            mrs_play_move(rules, &after, step);
            if (mrs_is_mid_turn(&after))
                mrs_visit_pending_removals(rules, &after, step, &removable, visit_last_removals,
                                           visit, context);
            else
                visit(context, step, &after);
        }
    }
    if (MRS_UNLIKELY(!any_move)) {
        mrs_position after = mrs_copy_position(&before);
        mrs_play_pass(rules, &after);
        visit(context, MRS_PASS, &after);
    }
}

/* Visits the legal turns of a position that is not terminal. A `static inline` `visit` is inlined
 * into the loop, and the parts of `after` that it does not read are never computed. */
MRS_INLINE void mrs_visit_turns(const morris_rules *rules, const mrs_position *position,
                                mrs_visit_fn visit, void *context)
{
    mrs_enumerate_turns(rules, position, mrs_play_bitset, mrs_play_last_removals, visit, context,
                        true);
}

/* The context of the three callbacks below. `count` includes the turns that did not fit. */
typedef struct mrs_turn_list {
    morris_turn *turns;
    size_t capacity, count;
} mrs_turn_list;

static inline void mrs_append_turn(void *context, morris_turn turn, const mrs_position *)
{
    mrs_turn_list *list = context;
    size_t index = list->count++;
    if (index < list->capacity)
        list->turns[index] = turn;
}

static inline void mrs_append_bitset(void *context, const morris_rules *rules, const mrs_position *,
                                     mrs_move_bitset bitset, mrs_visit_fn)
{
    mrs_turn_list *list = context;
    size_t count = list->count;
    list->count += mrs_popcount(bitset.set);
    mrs_list_bitset_steps(rules, bitset, list->turns, count, list->capacity);
}

static inline void mrs_append_last_removals(void *context, const morris_rules *rules,
                                            const mrs_position *, morris_turn prefix, uint64_t men,
                                            mrs_visit_fn)
{
    assert(prefix);
    mrs_turn_list *list = context;
    size_t count = list->count;
    list->count += mrs_popcount(men);
    mrs_list_points(rules, men, mrs_append_removal(prefix, 0), mrs_get_removal_shift(1),
                    list->turns, count, list->capacity);
}

/* Stores up to `capacity` legal turns of a position that is not terminal, in the order of
 * mrs_visit_turns(). Returns the total count. */
MRS_INLINE size_t mrs_list_turns(const morris_rules *rules, const mrs_position *position,
                                 morris_turn *turns, size_t capacity)
{
    mrs_turn_list list = {.turns = turns, .capacity = capacity};
    mrs_enumerate_turns(rules, position, mrs_append_bitset, mrs_append_last_removals,
                        mrs_append_turn, &list, false);
    return list.count;
}

#endif
