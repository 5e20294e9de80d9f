/* transposition_table.h: the transposition table (TT), a cache of search results by position.
 *
 * Each search has its own generation and ignores the entries of earlier ones. That makes it
 * reproducible, and keeps the repetition draws of one game's history out of another's. */
#ifndef MRS_TRANSPOSITION_TABLE_H
#define MRS_TRANSPOSITION_TABLE_H

#include "position/position.h"

/* How an entry's score relates to the true score. */
typedef enum mrs_bound : uint8_t {
    MRS_BOUND_NONE,
    MRS_BOUND_LOWER,
    MRS_BOUND_UPPER,
    MRS_BOUND_EXACT = MRS_BOUND_LOWER | MRS_BOUND_UPPER
} mrs_bound;

constexpr int MRS_NO_STATIC_EVAL = INT16_MIN;
constexpr unsigned MRS_TT_BUCKET_SIZE = 4; /* Entries in a bucket, which fills a cache line. */
constexpr uint32_t MRS_GENERATION_MASK = (1 << 24) - 1;
/* While at least this many turns remain before the quiet limit, the search treats positions that
 * differ only in their quiet count as equal. */
constexpr uint32_t MRS_QUIET_LIMIT_MARGIN = 24;

typedef struct mrs_tt_entry {
    uint64_t tag; /* The high 40 bits of the key, then the generation. */
    int16_t score, static_eval;
    mrs_step best_step; /* Or 0. */
    uint8_t depth;
    mrs_bound bound;
} mrs_tt_entry;

typedef struct mrs_tt {
    void *allocation;
    mrs_tt_entry (*buckets)[MRS_TT_BUCKET_SIZE];
    uint32_t bucket_count, generation;
} mrs_tt;

/* Returns false if memory ran out. Call mrs_destroy_tt() in either case. */
[[nodiscard]] bool mrs_init_tt(mrs_tt *tt, uint32_t size_kib);
void mrs_destroy_tt(mrs_tt *tt);

/* Invalidates every entry, in amortized constant time. */
void mrs_start_tt_generation(mrs_tt *tt);

/* The turns that remain before the quiet limit; 0 if `rules` have none. */
MRS_INLINE uint32_t mrs_get_remaining_quiet_turns(const morris_rules *rules,
                                                  const mrs_position *position)
{
    return rules->options.quiet_limit - mrs_get_quiet_turns(position);
}

/* Whether the search must take the quiet count of `position` into account. */
MRS_INLINE bool mrs_is_near_quiet_limit(const morris_rules *rules, const mrs_position *position)
{
    return mrs_get_quiet_turns(position) &&
           mrs_get_remaining_quiet_turns(rules, position) < MRS_QUIET_LIMIT_MARGIN;
}

MRS_INLINE uint64_t mrs_get_tt_key(const morris_rules *rules, const mrs_position *position)
{
    return mrs_compute_position_key(position, mrs_is_near_quiet_limit(rules, position));
}

MRS_INLINE mrs_tt_entry *mrs_get_tt_bucket(const mrs_tt *tt, uint64_t key)
{
    return tt->buckets[(key & UINT32_MAX) * tt->bucket_count >> 32];
}

/* A copy of the entry for `key`. If there is none, an empty entry that is tagged for `key`. */
MRS_INLINE mrs_tt_entry mrs_find_tt_entry(const mrs_tt *tt, uint64_t key)
{
    const mrs_tt_entry *bucket = mrs_get_tt_bucket(tt, key);
    uint64_t tag = (key & ~(uint64_t)MRS_GENERATION_MASK) | tt->generation;
    for (unsigned i = 0; i < MRS_TT_BUCKET_SIZE; i++)
        if (bucket[i].tag == tag)
            return bucket[i];
    return (mrs_tt_entry){.tag = tag, .static_eval = MRS_NO_STATIC_EVAL};
}

/* Stores `entry`, which mrs_find_tt_entry() tagged for `key`. It replaces the position's own entry,
 * or else one of an earlier generation, or else the shallowest. */
MRS_INLINE void mrs_store_tt_entry(mrs_tt *tt, uint64_t key, mrs_tt_entry entry)
{
    mrs_tt_entry *bucket = mrs_get_tt_bucket(tt, key), *victim = bucket;
    for (mrs_tt_entry *old = bucket; old < bucket + MRS_TT_BUCKET_SIZE; old++) {
        if (old->tag == entry.tag || (old->tag & MRS_GENERATION_MASK) != tt->generation) {
            victim = old;
            break;
        }
        if (old->depth < victim->depth)
            victim = old;
    }
    *victim = entry;
}

#endif
