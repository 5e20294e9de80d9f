/* capture_bound.h: the maximum number of men that the `captures` of one move can remove. */
#ifndef MRS_CAPTURE_BOUND_H
#define MRS_CAPTURE_BOUND_H

#include "rules/rules.h"

/* Returns an upper bound on that number, and sets `*destination` to where such a move ends. Once
 * the result exceeds MRS_MAX_REMOVALS it is no longer maximized. Requires `total_men`. */
unsigned mrs_get_max_captured_men(const morris_rules *rules, unsigned *destination);

#endif
