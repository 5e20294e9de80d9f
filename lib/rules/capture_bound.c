/* capture_bound.c: a branch-and-bound search for captures that one move can trigger together.
 *
 * The union of all the entries for one destination would overestimate: eight leaps onto a point,
 * each from its own origin, capture one man and not eight. Entries can apply together only if their
 * conditions are consistent. */
#include "rules/capture_bound.h"

#include "base/numeric.h"

/* The entries that the search may visit. After that it assumes that all are consistent. */
constexpr unsigned WORK_LIMIT = 1000000;

typedef struct capture_search {
    const morris_rules *rules;
    unsigned max_men;    /* The search stops when `best_count` reaches this. */
    unsigned best_count; /* The most men that a set of entries found so far removes. */
    unsigned work;
} capture_search;

/* The entry that applies when both `a` and `b` do, and removes the men of both. */
static mrs_capture intersect_captures(const mrs_capture *a, const mrs_capture *b)
{
    return (mrs_capture){.from = a->from & b->from,
                         .to = a->to & b->to,
                         .holding = a->holding | b->holding,
                         .empty = a->empty | b->empty,
                         .opponent = a->opponent | b->opponent,
                         .remove = a->remove | b->remove,
                         .placing = a->placing && b->placing,
                         .moving = a->moving && b->moving,
                         .sides = a->sides & b->sides};
}

/* False if no move can meet the conditions of `capture`. */
static bool is_consistent(const mrs_capture *capture)
{
    uint64_t own = capture->holding | capture->to, opponent = capture->opponent | capture->remove;
    bool has_origin = capture->moving && (capture->from & ~own & ~opponent);
    return capture->to && capture->sides && (capture->placing || has_origin) &&
           !((own & opponent) | (own & capture->empty) | (opponent & capture->empty));
}

/* Tries adding each entry from `first_index` on to `selected`. Each level of recursion removes at
 * least one more man, so the depth is at most `max_men`. */
static void extend_selection(capture_search *search, const mrs_capture *selected,
                             unsigned first_index)
{
    const morris_rules *rules = search->rules;
    uint64_t reachable_men = selected->remove;
    for (unsigned i = first_index; i < rules->capture_count; i++, search->work++) {
        mrs_capture both = intersect_captures(selected, &rules->captures[i]);
        reachable_men |= is_consistent(&both) ? both.remove : 0;
    }
    unsigned upper_bound = mrs_min(mrs_popcount(reachable_men), search->max_men);
    search->best_count = mrs_max(search->best_count, mrs_popcount(selected->remove));
    for (unsigned i = first_index; i < rules->capture_count && search->best_count < upper_bound;
         i++) {
        mrs_capture both = intersect_captures(selected, &rules->captures[i]);
        if (search->work > WORK_LIMIT)
            search->best_count = upper_bound;
        else if (both.remove != selected->remove && is_consistent(&both))
            extend_selection(search, &both, i + 1);
    }
}

unsigned mrs_get_max_captured_men(const morris_rules *rules, unsigned *destination)
{
    unsigned total_men = mrs_max(rules->total_men[0], rules->total_men[1]);
    capture_search search = {.rules = rules, .max_men = mrs_min(total_men, MRS_MAX_REMOVALS + 1U)};
    for (unsigned point = 0; point < rules->point_count; point++) {
        const mrs_capture any_move = {.from = rules->board,
                                      .to = mrs_bit(point),
                                      .placing = true,
                                      .moving = true,
                                      .sides = MRS_BOTH_SIDES};
        unsigned previous_count = search.best_count;
        extend_selection(&search, &any_move, 0);
        if (search.best_count > previous_count)
            *destination = point;
    }
    return mrs_min(search.best_count, total_men);
}
