/* verify.h: the sampled verification with which every solve ends. */
#ifndef MRS_VERIFY_H
#define MRS_VERIFY_H

#include "solver/job.h"

/* The time that mrs_verify_job() aims for: a small fraction of the estimate for the plan. */
uint64_t mrs_get_verification_ns(const mrs_job *job);

/* Checks a sample of the plan's sectors and states as morris_tables_verify() does, and adds
 * mrs_get_verification_ns() to the progress. The sample is the same in every run. */
[[nodiscard]] morris_status mrs_verify_job(const mrs_job *job, morris_error **error);

#endif
