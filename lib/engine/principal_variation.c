/* principal_variation.c: follows the tables' distances, or else the transposition table's steps. */
#include "engine/principal_variation.h"

#include "base/os_clock.h"
#include "position/turns.h"

typedef struct turn_finder {
    mrs_search *search;
    mrs_probe_result expected; /* For the side to move. */
    morris_turn turn;
} turn_finder;

static void match_turn(void *context, morris_turn turn, const mrs_position *after)
{
    turn_finder *finder = context;
    if (finder->turn ||
        mrs_get_terminal_result(mrs_get_status_in_game(finder->search->game, after)) == MRS_DRAWN)
        return;
    mrs_probe_result result = mrs_probe_in_search(finder->search, after);
    unsigned side = !mrs_get_side_to_move(after);
    bool is_win = finder->expected.value == MORRIS_VALUE_WIN ||
                  finder->expected.value == MORRIS_VALUE_UNSURE_WIN;
    if (result.distance + 1 == finder->expected.distance &&
        (mrs_get_winning_side(after, result.value) == side) == is_win)
        finder->turn = turn;
}

/* A turn on a shortest line from `position`. MORRIS_TURN_NONE unless the tables give the position
 * `expected_distance`, which a detour around a draw rule exceeds. */
static morris_turn find_turn_in_tables(mrs_search *search, const mrs_position *position,
                                       int32_t expected_distance)
{
    turn_finder finder = {.search = search, .expected = mrs_probe_in_search(search, position)};
    if (finder.expected.distance == expected_distance)
        mrs_visit_turns(search->rules, position, match_turn, &finder);
    return finder.turn;
}

/* The turn made of the best steps stored for `position`, or MORRIS_TURN_NONE. */
static morris_turn find_turn_in_tt(const mrs_search *search, const mrs_position *position)
{
    const morris_rules *rules = search->rules;
    morris_turn turn = MORRIS_TURN_NONE;
    for (mrs_position current = *position; current.side == position->side;) {
        uint64_t key = mrs_get_tt_key(rules, &current);
        mrs_step step = mrs_find_tt_entry(&search->tt, key).best_step;
        step = step ? step : mrs_find_tt_entry(&search->quiescence_tt, key).best_step;
        /* The entry may belong to another position with the same tag. */
        if (!step || mrs_check_step(rules, &current, step))
            return MORRIS_TURN_NONE;
        turn = turn ? mrs_append_removal(turn, mrs_get_step_point(step)) : step;
        mrs_play_step(rules, &current, step);
    }
    return mrs_normalize_turn(rules, position, turn);
}

/* Whether `last`, which follows `length` turns from the root, occurred earlier among them. */
static bool has_cycle(const morris_game *game, const morris_turn *turns, size_t length,
                      const mrs_position *last)
{
    mrs_position position = *mrs_get_current_position(game);
    for (size_t i = 0; i < length; i++) {
        if (mrs_is_same_position(&position, last))
            return true;
        mrs_play_turn(game->rules, &position, turns[i]);
    }
    return false;
}

size_t mrs_extract_pv(mrs_root *root, const mrs_root_move *move, morris_turn *turns,
                      size_t capacity)
{
    assert(capacity > 0);
    mrs_search *search = &root->search;
    mrs_probe_result result = mrs_get_root_move_result(move);
    bool is_decisive = mrs_is_win_or_loss(result.value) || result.distance > 0;
    size_t max_length =
        is_decisive ? capacity : mrs_min(capacity, (size_t)root->completed_depth + 1);
    mrs_position position = mrs_get_position_after(search->game, move->turn);
    size_t length = 1;
    turns[0] = move->turn;
    while (length < max_length && !mrs_get_status_in_game(search->game, &position) &&
           !has_cycle(search->game, turns, length, &position)) {
        int32_t remaining_distance = result.distance - (int32_t)length;
        morris_turn turn = MORRIS_TURN_NONE;
        /* Lookups can be slow, so they end with the time limit. */
        if (remaining_distance > 0 && search->prober.tables &&
            !mrs_must_stop_search(root, mrs_get_time_ns()))
            turn = find_turn_in_tables(search, &position, remaining_distance);
        turn = turn ? turn : find_turn_in_tt(search, &position);
        if (!turn)
            break;
        mrs_play_turn(search->rules, &position, turn);
        if (is_decisive &&
            mrs_get_terminal_result(mrs_get_status_in_game(search->game, &position)) == MRS_DRAWN)
            break;
        turns[length++] = turn;
    }
    return length;
}
