/* ops_extended.c: mrs_batch_ops for any rules. */
#define MRS_BATCH_OPS_NAME mrs_extended_batch_ops
#include "batch/ops_body.h"
