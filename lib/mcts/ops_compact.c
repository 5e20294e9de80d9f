/* ops_compact.c: mrs_mcts_ops for compact rules. */
#define MRS_COMPACT 1
#define MRS_MCTS_OPS_NAME mrs_compact_mcts_ops
#include "mcts/ops_body.h"
