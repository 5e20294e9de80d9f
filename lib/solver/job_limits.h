/* job_limits.h: chooses a job's threads and memory, and refuses a job that cannot finish. */
#ifndef MRS_JOB_LIMITS_H
#define MRS_JOB_LIMITS_H

#include <morris/solver.h>

#include "solver/job.h"

/* Sets the thread counts, max_memory and memory_limit of the planned `job` from `options`. Where an
 * option is 0, it uses the process's limits; see mrs_read_resource_limits() for `root_directory`.
 */
void mrs_choose_job_limits(mrs_job *job, const morris_solve_options *options,
                           const char *root_directory);

/* Fails, with the job's figures in the message, if its unsolved part exceeds a limit: with
 * MORRIS_E_UNSUPPORTED if that is because of a rule, and otherwise with MORRIS_E_LIMIT. Tables that
 * stay `in_memory` count towards the memory. */
[[nodiscard]] morris_status mrs_check_job_limits(const mrs_job *job, bool in_memory,
                                                 morris_error **error);

#endif
