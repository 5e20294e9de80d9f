/* job_memory.h: a job's large allocations, which count towards its memory limit, and their sizes.
 */
#ifndef MRS_JOB_MEMORY_H
#define MRS_JOB_MEMORY_H

#include "solver/job.h"

/* The stride in words between the planes of an occupancy of `men` points. It is a double so that an
 * estimate can use it for any game. */
double mrs_get_plane_words(const mrs_solver_ops *ops, unsigned men);

/* The longest frontier list of an occupancy of `men` points that is cheaper to propagate than its
 * whole plane. This and the next threshold are tuned on the Morris games. */
static inline uint32_t mrs_get_frontier_capacity(unsigned men)
{
    return (men > 12 ? 1U << (men - 8) : 16) - 1;
}

/* Up to this many loss candidates of such an occupancy are cheaper to check one by one. */
static inline uint32_t mrs_get_candidate_capacity(unsigned men)
{
    return (men > 9 ? 1U << (men - 9) : 0) + 10;
}

/* The prefetched reads that such a check queues before it uses the first. */
constexpr uint32_t MRS_MAX_QUEUED_READS = 64;

/* The bytes per occupancy in the arrays of mrs_retrograde_state: two frontier lists, and 18 for
 * their sizes, the resolve plies, the dirty flags and the worklist. */
static inline double mrs_get_retrograde_array_bytes(unsigned men)
{
    return 8.0 * (mrs_get_frontier_capacity(men) + 1) + 18;
}

/* Returns zeroed memory aligned to 64 bytes, or null if there is none. It first evicts unpinned
 * layers to stay within job->memory_limit, and exceeds that limit if eviction does not suffice. */
[[nodiscard]] void *mrs_allocate_job_memory(mrs_job *job, double bytes);

/* `memory` may be null. `bytes` is the size that was requested. */
void mrs_free_job_memory(mrs_job *job, void *memory, size_t bytes);

/* Allocates `plane_count` zeroed planes for each of `occupancy_count` occupancies of `men` points.
 */
[[nodiscard]] morris_status mrs_create_truth_tables(mrs_job *job, size_t occupancy_count,
                                                    unsigned men, unsigned plane_count,
                                                    mrs_truth_tables *tables, morris_error **error);

/* Leaves `tables` empty, and accepts empty ones. */
void mrs_free_truth_tables(mrs_job *job, mrs_truth_tables *tables);

#endif
