/* mcts.c: the baseline opponent for games that have no other engine. It is the library's Monte
 * Carlo tree search with uniform priors, random playouts and proved values (MCTS-Solver). */
#include "player.h"

#include <morris/mcts.h>

#include <stdlib.h>

struct mcts_player {
    morris_mcts *mcts;
    morris_batch *batch;
};

mcts_player *create_mcts_player(const morris_rules *rules, float exploration)
{
    mcts_player *self = allocate_zeroed(1, sizeof *self);
    const morris_mcts_options options = {
        .struct_size = sizeof options, .exploration = exploration, .prove_values = 1};
    morris_error *error = nullptr;
    check_status(morris_mcts_new(rules, 1, &options, &self->mcts, &error), &error);
    check_status(morris_batch_new(rules, 1, nullptr, &self->batch, &error), &error);
    return self;
}

void free_mcts_player(mcts_player *self)
{
    morris_mcts_free(self->mcts);
    morris_batch_free(self->batch);
    free(self);
}

static morris_step choose_step(mcts_player *self, const morris_game *game, uint32_t playout_count,
                               search_cost *cost)
{
    morris_error *error = nullptr;
    check_status(morris_batch_set_game(self->batch, 0, game, &error), &error);
    check_status(morris_mcts_start_search(self->mcts, self->batch, playout_count, &error), &error);
    const morris_batch_buffers no_buffers = {.struct_size = sizeof no_buffers};
    for (size_t leaf_count = 1; leaf_count; cost->nodes += leaf_count) {
        check_status(morris_mcts_select_leaves(self->mcts, &no_buffers, &leaf_count, &error),
                     &error);
        if (leaf_count)
            check_status(morris_mcts_expand_leaves(self->mcts, nullptr, nullptr, &error), &error);
    }
    morris_action action = MORRIS_ACTION_NONE;
    const morris_mcts_results results = {.struct_size = sizeof results, .best_actions = &action};
    check_status(morris_mcts_get_results(self->mcts, &results, &error), &error);
    return morris_game_action_step(game, action);
}

morris_turn choose_mcts_turn(mcts_player *self, const morris_game *game, uint64_t playout_count,
                             search_cost *cost)
{
    morris_game *copy = nullptr;
    check_status(morris_game_copy(game, &copy), nullptr);
    uint32_t step_playouts = playout_count < UINT32_MAX ? (uint32_t)playout_count : UINT32_MAX;
    search_cost removal_cost = {};
    do {
        check_status(morris_game_play_step(copy, choose_step(self, copy, step_playouts, cost)),
                     nullptr);
        cost = &removal_cost;
    } while (morris_game_is_mid_turn(copy));
    morris_turn turn = morris_game_last_turn(copy);
    morris_game_free(copy);
    return turn;
}
