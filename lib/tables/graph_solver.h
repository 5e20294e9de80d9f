/* graph_solver.h: retrograde analysis of an explicit game graph.
 *
 * The graph comes from the ordinary move generator, so this implements every rule, at about a
 * microsecond per position. The solver uses it for rules that the vector solver lacks, and a probe
 * for a position whose result is not stored.
 *
 * The nodes are the caller's *seeds*, followed by the *states*: the positions that can be reached
 * from them and whose results the tables cannot store in a sector. */
#ifndef MRS_GRAPH_SOLVER_H
#define MRS_GRAPH_SOLVER_H

#include "tables/state_table.h"

/* Sets *is_node if `position`, which is not terminal, must be solved as a state. Otherwise sets
 * *out to its stored result, which is unknown if its sector is missing. */
typedef morris_status (*mrs_probe_stored_fn)(const morris_tables *tables,
                                             const mrs_position *position, bool *is_node,
                                             mrs_probe_result *out, morris_error **error);

typedef struct mrs_graph_problem {
    const morris_tables *tables;
    mrs_probe_stored_fn probe_stored;
    /* Initially empty, or holding canonical positions to solve. It receives every state, with its
     * result. */
    mrs_state_table *states;
    uint32_t max_state_count;

    /* The rest is optional. */
    uint32_t seed_count;
    void *context;
    /* Sets *out to seed `index`. Returns false if that is not a valid position. */
    bool (*get_seed)(void *context, uint32_t index, mrs_position *out);
    /* The index of a position without extra state among the seeds, or `seed_count`. */
    uint32_t (*find_seed)(void *context, const mrs_position *position);
    /* Called every few thousand nodes. A failure stops the analysis. */
    morris_status (*report_progress)(void *context, uint32_t expanded_count, morris_error **error);
} mrs_graph_problem;

/* Solves the graph. `seed_results` has seed_count elements; an invalid seed's result is unknown.
 * Two failures set no message, because the caller knows their context:
 *   MORRIS_E_LIMIT      there are more than max_state_count states
 *   MORRIS_E_NOT_FOUND  a turn leads to a missing sector */
[[nodiscard]] morris_status mrs_solve_graph(const mrs_graph_problem *problem,
                                            mrs_probe_result *seed_results, morris_error **error);

#endif
