/* root.c: see root.h. */
#include "engine/root.h"

#include "engine/stop.h"

constexpr uint32_t VARIED_TURN_COUNT = 4;

bool mrs_must_stop_search(const mrs_root *root, uint64_t now_ns)
{
    uint64_t time_limit_ns = root->options.time_ms * (uint64_t)1'000'000;
    return (time_limit_ns && now_ns - root->start_time_ns >= time_limit_ns) ||
           mrs_is_stop_requested(root->stop);
}

/* The search can add to a result from tables without distances: it can prove a distance, or that an
 * unsure value is exact.
 */
mrs_probe_result mrs_get_root_move_result(const mrs_root_move *move)
{
    mrs_probe_result proved = mrs_convert_score_to_result(move->score);
    return move->is_final || proved.value == MORRIS_VALUE_UNKNOWN ? move->known : proved;
}

/* The move's tier, updated with what the search has proved. A distance adds one to the magnitude.
 */
static int get_proved_tier(const mrs_root_move *move)
{
    if (!move->tier)
        return 0;
    mrs_probe_result result = mrs_get_root_move_result(move);
    if (!mrs_is_win_or_loss(result.value))
        return move->tier;
    return (move->tier > 0 ? 1 : -1) * (result.distance == MORRIS_DISTANCE_NONE ? 2 : 3);
}

bool mrs_is_better_root_move(const mrs_root_move *a, const mrs_root_move *b)
{
    int difference = get_proved_tier(a) - get_proved_tier(b);
    return difference ? difference > 0 : a->score > b->score;
}

static int compare_root_moves(const void *first, const void *second)
{
    const mrs_root_move *a = first, *b = second;
    if (mrs_is_better_root_move(a, b))
        return -1;
    if (mrs_is_better_root_move(b, a))
        return 1;
    return (a->sort_index > b->sort_index) - (a->sort_index < b->sort_index);
}

void mrs_sort_root_moves(mrs_root_move *moves, size_t count)
{
    for (size_t i = 0; i < count; i++)
        moves[i].sort_index = (uint32_t)i;
    qsort(moves, count, sizeof *moves, compare_root_moves);
}

bool mrs_should_vary_opening(const mrs_root *root)
{
    const morris_game *game = root->search.game;
    const mrs_position *position = mrs_get_current_position(game);
    uint32_t placed_count =
        game->rules->hand[0] + game->rules->hand[1] - position->own_hand - position->opponent_hand;
    return root->options.seed && game->turn_count < VARIED_TURN_COUNT &&
           placed_count < VARIED_TURN_COUNT;
}
