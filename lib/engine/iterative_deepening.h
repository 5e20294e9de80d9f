/* iterative_deepening.h: runs a search from its root. */
#ifndef MRS_ITERATIVE_DEEPENING_H
#define MRS_ITERATIVE_DEEPENING_H

#include "engine/root.h"

/* Ranks root->moves, of which the caller has set only the turns, until a limit is reached or the
 * ranking is certain. The caller has also set the game, the options, the tables and the callbacks.
 * Returns the status of the first failure in the tables; the ranking is usable even then. */
[[nodiscard]] morris_status mrs_run_root_search(mrs_root *root);

#endif
