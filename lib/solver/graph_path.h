/* graph_path.h: solves a game with the graph solver (tables/graph_solver.h), for the rules that
 * truth tables do not implement. It runs on one thread. */
#ifndef MRS_GRAPH_PATH_H
#define MRS_GRAPH_PATH_H

#include "solver/job.h"

/* The default of job->max_graph_positions. */
constexpr uint32_t MRS_MAX_GRAPH_POSITIONS = 30000000;

/* Solves and saves each unsolved component of the initialized `job`, and writes the state file.
 * Fails with MORRIS_E_UNSUPPORTED if the states turn out to exceed job->max_graph_positions, or
 * with MORRIS_E_LIMIT if they exceed its memory. */
[[nodiscard]] morris_status mrs_run_graph_path(mrs_job *job, morris_error **error);

#endif
