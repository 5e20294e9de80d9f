/* ops_stateless.c: the build of ops_body.h for rules whose extensions add no state to a position.
 */
#define MRS_EXTENSION_STATE 0
#define OPS_NAME mrs_stateless_game_ops
#include "game/ops_body.h"
