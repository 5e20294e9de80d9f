/* slot.h: one game of a batch.
 *
 * Thousands of full histories would fit no cache, and only the repetition rule needs them. So a
 * slot has the current position, the first position, and a log of the steps between, at two bytes a
 * step. A counting Bloom filter rules out nearly every repetition. A morris_game is built from the
 * log only on request. Starting a new game releases it, and any memory that the log has grown into.
 */
#ifndef MRS_SLOT_H
#define MRS_SLOT_H

#include "game/game.h"

#include <string.h>

constexpr size_t MRS_CACHE_LINE_BYTES = 64;
constexpr unsigned MRS_FILTER_BLOCK_COUNT = 16;

/* A block of 64 counters that saturate at 2. Bit i of exceeds[k] is set if counter i exceeds k. A
 * position increments three counters of one block, so the least of them bounds its occurrences. */
typedef struct mrs_filter_block {
    uint64_t exceeds[2];
} mrs_filter_block;

typedef struct mrs_slot {
    /* A step on the fast path reads only the first cache line, and one block of the filter. */
    alignas(MRS_CACHE_LINE_BYTES) mrs_step *log_end;
    /* The step that makes log_end reach this takes the slow path, because the log is full or the
     * game is truncated. It equals log_end in a finished game. */
    mrs_step *log_limit;
    uint64_t legal_slides; /* mrs_find_legal_slides() of `position`, or else 0. */
    uint64_t random_state;
    mrs_position position;

    mrs_terminal_status terminal_status;
    bool is_marked;        /* Scratch of morris_batch_copy_slots(); false between calls. */
    mrs_step *log;         /* base_log, or a larger array on the heap. */
    mrs_step *base_log;    /* Part of the batch's allocation. */
    morris_game *game;     /* Null, or a game that has played a prefix of the log. */
    uint32_t log_capacity; /* In steps. */
    uint32_t base_log_capacity;
    mrs_position first_position;
    uint32_t uncounted_step_count; /* The first steps of the log do not count towards max_steps. */
    uint32_t replay_count;         /* How often this game's log was replayed to count a position. */
    /* The positions since the last removal, or a superset. Unused if no position can repeat. */
    alignas(MRS_CACHE_LINE_BYTES) mrs_filter_block filter[MRS_FILTER_BLOCK_COUNT];
} mrs_slot;

MRS_INLINE size_t mrs_get_log_length(const mrs_slot *slot)
{
    return (size_t)(slot->log_end - slot->log);
}

/* Gives a zeroed slot the array `base_log`, of `capacity` steps. */
void mrs_init_slot(mrs_slot *slot, mrs_step *base_log, uint32_t capacity);

/* Frees the slot's game and heap log, and empties the log. */
void mrs_release_slot_memory(mrs_slot *slot);

/* Ensures that the log can hold `step_count` steps. False, with no change, if memory runs out. */
[[nodiscard]] bool mrs_reserve_log(mrs_slot *slot, size_t step_count);

/* Moves the log back to base_log, if one more step would fit there. */
void mrs_shrink_log(mrs_slot *slot);

/* These three replace the slot's game, but keep its random state. The last two need a log with
 * capacity for the source's. The caller then sets log_limit. Without `can_repeat`, which is the
 * batch's field, nothing reads the filter, so it is left as it is. */
void mrs_set_slot_position(const morris_rules *rules, mrs_slot *slot, const mrs_position *position,
                           mrs_terminal_status terminal_status, bool can_repeat);
void mrs_set_slot_game(mrs_slot *slot, const morris_game *game);
void mrs_copy_slot(mrs_slot *slot, const mrs_slot *source);

/* Makes `*game` the slot's game, history included. `*game` is null, in which case it is created, or
 * has played a prefix of the log. False if memory runs out; the caller frees `*game` either way. */
[[nodiscard]] bool mrs_replay_slot(const morris_rules *rules, const mrs_slot *slot,
                                   morris_game **game);

/* slot->game, brought up to date; null if memory runs out. */
morris_game *mrs_get_slot_game(const morris_rules *rules, mrs_slot *slot);

MRS_INLINE void mrs_clear_filter(mrs_slot *slot)
{
    /* In parts, or GCC uses a string instruction that has a long start-up time. */
    for (unsigned i = 0; i < MRS_FILTER_BLOCK_COUNT; i += 4)
        memset(slot->filter + i, 0, 4 * sizeof *slot->filter);
}

MRS_INLINE void mrs_prefetch_filter(const mrs_slot *slot)
{
    constexpr size_t BLOCKS_PER_LINE = MRS_CACHE_LINE_BYTES / sizeof(mrs_filter_block);
    for (size_t i = 0; i < MRS_FILTER_BLOCK_COUNT; i += BLOCKS_PER_LINE)
        __builtin_prefetch(&slot->filter[i]);
}

/* The index of the block that holds `position`, and in `*bits` its three bits there. */
MRS_INLINE size_t mrs_locate_in_filter(const mrs_position *position, uint64_t *bits)
{
    static_assert(MRS_FILTER_BLOCK_COUNT == 1 << 4);
    uint64_t hash = mrs_hash_men(position);
    *bits = mrs_bit((hash >> 54) & 63) | mrs_bit((hash >> 48) & 63) | mrs_bit((hash >> 42) & 63);
    return (size_t)(hash >> 60);
}

/* An upper bound on how often `position` has occurred: 0, 1 or UINT32_MAX. */
MRS_INLINE uint32_t mrs_query_filter(const mrs_slot *slot, const mrs_position *position)
{
    uint64_t bits = 0;
    const mrs_filter_block *block = &slot->filter[mrs_locate_in_filter(position, &bits)];
    return bits & ~block->exceeds[1] ? !(bits & ~block->exceeds[0]) : UINT32_MAX;
}

/* Inserts `position`. Returns false only if it is not a draw by `repetition`. */
MRS_INLINE bool mrs_insert_position(const morris_rules *rules, mrs_slot *slot,
                                    const mrs_position *position)
{
    uint64_t bits = 0;
    uint64_t *exceeds = slot->filter[mrs_locate_in_filter(position, &bits)].exceeds;
    bool may_be_drawn = !(bits & ~exceeds[rules->options.repetition != 2]);
    /* A conservative update: if any counter is 0, the position is new, and none need reach 2. */
    exceeds[1] |= bits & (0 - (uint64_t)!(bits & ~exceeds[0]));
    exceeds[0] |= bits;
    return MRS_UNLIKELY(may_be_drawn) && rules->options.repetition;
}

/* Logs `step`, which led to `position`. */
MRS_INLINE void mrs_record_step(mrs_slot *slot, const mrs_position *position, mrs_step step)
{
    /* Without extension state the other words stay 0, so their cache line is left alone. */
#define MRS_STORE_WORD(word) slot->position.word = position->word;
    MRS_FOR_EACH_BASE_WORD(MRS_STORE_WORD)
    if (MRS_EXTENSION_STATE) {
        MRS_FOR_EACH_EXTENSION_BITBOARD(MRS_STORE_WORD)
    }
    *slot->log_end++ = step;
}

#endif
