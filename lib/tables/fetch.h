/* fetch.h: maps a position to its entry in a sector file and back, and reads that entry.
 *
 * These functions handle *indexed* positions: those between turns, without extra state (see
 * state_table.h). A read is a chain of dependent cache misses, so it is split into stages that
 * prefetch for the next. Several reads that advance together take little longer than one. */
#ifndef MRS_FETCH_H
#define MRS_FETCH_H

#include "tables/probe.h"
#include "tables/tables.h"

/* The index of the sector with the men and hands of `position`, or MRS_NO_SECTOR. */
uint32_t mrs_find_position_sector(const morris_tables *tables, const mrs_position *position);

/* A position within its sector. See occupancy.h. */
typedef struct mrs_table_index {
    uint32_t occupancy_index;
    uint32_t owner_rank; /* The rank of the opponent's men among all the men. */
} mrs_table_index;

/* The entry with `index`, in a sector that has `owner_mask_count` entries for each occupancy. */
static inline mrs_table_index mrs_split_entry_index(uint64_t index, uint32_t owner_mask_count)
{
    return (mrs_table_index){(uint32_t)(index / owner_mask_count),
                             (uint32_t)(index % owner_mask_count)};
}

/* `occupancies` is the index for the number of men in `position`. */
mrs_table_index mrs_get_table_index(const morris_tables *tables,
                                    const mrs_occupancy_index *occupancies,
                                    const mrs_position *position);

/* The inverse of mrs_get_table_index(). Returns false if the entry is not a valid position, for
 * example because the side to move has a winning line. *out then still has the entry's men. */
bool mrs_make_indexed_position(const morris_tables *tables, const mrs_occupancy_index *occupancies,
                               mrs_sector sector, mrs_table_index index, mrs_position *out);

/* A read in progress. */
typedef struct mrs_fetch {
    const mrs_occupancy_index *occupancies;
    uint64_t occupancy; /* Canonical. */
    uint32_t owner_rank;
    mrs_entry_location location;
} mrs_fetch;

/* The three stages. `sector` must be loaded, and not a summary. */
mrs_fetch mrs_begin_fetch(const morris_tables *tables, uint32_t sector,
                          const mrs_occupancy_index *occupancies, const mrs_position *position);
void mrs_advance_fetches(const morris_tables *tables, mrs_fetch *fetches, size_t count);
[[nodiscard]] morris_status mrs_finish_fetch(const morris_tables *tables, const mrs_fetch *fetch,
                                             mrs_probe_result *out, morris_error **error);

/* Reads entry `index` of such a sector directly. Entries are numbered as for
 * mrs_get_sector_position(). */
[[nodiscard]] morris_status mrs_read_stored_result(const morris_tables *tables, uint32_t sector,
                                                   uint64_t index, mrs_probe_result *out,
                                                   morris_error **error);

#endif
