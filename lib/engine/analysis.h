/* analysis.h: creating and filling a morris_analysis. */
#ifndef MRS_ANALYSIS_H
#define MRS_ANALYSIS_H

#include "engine/root.h"

/* An empty analysis with capacity for `line_count` lines, or null if memory ran out. */
[[nodiscard]] morris_analysis *mrs_create_analysis(size_t line_count);

/* Fills root->analysis from the first root->multi_pv_count moves. */
void mrs_update_analysis(mrs_root *root);

#endif
