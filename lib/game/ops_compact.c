/* ops_compact.c: the build of ops_body.h for compact rules. */
#define MRS_COMPACT 1
#define OPS_NAME mrs_compact_game_ops
#include "game/ops_body.h"
