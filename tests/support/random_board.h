/* random_board.h: the lists of a random definition. Only random_definition.c uses it. */
#ifndef TESTS_RANDOM_BOARD_H
#define TESTS_RANDOM_BOARD_H

#include "support/random_definition.h"

/* Adds names, edges, lines, bans and the lists that the random_extension flags in `extensions` ask
 * for to `rules`, whose options are already set. */
void generate_board(rng_state *rng, unsigned extensions, model_rules *rules);

#endif
