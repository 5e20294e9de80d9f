/* draw_rules.c: see draw_rules.h. */
#include "tables/draw_rules.h"

#include "base/numeric.h"
#include "rules/predicates.h"

/* Beyond either limit, the rest of the history is assumed to threaten every win. */
constexpr uint32_t MAX_SCANNED_ENTRIES = 4096;
constexpr uint32_t MAX_THREAT_LOOKUPS = 256;

/* A lower bound on the number of consecutive turns from `position` that must place or remove a man,
 * and so reset the quiet count. */
static unsigned count_irreversible_turns(const morris_rules *rules, const mrs_position *position)
{
    unsigned removal_turns = mrs_get_pending_removals(position) ? 1 : 0;
    /* Under these rules a side can make a quiet turn, or lose men, while it has a hand. */
    if (mrs_can_move_with_hand(rules, 1) || mrs_does_full_board_remove(rules) ||
        (mrs_has_passes(rules) && (rules->ban_count || mrs_has_gravity(rules))) ||
        mrs_do_placed_lines_remove_from_hand(rules))
        return removal_turns;
    unsigned empty_count = mrs_popcount(mrs_get_empty_points(rules, position));
    unsigned own_turns = position->own_hand + removal_turns;
    unsigned turns = mrs_min(2 * own_turns, 2U * position->opponent_hand + 1);
    return mrs_min(turns, empty_count + removal_turns);
}

bool mrs_may_reach_quiet_limit(const morris_rules *rules, const mrs_position *position,
                               int32_t distance)
{
    if (!rules->options.quiet_limit || mrs_get_terminal_status(rules, position))
        return false;
    /* The last turn does not count: it ends the game before the limit is checked. */
    int64_t irreversible_turns = count_irreversible_turns(rules, position);
    int64_t max_quiet_count =
        (int64_t)distance - 1 + (irreversible_turns ? -irreversible_turns : position->quiet_turns);
    return distance == MORRIS_DISTANCE_NONE || max_quiet_count >= rules->options.quiet_limit;
}

static void add_threat(mrs_repetition_threats *threats, const mrs_position *position,
                       mrs_probe_result result)
{
    unsigned winner = mrs_get_winning_side(position, result.value);
    if (threats->count < MRS_MAX_LISTED_THREATS)
        threats->items[threats->count++] =
            (mrs_repetition_threat){position, result.distance, winner};
    else
        threats->min_unlisted_distance[winner] =
            mrs_min(threats->min_unlisted_distance[winner], result.distance);
}

/* Returns false if it could not examine all the positions that can still be repeated. */
static bool scan_history(mrs_prober *prober, mrs_repetition_threats *threats)
{
    const morris_game *game = prober->game;
    uint32_t first_index = game->entries[game->top].last_irreversible_index, lookup_count = 0;
    if (game->top - first_index >= MAX_SCANNED_ENTRIES)
        return false;
    for (uint32_t index = game->top; index >= first_index; index--) {
        const mrs_history_entry *entry = &game->entries[index];
        if (entry->occurrences + 1 < game->rules->options.repetition ||
            mrs_get_pending_removals(&entry->position))
            continue;
        mrs_probe_result result = mrs_look_up_position(prober, &entry->position);
        if (result.value == MORRIS_VALUE_UNKNOWN || ++lookup_count > MAX_THREAT_LOOKUPS)
            return false;
        if (result.value != MORRIS_VALUE_DRAW)
            add_threat(threats, &entry->position, result);
    }
    return true;
}

/* If the only threat is the current position and its mover loses, every turn leads closer to the
 * end, and no shortest line returns. Distances would show that, but values alone do not. */
static bool is_only_threat_behind(const mrs_repetition_threats *threats, const morris_game *game)
{
    const mrs_position *current = mrs_get_current_position(game);
    return threats->count == 1 && threats->items[0].position == current &&
           threats->items[0].winner != mrs_get_side_to_move(current);
}

void mrs_find_repetition_threats(mrs_prober *prober, mrs_repetition_threats *storage)
{
    if (!prober->game->rules->options.repetition)
        return;
    storage->count = 0;
    storage->min_unlisted_distance[0] = storage->min_unlisted_distance[1] = INT32_MAX;
    if (!scan_history(prober, storage))
        storage->min_unlisted_distance[0] = storage->min_unlisted_distance[1] = 0;
    else if (!storage->count || is_only_threat_behind(storage, prober->game))
        return;
    prober->threats = storage;
}

/* Whether no placing or removal lies between two positions of one game. */
static bool has_same_material(const mrs_position *a, const mrs_position *b)
{
    return a->own_hand + a->opponent_hand == b->own_hand + b->opponent_hand &&
           mrs_popcount(a->own | a->opponent) == mrs_popcount(b->own | b->opponent);
}

/* A lower bound on the turns from `origin` to `target`, which have the same material: each turn
 * moves at most one man, and the sides alternate. */
static int32_t get_min_turns_between(const mrs_position *origin, const mrs_position *target)
{
    unsigned side = mrs_get_side_to_move(origin);
    int32_t own_moves = (int32_t)mrs_popcount(origin->own & ~mrs_get_men(target, side));
    int32_t opponent_moves = (int32_t)mrs_popcount(origin->opponent & ~mrs_get_men(target, !side));
    if (mrs_get_side_to_move(target) == side)
        return 2 * mrs_max(1, mrs_max(own_moves, opponent_moves));
    return mrs_max(2 * own_moves - 1, 2 * opponent_moves + 1);
}

bool mrs_may_reach_repetition(const mrs_prober *prober, const mrs_position *position,
                              mrs_probe_result result)
{
    const mrs_repetition_threats *threats = prober->threats;
    if (!threats || !has_same_material(position, mrs_get_current_position(prober->game)) ||
        mrs_get_terminal_status(prober->game->rules, position))
        return false;
    /* The distance falls by at least one with each turn of a shortest line. */
    int64_t distance = result.distance == MORRIS_DISTANCE_NONE ? INT32_MAX : result.distance;
    unsigned winner = mrs_get_winning_side(position, result.value);
    for (uint32_t i = 0; i < threats->count; i++) {
        const mrs_repetition_threat *threat = &threats->items[i];
        if (threat->winner == winner &&
            distance - threat->distance >= get_min_turns_between(position, threat->position))
            return true;
    }
    return distance > threats->min_unlisted_distance[winner];
}
