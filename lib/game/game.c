/* game.c: the storage of a game's history: allocation, growth, truncation and copying. */
#include "game/game.h"

#include <stdlib.h>
#include <string.h>

/* A new game is then smaller than 1 KiB, which glibc serves from its per-thread cache. */
constexpr uint32_t MIN_CAPACITY = 8;
constexpr uint32_t MAX_CAPACITY = SIZE_MAX > UINT32_MAX ? 1U << 30 : 1U << 24;
constexpr size_t BUCKET_BYTES_PER_ENTRY = MRS_BUCKETS_PER_ENTRY * sizeof(uint32_t);
constexpr size_t BYTES_PER_ENTRY = sizeof(mrs_history_entry) + BUCKET_BYTES_PER_ENTRY;

/* `storage` has capacity * BYTES_PER_ENTRY bytes: the entries, followed by the buckets. */
static void set_storage(morris_game *game, mrs_history_entry *storage, uint32_t capacity)
{
    game->entries = storage;
    game->buckets = (uint32_t *)(storage + capacity);
    game->capacity = capacity;
}

static void release_storage(morris_game *game)
{
    if (MRS_UNLIKELY(game->entries != game->inline_storage))
        free(game->entries);
}

/* Zeroes the entries after `top`, for the invariant of `entries`. */
MRS_INLINE void clear_unused_entries(morris_game *game)
{
    memset(game->entries + game->top + 1, 0,
           (game->capacity - game->top - 1) * sizeof *game->entries);
}

/* Leaves the history uninitialized. */
MRS_INLINE morris_game *allocate_game(const morris_rules *rules, const struct mrs_game_ops *ops,
                                      uint32_t capacity)
{
    morris_game *game = malloc(sizeof *game + capacity * BYTES_PER_ENTRY);
    if (MRS_UNLIKELY(!game))
        return nullptr;
    set_storage(game, game->inline_storage, capacity);
    game->rules = mrs_retain_rules(rules);
    game->ops = ops;
    return game;
}

/* The minimum capacity that holds the entry at index `top`. */
static uint32_t get_required_capacity(uint32_t top)
{
    uint32_t capacity = MIN_CAPACITY;
    while (capacity <= top)
        capacity *= 2;
    return capacity;
}

/* Inserts all entries into the hash table, which is empty. */
MRS_INLINE void link_entries(morris_game *game)
{
    mrs_history_entry *entries = game->entries;
    for (uint32_t i = MRS_FIRST_ENTRY, top = game->top, capacity = game->capacity; i <= top; i++) {
        uint32_t *bucket = &game->buckets[mrs_get_bucket_index(capacity, &entries[i].position)];
        entries[i].next_in_bucket = *bucket;
        *bucket = i;
    }
}

void mrs_rehash_history(morris_game *game)
{
    memset(game->buckets, 0, game->capacity * BUCKET_BYTES_PER_ENTRY);
    link_entries(game);
}

/* Discards the entries after `top`. The caller updates `turn_count` and `terminal_status`. */
MRS_INLINE void truncate_history(morris_game *game, uint32_t top)
{
    const mrs_history_entry *entries = game->entries;
    uint32_t old_top = game->top, capacity = game->capacity;
    game->top = top;
    /* If most of the history is discarded, rehashing the rest is faster than unlinking. */
    if (MRS_UNLIKELY(old_top - top > top + capacity / 32 + 2)) {
        mrs_rehash_history(game);
        return;
    }
    for (uint32_t i = old_top; i > top; i--)
        game->buckets[mrs_get_bucket_index(capacity, &entries[i].position)] =
            entries[i].next_in_bucket;
}

/* Copies the history of `source`, but not its buckets. */
MRS_INLINE void copy_entries(morris_game *game, const morris_game *source)
{
    assert(source->top < game->capacity);
    game->top = source->top;
    game->turn_count = source->turn_count;
    game->terminal_status = source->terminal_status;
    mrs_history_entry *to = game->entries + MRS_FIRST_ENTRY;
    const mrs_history_entry *from = source->entries + MRS_FIRST_ENTRY;
    if (MRS_LIKELY(source->top == MRS_FIRST_ENTRY))
        *to = *from;
    else
        memcpy(to, from, source->top * sizeof *to);
}

