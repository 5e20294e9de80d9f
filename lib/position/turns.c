/* turns.c: turns with several removals. Protection can make an order of removals illegal, but all
 * legal orders of the same men are one turn. */
#include "position/turns.h"

/* The pending removals of one position. */
typedef struct removal_search {
    const morris_rules *rules;
    unsigned victim;    /* The side that loses the men. */
    uint64_t men;       /* Its men before any of the removals. */
    bool is_capture;    /* Protection has been applied already, so every order is legal. */
    morris_turn prefix; /* The move that earned the removals, or MORRIS_TURN_NONE. */
    mrs_visit_fn visit;
    void *context;
} removal_search;

static removal_search make_search(const morris_rules *rules, const mrs_position *position,
                                  morris_turn prefix)
{
    unsigned victim = mrs_get_removal_victim(position);
    return (removal_search){.rules = rules,
                            .victim = victim,
                            .men = mrs_get_men(position, victim),
                            .is_capture = position->captured,
                            .prefix = prefix};
}

/* `turn` followed by the least legal order of removing `chosen` from `men`, or MORRIS_TURN_NONE if
 * there is no legal order. */
static morris_turn find_canonical_order(const removal_search *search, uint64_t men, uint64_t chosen,
                                        morris_turn turn)
{
    if (!chosen)
        return turn;
    uint64_t candidates = chosen;
    if (!search->is_capture)
        candidates &= mrs_find_removable_men(search->rules, search->victim, men);
    while (candidates) {
        unsigned point = mrs_pop_lsb(&candidates);
        morris_turn result = find_canonical_order(
            search, men ^ mrs_bit(point), chosen ^ mrs_bit(point), mrs_append_removal(turn, point));
        if (result)
            return result;
    }
    return MORRIS_TURN_NONE;
}

/* Extends `turn`, which has removed the men `removed` and led to `position`. Every prefix of a
 * canonical order is itself canonical, so any other order is pruned at once. */
static void extend_turn(const removal_search *search, const mrs_position *position,
                        morris_turn turn, uint64_t removed)
{
    for (uint64_t targets = mrs_find_removal_targets(search->rules, position); targets;) {
        unsigned point = mrs_pop_lsb(&targets);
        morris_turn extended = mrs_append_removal(turn, point);
        if (find_canonical_order(search, search->men, removed | mrs_bit(point), search->prefix) !=
            extended)
            continue;
        mrs_position after = *position;
        mrs_play_removal(search->rules, &after, point);
        if (mrs_is_mid_turn(&after))
            extend_turn(search, &after, extended, removed | mrs_bit(point));
        else
            search->visit(search->context, extended, &after);
    }
}

void mrs_visit_removals(const morris_rules *rules, const mrs_position *position, morris_turn prefix,
                        mrs_visit_fn visit, void *context)
{
    removal_search search = make_search(rules, position, prefix);
    search.visit = visit;
    search.context = context;
    extend_turn(&search, position, prefix, 0);
}

morris_turn mrs_normalize_turn(const morris_rules *rules, const mrs_position *position,
                               morris_turn turn)
{
    unsigned first_removal_index = position->pending_removals ? 0 : 1;
    if (mrs_get_turn_length(turn) < first_removal_index + 2)
        return turn;
    uint64_t chosen = 0;
    for (unsigned i = first_removal_index; i < mrs_get_turn_length(turn); i++)
        chosen |= mrs_bit(mrs_get_step_point(mrs_get_turn_step(turn, i)));
    mrs_step prefix = first_removal_index ? mrs_get_turn_step(turn, 0) : MORRIS_TURN_NONE;
    mrs_position after_prefix = *position;
    if (prefix)
        mrs_play_move(rules, &after_prefix, prefix);
    removal_search search = make_search(rules, &after_prefix, prefix);
    return find_canonical_order(&search, search.men, chosen, prefix);
}
