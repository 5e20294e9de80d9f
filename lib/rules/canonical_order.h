/* canonical_order.h: the order of a definition's lists. Fingerprints depend on it. */
#ifndef MRS_CANONICAL_ORDER_H
#define MRS_CANONICAL_ORDER_H

#include "rules/rules.h"

/* Sorts the lines, losing lines, bans, captures and gravity columns and removes duplicates, so that
 * nothing depends on the order in which the definition listed them. */
void mrs_canonicalize_rules(morris_rules *rules);

/* Comparators of mrs_line, mrs_move_rule and mrs_gravity_column, for qsort() and bsearch(). */
int mrs_compare_lines(const void *first, const void *second);
int mrs_compare_move_rules(const void *first, const void *second);
int mrs_compare_gravity_columns(const void *first, const void *second);

#endif
