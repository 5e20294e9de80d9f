/* solver_support.h: which of the solver's algorithms implements a rule set.
 *
 * The solver restates the rules in its vector kernels and in its sector index, so it would return
 * wrong values for a rule that it does not know. Every rule therefore declares its path: an option
 * value in option_table.c, and any other key in key_table.c. */
#ifndef MRS_SOLVER_SUPPORT_H
#define MRS_SOLVER_SUPPORT_H

#include "rules/option_table.h"

typedef struct mrs_solver_support {
    mrs_solver_path path; /* The minimum over all the rules in use. */
    /* The first rule that has `path`, as a definition spells it: "gravity" or "blocked: release".
     * Empty for MRS_SOLVER_PATH_VECTOR. */
    char limiting_rule[MRS_TOKEN_SIZE];
} mrs_solver_support;

mrs_solver_support mrs_get_solver_support(const morris_rules *rules);

#endif
