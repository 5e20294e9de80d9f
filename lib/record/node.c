/* node.c: the public functions that navigate and edit a record's tree.
 *
 * An edit first moves the main line to where it will end, which is the only step that can fail, and
 * then relinks the nodes. */
#include "game/game.h"
#include "record/annotation.h"
#include "record/tree.h"

morris_node morris_record_get_node(const morris_record *record, size_t depth)
{
    return record && depth <= mrs_get_main_line_length(record) ? record->main_line[depth]
                                                               : MORRIS_NODE_NONE;
}

morris_node morris_node_get_parent(const morris_record *record, morris_node node)
{
    return mrs_is_valid_node(record, node) ? record->nodes[node].parent : MORRIS_NODE_NONE;
}

size_t morris_node_get_children(const morris_record *record, morris_node node,
                                morris_node *children, size_t capacity)
{
    if (!mrs_is_valid_node(record, node))
        return 0;
    size_t count = 0;
    for (morris_node child = record->nodes[node].first_child; child;
         child = record->nodes[child].next_sibling, count++)
        if (children && count < capacity)
            children[count] = child;
    return count;
}

size_t morris_node_get_depth(const morris_record *record, morris_node node)
{
    return mrs_is_valid_node(record, node) ? record->nodes[node].depth : 0;
}

morris_turn morris_node_get_turn(const morris_record *record, morris_node node)
{
    return mrs_is_valid_node(record, node) ? record->nodes[node].turn : MORRIS_TURN_NONE;
}

morris_status morris_node_create_game(const morris_record *record, morris_node node,
                                      morris_game **out)
{
    if (out)
        *out = nullptr;
    if (!out || !mrs_is_valid_node(record, node))
        return MORRIS_E_ARGUMENT;
    mrs_tree_cursor cursor = {};
    MRS_TRY(mrs_init_cursor(record, &cursor));
    morris_status status = mrs_seek_node(record, &cursor, node);
    if (!status) {
        *out = cursor.game;
        cursor.game = nullptr;
    }
    mrs_destroy_cursor(&cursor);
    return status;
}

/* The first child of `parent` that has `turn`, or MORRIS_NODE_NONE. */
static morris_node find_child(const morris_record *record, morris_node parent, morris_turn turn)
{
    morris_node child = record->nodes[parent].first_child;
    while (child && record->nodes[child].turn != turn)
        child = record->nodes[child].next_sibling;
    return child;
}

/* The next two functions are called when the edit cursor's game has played on from the cursor's
 * node. They return the node that it has reached, or MORRIS_NODE_NONE if memory ran out. */

static morris_node record_new_turn(morris_record *record)
{
    const morris_node parent = record->edit_cursor.node;
    const morris_turn turn = morris_game_last_turn(record->edit_cursor.game);
    morris_node child = find_child(record, parent, turn);
    if (child)
        return child;
    child = mrs_append_child(record, parent, turn);
    if (child && parent == record->main_cursor.node && mrs_set_main_line_end(record, child)) {
        mrs_unlink_node(record, child);
        record->node_count--;
        return MORRIS_NODE_NONE;
    }
    return child;
}

static morris_node record_extended_turn(morris_record *record)
{
    const morris_node node = record->edit_cursor.node;
    const morris_turn turn = morris_game_last_turn(record->edit_cursor.game);
    mrs_record_node *extended = &record->nodes[node];
    if (node == record->main_cursor.node) {
        if (morris_game_assign(mrs_get_main_game(record), record->edit_cursor.game))
            return MORRIS_NODE_NONE;
        mrs_apply_ending(mrs_get_main_game(record), extended->ending, extended->outcome);
        record->has_edited_game = true;
    } else if (!mrs_has_annotation(record, node)) {
        morris_node duplicate = find_child(record, extended->parent, turn);
        if (duplicate) {
            mrs_delete_subtree(record, node);
            record->has_edited_variations = true;
            return duplicate;
        }
    }
    extended->turn = turn;
    return node;
}

