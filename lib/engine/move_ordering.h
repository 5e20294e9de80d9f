/* move_ordering.h: scores the steps of a node, and selects them from the most promising down. */
#ifndef MRS_MOVE_ORDERING_H
#define MRS_MOVE_ORDERING_H

#include "engine/search.h"
#include "engine/threats.h"

/* Ordering scores. All but those of the TT step and the killers have the history score added. */
constexpr int MRS_TT_STEP_SCORE = 32000;
constexpr int MRS_TACTICAL_SCORE = 24000;
constexpr int MRS_KILLER_SCORE = 14000;
constexpr int MRS_BLOCK_SCORE = 4000;
constexpr int MRS_LOSING_SCORE = -14000;
constexpr int MRS_MAX_HISTORY_SCORE = 4096;

typedef struct mrs_step_list {
    mrs_scored_step *items;
    unsigned count;
} mrs_step_list;

/* Which steps to list, and what orders them. */
typedef struct mrs_step_filter {
    mrs_threats threats;
    uint64_t targets; /* Only steps onto these points are listed. */
    bool is_tactical_only;
    mrs_step tt_step;
    const mrs_step *killers;
} mrs_step_filter;

MRS_INLINE int mrs_get_ordering_score(mrs_scored_step item)
{
    return (item - (mrs_step)item) / 65536;
}

/* Whether `score` is that of a tactical step or of the TT step. */
MRS_INLINE bool mrs_is_tactical_score(int score)
{
    return score >= MRS_TACTICAL_SCORE - MRS_MAX_HISTORY_SCORE;
}

MRS_INLINE int16_t *mrs_get_history_entry(mrs_search *search, unsigned side, mrs_step step)
{
    unsigned kind = mrs_get_step_kind(step);
    unsigned origin_and_point = step & 0xfffU;
    unsigned point_index = 64 * 64 + (kind == MRS_REMOVE ? 64U : 0) + mrs_get_step_point(step);
    return &search->history[side][kind == MRS_MOVE ? origin_and_point : point_index];
}

/* The update decays the old score in proportion, which keeps it within MRS_MAX_HISTORY_SCORE. */
MRS_INLINE void mrs_update_history(mrs_search *search, unsigned side, mrs_step step, int bonus)
{
    int16_t *score = mrs_get_history_entry(search, side, step);
    *score = (int16_t)(*score + bonus - *score * abs(bonus) / MRS_MAX_HISTORY_SCORE);
}

/* The ordering score of a placing, a move or the pass. */
MRS_INLINE int mrs_score_move(mrs_search *search, const mrs_position *position,
                              const mrs_step_filter *filter, mrs_step step)
{
    unsigned point = mrs_get_step_point(step);
    int score = *mrs_get_history_entry(search, position->side, step);
    if (mrs_test_bit(filter->threats.own, point) && step != MRS_PASS &&
        mrs_is_tactical_step(search->rules, position, step))
        return score + MRS_TACTICAL_SCORE;
    if (MRS_EXTENDED && mrs_test_bit(filter->threats.losing, point))
        return score + MRS_LOSING_SCORE;
    if (step == filter->killers[0] || step == filter->killers[1])
        return MRS_KILLER_SCORE + (step == filter->killers[0]);
    return score + MRS_BLOCK_SCORE * mrs_test_bit(filter->threats.opponent, point);
}

/* The ordering score of a removal. Men in a line that lacks at most one man come first. */
MRS_INLINE int mrs_score_removal(mrs_search *search, const mrs_position *position,
                                 const mrs_step_filter *filter, mrs_step step)
{
    bool breaks_threat = mrs_count_completed_lines(&search->rules->lines_of[!position->side],
                                                   position->opponent | filter->threats.opponent,
                                                   mrs_get_step_point(step));
    return *mrs_get_history_entry(search, position->side, step) + MRS_BLOCK_SCORE * breaks_threat;
}

/* Stores the legal steps that pass `filter` in `items`, and returns their number. It is not
 * inlined, so that its large move set is not in the stack frame of every ply. */
static MRS_NOINLINE unsigned mrs_list_scored_steps(mrs_search *search, const mrs_position *position,
                                                   const mrs_step_filter *filter,
                                                   mrs_scored_step *items)
{
    mrs_move_set steps;
    mrs_generate_steps(search->rules, position, &steps);
    unsigned count = 0;
    for (unsigned i = 0; i < steps.bitset_count; i++) {
        for (mrs_move_bitset bitset = steps.bitsets[i]; bitset.set;) {
            mrs_step step = mrs_get_bitset_step(&bitset, mrs_pop_lsb(&bitset.set));
            if (!mrs_test_bit(filter->targets, mrs_get_step_point(step)))
                continue;
            int score = position->pending_removals
                            ? mrs_score_removal(search, position, filter, step)
                            : mrs_score_move(search, position, filter, step);
            if (filter->is_tactical_only && !mrs_is_tactical_score(score))
                continue;
            items[count++] = (step == filter->tt_step ? MRS_TT_STEP_SCORE : score) * 65536 + step;
        }
    }
    assert(count <= search->rules->max_steps);
    return count;
}

/* One pass of a selection sort: moves the best of the items from `index` on to `index`, and returns
 * it. Most nodes are cut off after their first step, so a full sort would be wasted. */
MRS_INLINE mrs_scored_step mrs_select_best_step(const mrs_step_list *list, unsigned index)
{
    mrs_scored_step *items = list->items, best = items[index];
    for (unsigned i = index + 1; i < list->count; i++) {
        mrs_scored_step item = items[i];
        items[i] = mrs_min(item, best);
        best = mrs_max(item, best);
    }
    items[index] = best;
    return best;
}

#endif
