/* ops_extended.c: mrs_mcts_ops for any rules. */
#define MRS_MCTS_OPS_NAME mrs_extended_mcts_ops
#include "mcts/ops_body.h"
