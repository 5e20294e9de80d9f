/* principal_variation.h: recovers the expected line of play after a search. */
#ifndef MRS_PRINCIPAL_VARIATION_H
#define MRS_PRINCIPAL_VARIATION_H

#include "engine/root.h"

/* Stores the principal variation (PV) of `move`, starting with its own turn, and returns its
 * length, from 1 to `capacity`. */
size_t mrs_extract_pv(mrs_root *root, const mrs_root_move *move, morris_turn *turns,
                      size_t capacity);

#endif
