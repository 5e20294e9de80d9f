/* history.c: lists, undoes and transforms the steps that a game has played. */
#include "game/game.h"
#include "position/turns.h"

/* The index of the entry from which the last turn, finished or not, was played. */
static uint32_t find_last_turn_start(const morris_game *game)
{
    uint32_t start = game->top - 1;
    while (start > MRS_FIRST_ENTRY && mrs_is_mid_turn(&game->entries[start].position))
        start--;
    return start;
}

/* Returns the turn that was played from entry *index, and advances *index to its last step. */
static morris_turn read_turn(const morris_game *game, uint32_t *index)
{
    const mrs_position *before = &game->entries[*index].position;
    morris_turn turn = game->entries[++*index].step;
    while (*index < game->top && mrs_is_mid_turn(&game->entries[*index].position))
        turn = mrs_append_removal(turn, mrs_get_step_point(game->entries[++*index].step));
    return mrs_normalize_turn(game->rules, before, turn);
}

size_t morris_game_played_turns(const morris_game *game, morris_turn *turns, size_t capacity)
{
    if (!game)
        return 0;
    uint32_t index = MRS_FIRST_ENTRY;
    for (size_t i = 0; turns && i < capacity && i < game->turn_count; i++)
        turns[i] = read_turn(game, &index);
    return game->turn_count;
}

size_t morris_game_played_steps(const morris_game *game, morris_step *steps, size_t capacity)
{
    if (!game)
        return 0;
    size_t count = game->top - MRS_FIRST_ENTRY;
    for (size_t i = 0; steps && i < capacity && i < count; i++)
        steps[i] = game->entries[MRS_FIRST_ENTRY + 1 + i].step;
    return count;
}

morris_turn morris_game_last_turn(const morris_game *game)
{
    if (!game || game->top == MRS_FIRST_ENTRY)
        return MORRIS_TURN_NONE;
    uint32_t index = find_last_turn_start(game);
    return read_turn(game, &index);
}

uint32_t morris_game_occurrences(const morris_game *game)
{
    return game ? game->entries[game->top].occurrences : 0;
}

static morris_status undo_turn_or_step(morris_game *game, bool undoes_turn)
{
    if (!game)
        return MORRIS_E_ARGUMENT;
    if (mrs_was_ended_by_players(game))
        mrs_rewind_game(game, game->top);
    else if (game->top > MRS_FIRST_ENTRY)
        mrs_rewind_game(game, undoes_turn ? find_last_turn_start(game) : game->top - 1);
    else
        return MORRIS_E_ILLEGAL;
    return MORRIS_OK;
}

morris_status morris_game_undo_turn(morris_game *game)
{
    return undo_turn_or_step(game, true);
}

morris_status morris_game_undo_step(morris_game *game)
{
    return undo_turn_or_step(game, false);
}

morris_status morris_game_transform(morris_game *game, size_t symmetry)
{
    if (!game || symmetry >= game->rules->symmetry_count)
        return MORRIS_E_ARGUMENT;
    const uint8_t *images = game->rules->symmetries[symmetry];
    for (uint32_t i = MRS_FIRST_ENTRY; i <= game->top; i++) {
        mrs_history_entry *entry = &game->entries[i];
        entry->position = mrs_permute_position(images, &entry->position);
        entry->step = (mrs_step)mrs_permute_turn(images, entry->step);
    }
    mrs_rehash_history(game);
    return MORRIS_OK;
}
