/* read.h: builds rules from the text of a definition. */
#ifndef MRS_READ_H
#define MRS_READ_H

#include "definition/keys.h"

/* Fills in, validates and compiles the new `rules`, from the `length` bytes of YAML in `text` and
 * from `overrides`, which may be null. */
[[nodiscard]] morris_status mrs_build_rules(morris_rules *rules, const char *text, size_t length,
                                            const char *overrides, morris_error **error);

/* Reads the value `node` of one key into `rules`. `node` is null if the key is not present. Points
 * must be read before the other keys. */
typedef morris_status mrs_key_reader(morris_rules *rules, const mrs_node *node,
                                     morris_error **error);
mrs_key_reader mrs_read_points, mrs_read_edges, mrs_read_lines, mrs_read_own_lines,
    mrs_read_losing_lines, mrs_read_gravity, mrs_read_start; /* read_board.c */
mrs_key_reader mrs_read_bans, mrs_read_captures;             /* read_move_rules.c */
mrs_key_reader mrs_read_layout;                              /* read_layout.c */

/* Sets `*point` to the point that the scalar `node` names. */
[[nodiscard]] morris_status mrs_read_point(const morris_rules *rules, const mrs_node *node,
                                           unsigned *point, morris_error **error);

/* Adds the points of the list `node` to `*points`. With `rejects_duplicates`, a point that is
 * already in the set is an error. */
[[nodiscard]] morris_status mrs_read_point_set(const morris_rules *rules, const mrs_node *node,
                                               const char *subject, bool rejects_duplicates,
                                               uint64_t *points, morris_error **error);

#endif
