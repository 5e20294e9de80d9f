/* state_table.h: a hash table from positions to results, for those that sector files do not index.
 *
 * A sector file indexes men, hands and the side to move. Some rules give a position *extra state*
 * (mrs_has_extra_state): marked points, used lines, scheduled removals and so on. Only a small part
 * of the possible states can arise, so they are listed instead of indexed. */
#ifndef MRS_STATE_TABLE_H
#define MRS_STATE_TABLE_H

#include "tables/tables.h"

struct mrs_state_table {
    uint32_t count;
    mrs_position *positions; /* In order of insertion. */
    mrs_probe_result *results;
    size_t capacity; /* Of both arrays. */
    mrs_hash_index hash_index;
    /* For lazy->stored_states: the table has every state that can be reached from the indexed
     * positions of the first this many sectors. */
    uint32_t covered_sector_count;
    mrs_state_table *next; /* For the list lazy->probed_states. */
};

constexpr uint32_t MRS_NO_STATE = UINT32_MAX;

/* Whether tables of `rules` have a state file. Tables of format 1 have none: the only extra state
 * of their rules is that of no_return, which lasts two turns, so a probe can search it. */
bool mrs_has_state_file(const morris_rules *rules);

/* Returns an empty table, or null if memory ran out. */
[[nodiscard]] mrs_state_table *mrs_create_state_table(void);

/* Frees `table`, which may be null, and those that follow it in the list. */
void mrs_destroy_state_tables(mrs_state_table *table);

/* The index of `position`, or MRS_NO_STATE. `table` may be null. */
uint32_t mrs_find_state(const mrs_state_table *table, const mrs_position *position);

/* Appends `position`, which must not be in the table. Returns false if memory ran out. */
[[nodiscard]] bool mrs_add_state(mrs_state_table *table, const mrs_position *position,
                                 mrs_probe_result result);

/* The key under which state tables hold `position`. In format 2 it is the same for all symmetric
 * images and, unless the sides have different rules, for both colors. */
mrs_position mrs_canonicalize_state(const morris_tables *tables, const mrs_position *position);

/* The stored form of a position that is between turns and not terminal. */
constexpr size_t MRS_STATE_KEY_SIZE = 52;

void mrs_encode_state(const mrs_position *position, uint8_t bytes[static MRS_STATE_KEY_SIZE]);

/* Accepts any bytes, so the result need not be a valid position. */
mrs_position mrs_decode_state(const uint8_t bytes[static MRS_STATE_KEY_SIZE]);

#endif
