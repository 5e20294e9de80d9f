/* action_set.c: see action_set.h. */
#include "rules/action_set.h"

#include "rules/predicates.h"

/* Whether `ban` forbids the moves that it names in every position, to both sides. */
static bool is_unconditional(const mrs_ban *ban)
{
    return !ban->holding && !ban->first_plies && !mrs_has_extended_conditions(ban);
}

/* Whether a side can have so few men that it flies, and not have lost. */
static bool can_men_fly(const morris_rules *rules)
{
    return mrs_can_fly_with_men(rules, rules->lose_below ? rules->lose_below : 1);
}

void mrs_derive_action_set(morris_rules *rules)
{
    mrs_action_set *actions = &rules->compact_actions;
    uint64_t *moves = actions->rows + 1;
    actions->rows[0] = rules->board;
    for (unsigned origin = 0; origin < rules->point_count; origin++)
        moves[origin] =
            can_men_fly(rules) ? rules->board & ~mrs_bit(origin) : rules->neighbors[origin];
    for (const mrs_ban *ban = rules->bans; ban < rules->bans + rules->ban_count; ban++) {
        if (!is_unconditional(ban))
            continue;
        if (ban->placing)
            actions->rows[0] &= ~ban->to;
        for (uint64_t origins = ban->moving ? ban->from : 0; origins;)
            moves[mrs_pop_lsb(&origins)] &= ~ban->to;
    }
    if (mrs_can_remove_men(rules))
        actions->rows[0] = rules->board;
    if (mrs_has_passes(rules))
        moves[0] |= 1;
    actions->count = 0;
    for (unsigned row = 0; row <= rules->point_count; row++) {
        actions->row_offsets[row] = (uint16_t)actions->count;
        actions->count += mrs_popcount(actions->rows[row]);
    }
}
