/* ops.h: the function table of a game's hot operations. ops_body.h is compiled for each build of
 * position/position.h and each CPU level, and a game gets the table that fits its rules.
 *
 * The callers have checked the arguments for null. */
#ifndef MRS_GAME_OPS_H
#define MRS_GAME_OPS_H

#include <morris/explore.h>

#include "game/game.h"

typedef struct mrs_perft_state {
    const morris_rules *rules;
    morris_perft_options options;
    uint64_t leaf_count;
    uint64_t completed_root_count, root_count; /* The turns of the root, for `options.progress`. */
    uint32_t nodes_until_report;               /* Counts interior nodes. */
    bool is_canceled;
} mrs_perft_state;

typedef struct mrs_game_ops {
    /* Checks `step`, which may be any value, and that the game is not over. */
    morris_status (*play_step)(morris_game *game, morris_step step);

    /* The rest require a game that is not over. */
    size_t (*list_legal_steps)(const morris_game *game, morris_step *steps, size_t capacity);
    size_t (*list_legal_turns)(const morris_game *game, morris_turn *turns, size_t capacity);
    morris_step (*choose_random_step)(const morris_game *game, uint64_t *seed);
    morris_turn (*choose_random_turn)(const morris_game *game, uint64_t *seed);
    /* Plays random steps until the game ends or has `max_turn_count` turns. Returns false if memory
     * ran out. */
    bool (*play_random)(morris_game *game, uint64_t *seed, uint64_t max_turn_count);
    /* Adds to state->leaf_count. `position` is not terminal, and `depth` is at least 1. */
    void (*run_perft)(mrs_perft_state *state, const mrs_position *position, unsigned depth);
} mrs_game_ops;

MRS_CPU_DECLARE(const mrs_game_ops, mrs_compact_game_ops);
MRS_CPU_DECLARE(const mrs_game_ops, mrs_general_game_ops);
MRS_CPU_DECLARE(const mrs_game_ops, mrs_stateless_game_ops);
MRS_CPU_DECLARE(const mrs_game_ops, mrs_extended_game_ops);

#endif
