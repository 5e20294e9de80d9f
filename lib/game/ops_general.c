/* ops_general.c: the build of ops_body.h for any rules without extensions. */
#define MRS_EXTENDED 0
#define OPS_NAME mrs_general_game_ops
#include "game/ops_body.h"
