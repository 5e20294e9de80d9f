/* game.h: the morris_game struct.
 *
 * The history is a stack with one entry for each step, so undo is a pop. A chained hash table over
 * the stack counts repetitions in constant time. */
#ifndef MRS_GAME_H
#define MRS_GAME_H

#include <morris/game.h>

#include "position/check.h"
#include "position/terminal.h"

typedef struct mrs_history_entry {
    mrs_position position;
    uint32_t occurrences;    /* Of `position` in the history, up to and including this entry. */
    uint32_t next_in_bucket; /* The index of the latest earlier entry in the same bucket, or 0. */
    /* The latest entry that a placing or a removal led to. No position before it can recur. */
    uint32_t last_irreversible_index;
    mrs_step step; /* That led to `position`; 0 in the first entry. */
} mrs_history_entry;

/* Index 0 is unused, so that 0, which ends a chain, is below every `last_irreversible_index`. */
constexpr uint32_t MRS_FIRST_ENTRY = 1;
constexpr uint32_t MRS_BUCKETS_PER_ENTRY = 2;

struct morris_game {
    const morris_rules *rules;
    const struct mrs_game_ops *ops;
    /* Under rules without extension state, the extension words of all `capacity` entries are 0, so
     * that appending a position need not store them. */
    mrs_history_entry *entries;
    /* The index of the latest entry in each of MRS_BUCKETS_PER_ENTRY * capacity buckets, or 0. */
    uint32_t *buckets;
    uint32_t top;                        /* The index of the current position. */
    uint32_t capacity;                   /* Of `entries`; a power of two. */
    uint32_t turn_count;                 /* Of finished turns. */
    mrs_terminal_status terminal_status; /* Of the current position. That of earlier ones is 0. */
    mrs_history_entry inline_storage[];  /* Holds `entries` and `buckets` until they outgrow it. */
};

/* Allocates a game with no entry, which mrs_restart_game() must then give one. Retains `rules`.
 * Returns null if memory ran out. */
[[nodiscard]] morris_game *mrs_create_empty_game(const morris_rules *rules,
                                                 const struct mrs_game_ops *ops);

/* Creates a game whose first position is `position`. Fails only with MORRIS_E_MEMORY. */
[[nodiscard]] morris_status mrs_create_game(const morris_rules *rules, const mrs_position *position,
                                            morris_game **out);

/* Discards the history and starts from `position`, which may be part of it. Allocates nothing. */
void mrs_restart_game(morris_game *game, const mrs_position *position);

/* Undoes the steps after entry `top`, and any ending for which mrs_was_ended_by_players() holds. */
void mrs_rewind_game(morris_game *game, uint32_t top);

/* Rebuilds the hash table from the entries. */
void mrs_rehash_history(morris_game *game);

/* Doubles the capacity. Returns false if memory ran out. */
[[nodiscard]] bool mrs_grow_history(morris_game *game);

/* Plays all the steps of `turn` or, on failure, none. `turn` is valid, and need not end the turn.
 */
[[nodiscard]] morris_status mrs_play_game_steps(morris_game *game, morris_turn turn);

/* mrs_check_turn() for the current position, or MORRIS_REFUSAL_GAME_OVER. */
mrs_refusal_reason mrs_check_game_turn(const morris_game *game, morris_turn turn,
                                       bool must_end_turn);

MRS_INLINE const mrs_position *mrs_get_current_position(const morris_game *game)
{
    return &game->entries[game->top].position;
}

MRS_INLINE const mrs_position *mrs_get_first_position(const morris_game *game)
{
    return &game->entries[MRS_FIRST_ENTRY].position;
}

/* Whether the game is over for a reason outside the rules: resignation, agreement or the clock. */
MRS_INLINE bool mrs_was_ended_by_players(const morris_game *game)
{
    morris_ending ending = mrs_get_terminal_ending(game->terminal_status);
    return ending == MORRIS_ENDING_RESIGNATION || ending == MORRIS_ENDING_AGREEMENT ||
           ending == MORRIS_ENDING_TIME_FORFEIT;
}

/* Whether one more entry fits. */
MRS_INLINE bool mrs_has_history_capacity(const morris_game *game)
{
    return game->top + 1 < game->capacity;
}

/* Ensures that one more entry fits. Returns false if memory ran out. */
[[nodiscard]] MRS_INLINE bool mrs_reserve_history(morris_game *game)
{
    return MRS_LIKELY(mrs_has_history_capacity(game)) || mrs_grow_history(game);
}

/* The bucket of `position` in a history of `capacity` entries. */
MRS_INLINE size_t mrs_get_bucket_index(uint32_t capacity, const mrs_position *position)
{
    return (size_t)(((mrs_hash_men(position) >> 32) * capacity * MRS_BUCKETS_PER_ENTRY) >> 32);
}

/* The occurrences of `position` in the chain that starts at entry `head`, whose entries before
 * `first_index` are not searched. */
MRS_INLINE uint32_t mrs_count_in_chain(const mrs_history_entry *entries, uint32_t head,
                                       uint32_t first_index, const mrs_position *position)
{
    for (uint32_t i = head; MRS_UNLIKELY(i >= first_index); i = entries[i].next_in_bucket)
        if (mrs_is_same_position(&entries[i].position, position))
            return entries[i].occurrences;
    return 0;
}

/* Appends `position`, which `step` led to, and returns its occurrences. The caller has reserved the
 * entry, and sets `terminal_status`. */
MRS_INLINE uint32_t mrs_append_history(morris_game *game, const mrs_position *position,
                                       mrs_step step)
{
    assert(mrs_has_history_capacity(game));
    mrs_history_entry *entries = game->entries;
    uint32_t top = game->top + 1;
    bool is_reversible = mrs_is_reversible_step(step);
    uint32_t last_irreversible_index =
        is_reversible ? entries[top - 1].last_irreversible_index : top;

    uint32_t *bucket = &game->buckets[mrs_get_bucket_index(game->capacity, position)];
    uint32_t head = *bucket;
    uint32_t occurrences = 1;
    if (is_reversible)
        occurrences += mrs_count_in_chain(entries, head, last_irreversible_index, position);
    game->top = top;
    game->turn_count += !mrs_is_mid_turn(position);
    *bucket = top;
    mrs_history_entry *entry = &entries[top];
    mrs_spill_position(&entry->position, position);
    entry->occurrences = occurrences;
    entry->next_in_bucket = head;
    entry->last_irreversible_index = last_irreversible_index;
    entry->step = step;
    return occurrences;
}

/* mrs_append_history(), and then sets `terminal_status`. */
MRS_INLINE void mrs_push_position(morris_game *game, const mrs_position *position, mrs_step step)
{
    const morris_rules *rules = game->rules;
    uint32_t occurrences = mrs_append_history(game, position, step);
    game->terminal_status = mrs_get_status_with_draws(rules, position, occurrences);
}

/* The occurrences in the history of `position`, which is reachable from the current position. */
MRS_INLINE uint32_t mrs_count_repetitions(const morris_game *game, const mrs_position *position)
{
    uint32_t head = game->buckets[mrs_get_bucket_index(game->capacity, position)];
    return mrs_count_in_chain(game->entries, head, game->entries[game->top].last_irreversible_index,
                              position);
}

#endif
