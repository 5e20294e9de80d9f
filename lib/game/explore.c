/* explore.c: random play and perft. */
#include "base/sized_struct.h"
#include "game/ops.h"

constexpr uint32_t DEFAULT_MAX_TURNS = 10000;
constexpr uint32_t MAX_PERFT_DEPTH = 128;
constexpr uint64_t STEPS_PER_REPORT = 1 << 21;

morris_turn morris_game_random_turn(const morris_game *game, uint64_t *seed)
{
    if (!game || !seed || game->terminal_status)
        return MORRIS_TURN_NONE;
    return game->ops->choose_random_turn(game, seed);
}

morris_step morris_game_random_step(const morris_game *game, uint64_t *seed)
{
    if (!game || !seed || game->terminal_status)
        return MORRIS_TURN_NONE;
    return game->ops->choose_random_step(game, seed);
}

morris_status morris_game_play_random(morris_game *game, uint64_t *seed, uint32_t max_turns)
{
    if (!game || !seed)
        return MORRIS_E_ARGUMENT;
    uint32_t top = game->top;
    uint64_t max_turn_count =
        (uint64_t)game->turn_count + (max_turns ? max_turns : DEFAULT_MAX_TURNS);
    if (game->terminal_status || game->ops->play_random(game, seed, max_turn_count))
        return MORRIS_OK;
    mrs_rewind_game(game, top);
    return MORRIS_E_MEMORY;
}

/* Adds to `totals` the playout that led from `root` to `game`. */
static void add_playout(const morris_game *root, const morris_game *game,
                        morris_playout_totals *totals)
{
    morris_outcome outcome = morris_game_outcome(game);
    totals->white_wins += outcome == MORRIS_OUTCOME_WHITE_WINS;
    totals->black_wins += outcome == MORRIS_OUTCOME_BLACK_WINS;
    totals->draws += outcome == MORRIS_OUTCOME_DRAW;
    totals->unfinished += outcome == MORRIS_OUTCOME_NONE;
    totals->turns += game->turn_count - root->turn_count;
    totals->steps += game->top - root->top;
}

/* Runs `count` playouts in `game`, a copy of `root`, and rewinds it after each. */
[[nodiscard]] static morris_status run_playouts(const morris_game *root, morris_game *game,
                                                uint64_t count, morris_playout_options *options,
                                                morris_playout_totals *totals)
{
    uint64_t next_report = 0;
    for (uint64_t i = 0; i < count; i++) {
        /* Playouts count as work too, so that reports continue if they have no steps. */
        if (options->progress && totals->steps + i >= next_report) {
            next_report = totals->steps + i + STEPS_PER_REPORT;
            if (!options->progress(options->context, i, count))
                return MORRIS_E_CANCELLED;
        }
        MRS_TRY(morris_game_play_random(game, &options->seed, options->max_turns));
        add_playout(root, game, totals);
        if (!root->terminal_status)
            mrs_rewind_game(game, root->top);
    }
    return MORRIS_OK;
}

morris_status morris_game_playouts(const morris_game *game, uint64_t count,
                                   const morris_playout_options *options,
                                   morris_playout_totals *totals)
{
    if (!game || !mrs_is_sized_struct(totals))
        return MORRIS_E_ARGUMENT;
    morris_playout_options own_options;
    MRS_TRY(mrs_read_sized_struct(options, &own_options, sizeof own_options, nullptr));
    morris_game *copy = nullptr;
    MRS_TRY(morris_game_copy(game, &copy));
    morris_playout_totals own_totals = {};
    morris_status status = run_playouts(game, copy, count, &own_options, &own_totals);
    morris_game_free(copy);
    MRS_TRY(status);
    mrs_write_sized_struct(totals, &own_totals, sizeof own_totals);
    return MORRIS_OK;
}

morris_status morris_game_perft(const morris_game *game, uint32_t depth,
                                const morris_perft_options *options, uint64_t *count)
{
    if (!game || !count)
        return MORRIS_E_ARGUMENT;
    if (depth > MAX_PERFT_DEPTH)
        return MORRIS_E_LIMIT;
    mrs_perft_state state = {.rules = game->rules, .leaf_count = depth == 0};
    MRS_TRY(mrs_read_sized_struct(options, &state.options, sizeof state.options, nullptr));
    const mrs_position *position = mrs_get_current_position(game);
    if (depth && !mrs_get_terminal_status(game->rules, position)) {
        state.root_count = game->ops->list_legal_turns(game, nullptr, 0);
        game->ops->run_perft(&state, position, depth);
    }
    if (state.is_canceled)
        return MORRIS_E_CANCELLED;
    *count = state.leaf_count;
    return MORRIS_OK;
}
