/* probe.h: exact results of positions, for the rest of the library. Every function is thread-safe.
 */
#ifndef MRS_PROBE_H
#define MRS_PROBE_H

#include <morris/tables.h>

#include "position/position.h"

/* The value for the side to move. `distance` is MORRIS_DISTANCE_NONE for a draw, an unknown value,
 * and tables without distances. */
typedef struct mrs_probe_result {
    morris_value value;
    int32_t distance;
} mrs_probe_result;

/* MORRIS_OK if `tables` serve `rules`, or else MORRIS_E_MISMATCH. */
[[nodiscard]] morris_status mrs_check_table_rules(const morris_tables *tables,
                                                  const morris_rules *rules, morris_error **error);

/* Sets *out to the result of any valid `position`, ignoring repetition and the quiet limit. It is
 * unknown after a failure, and if a sector is missing, which takes a few nanoseconds to find. Fails
 * with MORRIS_E_CORRUPT, _MISMATCH, _IO or _MEMORY, or with MORRIS_E_LIMIT for a set-up position
 * that is not stored and is too large to solve on demand. */
[[nodiscard]] morris_status mrs_probe_position(const morris_tables *tables,
                                               const mrs_position *position, mrs_probe_result *out,
                                               morris_error **error);

/* The part of a probe that solves no graph: the mrs_probe_stored_fn of graph_solver.h. */
[[nodiscard]] morris_status mrs_probe_stored_position(const morris_tables *tables,
                                                      const mrs_position *position, bool *is_node,
                                                      mrs_probe_result *out, morris_error **error);

/* The value of a turn to its player, from that of the position after it. */
mrs_probe_result mrs_back_up_result(mrs_probe_result after);

/* Sets *size to the number of entries of the sector with index `sector`, or to 0 if it is missing.
 * Consecutive entries share a block, so reading them in order is far faster than at random. */
[[nodiscard]] morris_status mrs_get_sector_size(const morris_tables *tables, size_t sector,
                                                uint64_t *size, morris_error **error);

/* Sets *out to the position of entry `index`, after mrs_get_sector_size() gave a larger size. White
 * is to move, unless only Black can be. The position may be terminal. Returns false if it is not
 * valid, for example because the side to move has a winning line. */
bool mrs_get_sector_position(const morris_tables *tables, size_t sector, uint64_t index,
                             mrs_position *out);

#endif
