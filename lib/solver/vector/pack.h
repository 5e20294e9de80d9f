/* pack.h: converts between a layer's score planes and the codes of a sector file. These are the
 * functions `pack` and `unpack` of mrs_solver_ops. */
#ifndef MRS_PACK_H
#define MRS_PACK_H

#include "solver/job.h"

#define mrs_pack_run MRS_PER_CPU(mrs_pack_run)
#define mrs_unpack_run MRS_PER_CPU(mrs_unpack_run)

void mrs_pack_run(const mrs_job *job, const mrs_workspace *workspace, const mrs_run *run,
                  mrs_sector_header *header);
void mrs_unpack_run(const mrs_job *job, const mrs_workspace *workspace, const mrs_run *run);

#endif
