/* action_set.h: the actions that the rules can allow, which the compact numbering enumerates.
 *
 * On a board of n points the full numbering is a table of 1 + n rows and n columns. Row 0 holds the
 * placings and removals, by point. Row 1 + origin holds the moves from that origin, by destination.
 * The pass takes the entry of the impossible move from point 0 to point 0. */
#ifndef MRS_ACTION_SET_H
#define MRS_ACTION_SET_H

#include "rules/rules.h"

/* Fills in rules->compact_actions. The compact numbering is part of the stable interface, so the
 * result must never change for rules that a release has accepted. */
void mrs_derive_action_set(morris_rules *rules);

#endif
