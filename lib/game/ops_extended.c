/* ops_extended.c: the build of ops_body.h for rules with any extensions. */
#define OPS_NAME mrs_extended_game_ops
#include "game/ops_body.h"
