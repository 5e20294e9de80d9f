/* ops_general.c: mrs_mcts_ops for any rules without extensions. */
#define MRS_EXTENDED 0
#define MRS_MCTS_OPS_NAME mrs_general_mcts_ops
#include "mcts/ops_body.h"
