/* solution.h: writes a puzzle's solution and defenses as a record. */
#ifndef MRS_SOLUTION_H
#define MRS_SOLUTION_H

#include <morris/record.h>
#include <morris/tables.h>

/* Creates in *out the record for `game`, which has no turns yet and is a win in `distance` turns.
 * It gets at most `max_defenses` variations. *out is null after a failure. */
[[nodiscard]] morris_status mrs_create_puzzle_record(const morris_tables *tables,
                                                     const morris_game *game, uint32_t distance,
                                                     uint32_t max_defenses, morris_record **out,
                                                     morris_error **error);

#endif
