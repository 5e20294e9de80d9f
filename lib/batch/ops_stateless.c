/* ops_stateless.c: mrs_batch_ops for rules whose extensions add no state to a position. */
#define MRS_EXTENSION_STATE 0
#define MRS_BATCH_OPS_NAME mrs_stateless_batch_ops
#include "batch/ops_body.h"
