/* root_tables.h: ranks the root moves by their values in the tables. */
#ifndef MRS_ROOT_TABLES_H
#define MRS_ROOT_TABLES_H

#include "engine/root.h"

/* Sets `known` for each move that the tables hold, and sorts the moves. If they hold all, it also
 * sets the tiers, so that no score can give up the value. Moves that need no search become final.
 * A failure is recorded in the search's prober. */
void mrs_rank_moves_by_tables(mrs_root *root);

#endif
