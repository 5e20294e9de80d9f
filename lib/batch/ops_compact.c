/* ops_compact.c: mrs_batch_ops for compact rules. */
#define MRS_COMPACT 1
#define MRS_BATCH_OPS_NAME mrs_compact_batch_ops
#include "batch/ops_body.h"