[[nodiscard]] static bool resize_history(morris_game *game, uint32_t capacity)
{
    mrs_history_entry *storage =
        capacity <= MAX_CAPACITY ? malloc(capacity * BYTES_PER_ENTRY) : nullptr;
    if (!storage)
        return false;
    memcpy(storage + MRS_FIRST_ENTRY, game->entries + MRS_FIRST_ENTRY, game->top * sizeof *storage);
    release_storage(game);
    set_storage(game, storage, capacity);
    clear_unused_entries(game);
    mrs_rehash_history(game);
    return true;
}

bool mrs_grow_history(morris_game *game)
{
    return resize_history(game, game->capacity * 2);
}

/* The turns that end after entry `first`, up to and including entry `last`. */
MRS_INLINE uint32_t count_turns_between(const morris_game *game, uint32_t first, uint32_t last)
{
    uint32_t count = 0;
    for (uint32_t i = first + 1; i <= last; i++)
        count += !mrs_is_mid_turn(&game->entries[i].position);
    return count;
}

void mrs_rewind_game(morris_game *game, uint32_t top)
{
    assert(top >= MRS_FIRST_ENTRY && top <= game->top);
    if (top < game->top || mrs_was_ended_by_players(game))
        game->terminal_status = 0;
    /* Count the shorter of the part that is kept and the part that is discarded. */
    game->turn_count = top < game->top - top
                           ? count_turns_between(game, MRS_FIRST_ENTRY, top)
                           : game->turn_count - count_turns_between(game, top, game->top);
    truncate_history(game, top);
}

morris_game *mrs_create_empty_game(const morris_rules *rules, const struct mrs_game_ops *ops)
{
    morris_game *game = allocate_game(rules, ops, MIN_CAPACITY);
    if (game) {
        game->top = game->turn_count = 0;
        clear_unused_entries(game);
        mrs_rehash_history(game);
    }
    return game;
}

void mrs_restart_game(morris_game *game, const mrs_position *position)
{
    const mrs_position first = *position;
    truncate_history(game, 0);
    mrs_push_position(game, &first, MORRIS_TURN_NONE);
    game->turn_count = 0;
}

MRS_INLINE morris_status copy_with_capacity(const morris_game *game, uint32_t capacity,
                                            morris_game **out)
{
    morris_game *copy = *out = allocate_game(game->rules, game->ops, capacity);
    if (MRS_UNLIKELY(!copy))
        return MORRIS_E_MEMORY;
    copy_entries(copy, game);
    clear_unused_entries(copy);
    if (MRS_LIKELY(capacity == game->capacity))
        memcpy(copy->buckets, game->buckets, capacity * BUCKET_BYTES_PER_ENTRY);
    else
        mrs_rehash_history(copy);
    return MORRIS_OK;
}

static MRS_NOINLINE morris_status copy_any_game(const morris_game *game, morris_game **out)
{
    if (out)
        *out = nullptr;
    if (!game || !out)
        return MORRIS_E_ARGUMENT;
    return copy_with_capacity(game, get_required_capacity(game->top), out);
}

morris_status morris_game_copy(const morris_game *game, morris_game **out)
{
    /* With a constant capacity, the compiler inlines the copying of the buckets. */
    if (game && out && game->capacity == MIN_CAPACITY)
        return copy_with_capacity(game, MIN_CAPACITY, out);
    return copy_any_game(game, out);
}

morris_status morris_game_assign(morris_game *game, const morris_game *source)
{
    if (!game || !source)
        return MORRIS_E_ARGUMENT;
    if (game == source)
        return MORRIS_OK;
    if (game->capacity <= source->top && !resize_history(game, get_required_capacity(source->top)))
        return MORRIS_E_MEMORY;
    truncate_history(game, 0);
    if (game->rules != source->rules) {
        clear_unused_entries(game);
        mrs_release_rules(game->rules);
        game->rules = mrs_retain_rules(source->rules);
        game->ops = source->ops;
    }
    copy_entries(game, source);
    link_entries(game);
    return MORRIS_OK;
}

void morris_game_reset(morris_game *game)
{
    if (game)
        mrs_rewind_game(game, MRS_FIRST_ENTRY);
}

void morris_game_free(morris_game *game)
{
    if (!game)
        return;
    const morris_rules *rules = game->rules;
    release_storage(game);
    free(game);
    mrs_release_rules(rules);
}

const morris_rules *morris_game_rules(const morris_game *game)
{
    return game ? game->rules : nullptr;
}
