/* ops_general.c: mrs_batch_ops for any rules without extensions. */
#define MRS_EXTENDED 0
#define MRS_BATCH_OPS_NAME mrs_general_batch_ops
#include "batch/ops_body.h"