morris_status morris_node_add_turn(morris_record *record, morris_node node, morris_turn turn,
                                   morris_node *child, morris_error **error)
{
    mrs_clear_error(error);
    if (child)
        *child = MORRIS_NODE_NONE;
    MRS_REQUIRE_NON_NULL(error, record);
    if (!mrs_is_valid_node(record, node))
        return mrs_fail(error, MORRIS_E_ARGUMENT, "node %u is not in the record", node);
    mrs_tree_cursor *cursor = &record->edit_cursor;
    if (!cursor->game && mrs_init_cursor(record, cursor))
        return mrs_fail_memory(error);
    morris_status status = mrs_seek_node(record, cursor, node);
    if (status)
        return mrs_fail(error, status, "cannot replay the game to node %u: %s", node,
                        morris_status_text(status));

    mrs_refusal_reason reason = mrs_check_game_turn(cursor->game, turn, false);
    if (reason.refusal)
        return mrs_fail_illegal(morris_game_rules(cursor->game), turn, reason, nullptr, error);
    const bool extends_turn = mrs_is_turn_unfinished(record, cursor);
    if (mrs_play_game_steps(cursor->game, turn))
        return mrs_fail_memory(error);
    morris_node result = extends_turn ? record_extended_turn(record) : record_new_turn(record);
    if (!result) {
        mrs_destroy_cursor(cursor); /* Its game no longer matches its node. */
        return mrs_fail_memory(error);
    }
    cursor->node = result;
    record->has_edited_variations |= !mrs_is_main_line_node(record, result);
    if (child)
        *child = result;
    return MORRIS_OK;
}

morris_status morris_node_promote_variation(morris_record *record, morris_node node)
{
    if (!mrs_is_valid_node(record, node))
        return MORRIS_E_ARGUMENT;
    morris_node branch_point = node;
    while (!mrs_is_main_line_node(record, branch_point))
        branch_point = record->nodes[branch_point].parent;
    if (node == branch_point)
        return MORRIS_OK;
    MRS_TRY(mrs_set_main_line_end(record, mrs_find_line_end(record, node)));
    for (; node != branch_point; node = record->nodes[node].parent) {
        mrs_unlink_node(record, node);
        mrs_link_node(record, node, record->nodes[record->nodes[node].parent].first_child);
    }
    record->has_edited_variations = true;
    return MORRIS_OK;
}

/* The sibling of `node` that would have `index` if `node` were unlinked, or MORRIS_NODE_NONE. */
static morris_node find_other_sibling(const morris_record *record, morris_node node, size_t index)
{
    morris_node sibling = record->nodes[record->nodes[node].parent].first_child;
    while (sibling && (sibling == node || index--))
        sibling = record->nodes[sibling].next_sibling;
    return sibling;
}

/* Prepares for `first_child`, which may be MORRIS_NODE_NONE, to become that of `parent`. */
[[nodiscard]] static morris_status reroute_main_line(morris_record *record, morris_node parent,
                                                     morris_node first_child)
{
    if (mrs_is_main_line_node(record, parent) && first_child != record->nodes[parent].first_child)
        MRS_TRY(mrs_set_main_line_end(record, first_child ? mrs_find_line_end(record, first_child)
                                                          : parent));
    record->has_edited_variations = true;
    return MORRIS_OK;
}

morris_status morris_node_move_variation(morris_record *record, morris_node node, size_t index)
{
    morris_node parent = morris_node_get_parent(record, node);
    if (!parent || (index && !find_other_sibling(record, node, index - 1)))
        return MORRIS_E_ARGUMENT;
    MRS_TRY(reroute_main_line(record, parent, index ? find_other_sibling(record, node, 0) : node));
    morris_node next_sibling = find_other_sibling(record, node, index);
    mrs_unlink_node(record, node);
    mrs_link_node(record, node, next_sibling);
    return MORRIS_OK;
}

morris_status morris_node_delete_variation(morris_record *record, morris_node node)
{
    morris_node parent = morris_node_get_parent(record, node);
    if (!parent)
        return MORRIS_E_ARGUMENT;
    morris_node first_remaining = find_other_sibling(record, node, 0);
    /* Unchecked variations are alternatives to `node`, not part of its subtree, so they stay. */
    bool keeps_unchecked = first_remaining && mrs_get_annotation(record, node)->first_unchecked;
    if (keeps_unchecked && !mrs_ensure_annotation(record, first_remaining))
        return MORRIS_E_MEMORY;
    MRS_TRY(reroute_main_line(record, parent, first_remaining));
    if (keeps_unchecked)
        mrs_move_unchecked_variations(record, node, first_remaining);
    mrs_delete_subtree(record, node);
    return MORRIS_OK;
}
