/** @file node.h
 * The tree of turns in a record: navigating, editing and annotating it. */
#ifndef MORRIS_NODE_H
#define MORRIS_NODE_H

#include <morris/record.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup node Game trees
 * The main line and variations of a record, as a tree of checked turns.
 *
 * The root is the first position. Every other node is a turn and the position after it. A node's
 * first child continues its line, and the other children are variations. The main line follows the
 * first children from the root. To undo a turn go to the parent, and to redo it go to the child.
 *
 * A node is an integer that identifies it within its record and the record's copies. Edits never
 * renumber nodes or reuse a number. Given a node that is deleted or unknown, a function returns
 * #MORRIS_E_ARGUMENT or an empty value. A function that fails leaves the record unchanged.
 *
 * A resignation, agreed draw or loss on time belongs to the node at which it happened. It is the
 * record's result whenever the main line ends at that node.
 *
 * If morris_record_set_game() changes the draw rules, a variation may run past a draw. A function
 * that has to play such a turn returns #MORRIS_E_ILLEGAL.
 * @{
 */

/** A node of a record's tree. */
typedef uint32_t morris_node;

/** Special values of ::morris_node. */
enum {
    MORRIS_NODE_NONE = 0, /**< No node. */
    MORRIS_NODE_ROOT = 1  /**< The first position of every record. It has no turn. */
};

/** @name Navigating
 * @{ */

/**
 * Gets a node of the main line, in constant time.
 * @param record The record.
 * @param depth  The number of turns from the root. morris_record_turns() gives that of the end.
 * @return The node, or #MORRIS_NODE_NONE if the main line is shorter.
 * @since 1.1
 */
MORRIS_API morris_node morris_record_get_node(const morris_record *record, size_t depth);

/**
 * Gets the parent of a node.
 * @param record The record.
 * @param node   The node.
 * @return The parent, or #MORRIS_NODE_NONE for the root.
 * @since 1.1
 */
MORRIS_API morris_node morris_node_get_parent(const morris_record *record, morris_node node);

/**
 * Lists the children of a node: the continuation of its line, then the variations.
 * @param[in]  record   The record.
 * @param[in]  node     The node.
 * @param[out] children Receives up to @p capacity children; may be NULL.
 * @param[in]  capacity The number of items in @p children.
 * @return The number of children.
 * @since 1.1
 */
MORRIS_API size_t morris_node_get_children(const morris_record *record, morris_node node,
                                           morris_node *children, size_t capacity);

/**
 * Gets the depth of a node. It is on the main line if morris_record_get_node() returns it for that
 * depth.
 * @param record The record.
 * @param node   The node.
 * @return The number of turns from the root to @p node.
 * @since 1.1
 */
MORRIS_API size_t morris_node_get_depth(const morris_record *record, morris_node node);

/**
 * Gets the turn that leads to a node. The last turn of a line may still owe a removal.
 * @param record The record.
 * @param node   The node.
 * @return The turn, or #MORRIS_TURN_NONE for the root.
 * @since 1.1
 */
MORRIS_API morris_turn morris_node_get_turn(const morris_record *record, morris_node node);

/**
 * Writes a node's turn with its move number and mark, such as "2. d7" or "2... d6?!".
 * @param[in]  record The record.
 * @param[in]  node   The node. The root has no text.
 * @param[out] buffer Receives the text, as with `snprintf`; may be NULL.
 * @param[in]  size   The number of bytes in @p buffer.
 * @return The text's full length.
 * @since 1.1
 */
MORRIS_API size_t morris_node_format_turn(const morris_record *record, morris_node node,
                                          char *buffer, size_t size);

/**
 * Creates the game at a node, with its history, in time proportional to the node's depth. A
 * resignation, agreed draw or loss on time is left out, so that play can continue.
 * @param[in]  record The record.
 * @param[in]  node   The node.
 * @param[out] out    The game. Release it with morris_game_free().
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.1
 */
MORRIS_API morris_status morris_node_create_game(const morris_record *record, morris_node node,
                                                 morris_game **out);

/** @}
 * @name Editing
 * morris_record_game() and the other functions of the main line follow each edit.
 * @{ */

/**
 * Plays a turn at a node. If a child already has that turn, it is the result; otherwise a new last
 * child is.
 *
 * A turn may be added step by step. While the turn of @p node owes removals, @p turn extends it and
 * the result is @p node itself. But a variation without annotations that thereby comes to equal a
 * sibling is deleted, and the result is that sibling.
 *
 * The time is proportional to the distance from the node of the previous call, so building a tree
 * depth first takes linear time.
 *
 * @param[in,out] record The record.
 * @param[in]     node   The node to play from.
 * @param[in]     turn   A turn or a step.
 * @param[out]    child  Optional: the resulting node.
 * @param[out]    error  Optional details, with morris_error_refusal().
 * @retval MORRIS_OK        Success.
 * @retval MORRIS_E_ILLEGAL @p turn is not legal at @p node.
 * @since 1.1
 */
MORRIS_API morris_status morris_node_add_turn(morris_record *record, morris_node node,
                                              morris_turn turn, morris_node *child,
                                              morris_error **error);

/**
 * Makes the line from the root to a node the start of the main line. Each turn that it displaces
 * becomes the first variation, with its annotations.
 * @param record The record.
 * @param node   The node.
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.1
 */
MORRIS_API morris_status morris_node_promote_variation(morris_record *record, morris_node node);

/**
 * Moves a node among its parent's children.
 * @param record The record.
 * @param node   Any node but the root.
 * @param index  Its new index, below the number of those children. 0 continues the parent's line.
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.1
 */
MORRIS_API morris_status morris_node_move_variation(morris_record *record, morris_node node,
                                                    size_t index);

/**
 * Deletes a node and its descendants. If it was the first child, the next child replaces it.
 * @param record The record.
 * @param node   Any node but the root.
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.1
 */
MORRIS_API morris_status morris_node_delete_variation(morris_record *record, morris_node node);

/** @}
 * @name Annotating
 * PGN stores a clock and an evaluation inside the comment, as `[%clk 0:04:58]` and `[%eval 0.25]`.
 * Here they are separate values: setting one of the three keeps the other two.
 * @{ */

/**
 * Gets the mark of a node's turn.
 * @param record The record.
 * @param node   The node.
 * @return The mark, or #MORRIS_MARK_NONE.
 * @since 1.1
 */
MORRIS_API morris_mark morris_node_get_mark(const morris_record *record, morris_node node);

/**
 * Sets the mark of a node's turn.
 * @param record The record.
 * @param node   Any node but the root.
 * @param mark   The mark; #MORRIS_MARK_NONE removes it.
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.1
 */
MORRIS_API morris_status morris_node_set_mark(morris_record *record, morris_node node,
                                              morris_mark mark);

/**
 * Writes the comment after a node's turn, without its clock and evaluation. The root's comment is
 * the text before the first turn.
 * @param[in]  record The record.
 * @param[in]  node   The node.
 * @param[out] buffer Receives the text, as with `snprintf`; may be NULL.
 * @param[in]  size   The number of bytes in @p buffer.
 * @return The text's full length.
 * @since 1.1
 */
MORRIS_API size_t morris_node_get_comment(const morris_record *record, morris_node node,
                                          char *buffer, size_t size);

/**
 * Sets the comment after a node's turn.
 * @param record  The record.
 * @param node    The node.
 * @param comment Any text; whitespace at its ends is dropped. NULL or "" removes the comment.
 * @retval MORRIS_OK      Success.
 * @retval MORRIS_E_LIMIT @p comment is over 16 MiB.
 * @since 1.1
 */
MORRIS_API morris_status morris_node_set_comment(morris_record *record, morris_node node,
                                                 const char *comment);

/**
 * Writes the comment that introduces a variation.
 * In `({Better is} 2. b4)` that is "Better is".
 * @param[in]  record The record.
 * @param[in]  node   The first node of the variation.
 * @param[out] buffer Receives the text, as with `snprintf`; may be NULL.
 * @param[in]  size   The number of bytes in @p buffer.
 * @return The text's full length.
 * @since 1.1
 */
MORRIS_API size_t morris_node_get_intro(const morris_record *record, morris_node node, char *buffer,
                                        size_t size);

/**
 * Sets the comment that introduces a variation. PGN has no such comment for a first child, so
 * there it is written after the turn, as the start of its comment.
 * @param record  The record.
 * @param node    Any node but the root.
 * @param comment As for morris_node_set_comment().
 * @retval MORRIS_OK      Success.
 * @retval MORRIS_E_LIMIT @p comment is over 16 MiB.
 * @since 1.1
 */
MORRIS_API morris_status morris_node_set_intro(morris_record *record, morris_node node,
                                               const char *comment);

/**
 * Gets the time that the player had left after a node's turn.
 * @param record The record.
 * @param node   The node.
 * @return The time in milliseconds, or -1 if the node has no clock.
 * @since 1.1
 */
MORRIS_API int64_t morris_node_get_clock(const morris_record *record, morris_node node);

/**
 * Sets the time that the player had left after a node's turn.
 * @param record   The record.
 * @param node     The node.
 * @param clock_ms The time in milliseconds, below a million hours; -1 removes the clock.
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT, #MORRIS_E_LIMIT or #MORRIS_E_MEMORY.
 * @since 1.1
 */
MORRIS_API morris_status morris_node_set_clock(morris_record *record, morris_node node,
                                               int64_t clock_ms);

/** A special value of an evaluation. */
enum {
    MORRIS_EVALUATION_NONE = -32768 /**< The node has no evaluation. */
};

/**
 * Gets the evaluation of a node's position, from White's point of view, on the scale of
 * morris_analysis_score(). `[%eval 0.25]` is 25. `[%eval #5]`, a win for White in 5 turns of both
 * sides, is #MORRIS_SCORE_WIN - 5, and `[%eval #-5]` is the negative of that.
 * @param record The record.
 * @param node   The node.
 * @return The score, or #MORRIS_EVALUATION_NONE.
 * @since 1.1
 */
MORRIS_API int32_t morris_node_get_evaluation(const morris_record *record, morris_node node);

/**
 * Sets the evaluation of a node's position.
 * @param record The record.
 * @param node   The node.
 * @param score  From White's point of view, at most #MORRIS_SCORE_WIN in magnitude;
 *               #MORRIS_EVALUATION_NONE removes the evaluation.
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT, #MORRIS_E_LIMIT or #MORRIS_E_MEMORY.
 * @since 1.1
 */
MORRIS_API morris_status morris_node_set_evaluation(morris_record *record, morris_node node,
                                                    int32_t score);

/** @} */
/** @} */

#ifdef __cplusplus
}
#endif
#endif
