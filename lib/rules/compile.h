/* compile.h: computes the derived fields of a morris_rules from its definition. */
#ifndef MRS_COMPILE_H
#define MRS_COMPILE_H

#include "rules/rules.h"

/* Runs all the stages below, in order, on a validated definition. Fails with MORRIS_E_LIMIT or
 * MORRIS_E_MEMORY, after which `rules` can only be released. */
[[nodiscard]] morris_status mrs_compile_rules(morris_rules *rules, morris_error **error);

/* The stages, each in its own file. Those that return bool return false if memory ran out. */
[[nodiscard]] bool mrs_build_move_tables(morris_rules *rules);
[[nodiscard]] bool mrs_build_ban_tables(morris_rules *rules);
[[nodiscard]] bool mrs_build_capture_table(morris_rules *rules);
[[nodiscard]] morris_status mrs_compute_bounds(morris_rules *rules, morris_error **error);
[[nodiscard]] bool mrs_find_symmetries(morris_rules *rules);
[[nodiscard]] bool mrs_compute_fingerprints(morris_rules *rules);

/* These free what the matching stage allocated, even if it failed or never ran. */
void mrs_destroy_move_tables(morris_rules *rules);
void mrs_destroy_ban_tables(morris_rules *rules);

#endif
