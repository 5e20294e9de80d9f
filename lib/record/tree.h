/* tree.h: the links of a record's tree, and games that move through it. No function recurses. */
#ifndef MRS_RECORD_TREE_H
#define MRS_RECORD_TREE_H

#include "record/record.h"

/* Appends a node with `turn` as the last child of `parent`. Returns MORRIS_NODE_NONE if memory ran
 * out. The caller has checked `turn`, and updates the main line if that changes. */
[[nodiscard]] morris_node mrs_append_child(morris_record *record, morris_node parent,
                                           morris_turn turn);

/* Removes `node` from its parent's list of children. */
void mrs_unlink_node(morris_record *record, morris_node node);

/* Inserts `node`, which is unlinked, into its parent's children before `next_sibling`, or last if
 * that is MORRIS_NODE_NONE. */
void mrs_link_node(morris_record *record, morris_node node, morris_node next_sibling);

/* Unlinks `node`, and marks it and its descendants as deleted. */
void mrs_delete_subtree(morris_record *record, morris_node node);

/* The last node of the line that follows the first children from `node`. */
morris_node mrs_find_line_end(const morris_record *record, morris_node node);

/* Rebuilds the tree as one line: the turns of the main cursor's game, including an unfinished one,
 * and its ending. The node at depth d is MORRIS_NODE_ROOT + d. Annotations are not touched. */
[[nodiscard]] morris_status mrs_build_main_line(morris_record *record);

/* Initializes `cursor`, which is all zeros, at the root. */
[[nodiscard]] morris_status mrs_init_cursor(const morris_record *record, mrs_tree_cursor *cursor);
void mrs_destroy_cursor(mrs_tree_cursor *cursor);

/* Moves `cursor` to `target` through their common ancestor, in time proportional to the length of
 * that path. Any ending by the players is undone. On failure the cursor is at some valid node. */
[[nodiscard]] morris_status mrs_seek_node(const morris_record *record, mrs_tree_cursor *cursor,
                                          morris_node target);

/* Whether the turn of the cursor's node still owes removals. */
bool mrs_is_turn_unfinished(const morris_record *record, const mrs_tree_cursor *cursor);

/* Sets the `ending` and `outcome` of `node` to those of `game` if the players ended it, else to 0.
 */
void mrs_store_ending(mrs_record_node *node, const morris_game *game);

/* Ends `game` with `outcome` and `ending`, one of those that the players decide, unless `ending` is
 * MORRIS_ENDING_NONE or the game is already over. */
void mrs_apply_ending(morris_game *game, morris_ending ending, morris_outcome outcome);

/* Makes `end` the last node of the main line, and updates the main cursor. The caller relinks the
 * nodes to match afterwards. On failure the record is unchanged. */
[[nodiscard]] morris_status mrs_set_main_line_end(morris_record *record, morris_node end);

#endif
