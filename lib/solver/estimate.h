/* estimate.h: predicts the memory, disk space and time of a job, from its configuration alone. */
#ifndef MRS_ESTIMATE_H
#define MRS_ESTIMATE_H

#include <morris/solver.h>

#include "solver/job.h"

constexpr uint64_t MRS_OVERHEAD_BYTES = 10 << 20;       /* Mostly a batch of compressed blocks. */
constexpr uint64_t MRS_THREAD_OVERHEAD_BYTES = 1 << 19; /* A zstd context, and the stack in use. */

/* The graph solver's cost for a node with its edges, and the memory of an entry in a state table.
 */
constexpr double MRS_GRAPH_NODE_BYTES = 400;
constexpr uint64_t MRS_GRAPH_NODE_NS = 4000;
constexpr double MRS_STATE_BYTES = 160;

/* The figures for the components that are not solved. The number of states is only a guess, and is
 * multiplied by `state_scale`: 1 gives the best estimate, and less a lower bound. */
morris_estimate mrs_estimate_job(const mrs_job *job, double state_scale);

/* The time that one thread takes for `component`, and for the whole plan. */
uint64_t mrs_estimate_component_ns(const mrs_job *job, const mrs_layer_component *component);
double mrs_estimate_plan_ns(const mrs_job *job);

/* A lower bound on mrs_estimate_plan_ns() for the whole game, which needs no plan. */
double mrs_estimate_min_game_ns(const morris_rules *rules);

/* The sizes of the arrays of an mrs_workspace. */
typedef struct mrs_workspace_sizes {
    double plane_words; /* Of one plane. */
    double all_plane_words, plan_cache_words, list_words, vector_index_words, stream_words;
    double bytes; /* Of all the arrays, including `codes`. */
} mrs_workspace_sizes;

mrs_workspace_sizes mrs_get_workspace_sizes(const mrs_job *job);

#endif
