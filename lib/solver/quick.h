/* quick.h: solves a tiny game on demand, so that the engine can play it perfectly. */
#ifndef MRS_QUICK_H
#define MRS_QUICK_H

#include <morris/solver.h>

/* Solves `rules` in memory, with distances and on the calling thread, if the estimated time is at
 * most 50 ms. Otherwise *out is null, which is not a failure. The choice depends on the rules
 * alone. Fails only with MORRIS_E_MEMORY. */
[[nodiscard]] morris_status mrs_solve_if_quick(const morris_rules *rules, morris_tables **out);

#endif
