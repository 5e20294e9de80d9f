/* grid.h: the `grid` shorthand. */
#ifndef MRS_GRID_H
#define MRS_GRID_H

#include "definition/keys.h"

/* Generates the nodes of `points`, `edges`, `lines` and `gravity` that the `grid` of `definition`
 * stands for. They are then read like any others, so the fingerprint is that of the long form. */
[[nodiscard]] morris_status mrs_expand_grid(mrs_tree *tree, mrs_definition *definition,
                                            morris_error **error);

#endif
