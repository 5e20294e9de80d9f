/* tree.c: see tree.h. */
#include "record/tree.h"

#include "base/array.h"
#include "base/numeric.h"
#include "game/game.h"
#include "record/annotation.h"
#include "record/tags.h"

morris_node mrs_append_child(morris_record *record, morris_node parent, morris_turn turn)
{
    if (record->node_count == UINT32_MAX ||
        !mrs_reserve_array(&record->nodes, &record->node_capacity, record->node_count + 1))
        return MORRIS_NODE_NONE;
    morris_node node = (morris_node)record->node_count++;
    record->nodes[node] =
        (mrs_record_node){.turn = turn, .parent = parent, .depth = record->nodes[parent].depth + 1};
    mrs_link_node(record, node, MORRIS_NODE_NONE);
    return node;
}

void mrs_unlink_node(morris_record *record, morris_node node)
{
    mrs_record_node *nodes = record->nodes;
    mrs_record_node *parent = &nodes[nodes[node].parent];
    morris_node previous = nodes[node].previous_sibling;
    morris_node next = nodes[node].next_sibling;
    nodes[next ? next : parent->first_child].previous_sibling = previous;
    if (parent->first_child == node)
        parent->first_child = next;
    else
        nodes[previous].next_sibling = next;
}

void mrs_link_node(morris_record *record, morris_node node, morris_node next_sibling)
{
    mrs_record_node *nodes = record->nodes;
    mrs_record_node *parent = &nodes[nodes[node].parent];
    morris_node first = parent->first_child;
    nodes[node].next_sibling = next_sibling;
    if (!first) {
        parent->first_child = nodes[node].previous_sibling = node;
        return;
    }
    mrs_record_node *successor = &nodes[next_sibling ? next_sibling : first];
    morris_node previous = nodes[node].previous_sibling = successor->previous_sibling;
    successor->previous_sibling = node;
    if (next_sibling == first)
        parent->first_child = node;
    else
        nodes[previous].next_sibling = node;
}

morris_node mrs_find_line_end(const morris_record *record, morris_node node)
{
    while (record->nodes[node].first_child)
        node = record->nodes[node].first_child;
    return node;
}

void mrs_delete_subtree(morris_record *record, morris_node node)
{
    /* Post-order traversal: unlinking a leaf exposes its next sibling as the first child. */
    for (morris_node ancestor = node; !record->nodes[node].is_deleted;) {
        morris_node leaf = mrs_find_line_end(record, ancestor);
        ancestor = record->nodes[leaf].parent;
        mrs_unlink_node(record, leaf);
        mrs_clear_annotation(record, leaf);
        record->nodes[leaf].is_deleted = true;
    }
}

morris_status mrs_build_main_line(morris_record *record)
{
    const morris_game *game = mrs_get_main_game(record);
    size_t finished_count = morris_game_played_turns(game, nullptr, 0);
    size_t length = finished_count + (morris_game_played_steps(game, nullptr, 0) &&
                                      mrs_is_mid_turn(mrs_get_current_position(game)));
    size_t node_count = MORRIS_NODE_ROOT + length + 1;
    if (!mrs_reserve_array(&record->nodes, &record->node_capacity, node_count) ||
        !mrs_reserve_array(&record->main_line, &record->main_line_capacity, length + 1))
        return MORRIS_E_MEMORY;

    /* The turns are listed into the start of the node array, which saves an allocation. Nodes are
     * larger than turns, so filling them in from the last overwrites only turns already read. */
    typedef morris_turn aliased_turn [[gnu::may_alias]];
    aliased_turn *turns = (aliased_turn *)record->nodes;
    morris_game_played_turns(game, turns, finished_count);
    if (length > finished_count)
        turns[finished_count] = morris_game_last_turn(game);
    for (size_t depth = length + 1; depth--;) {
        morris_node node = record->main_line[depth] = (morris_node)(MORRIS_NODE_ROOT + depth);
        morris_turn turn = depth ? turns[depth - 1] : MORRIS_TURN_NONE;
        record->nodes[node] = (mrs_record_node){.turn = turn,
                                                .parent = node - 1,
                                                .first_child = node + 1,
                                                .previous_sibling = node,
                                                .depth = (uint32_t)depth};
    }
    record->node_count = node_count;
    record->first_side = (morris_side)mrs_get_side_to_move(mrs_get_first_position(game));
    record->main_cursor.node = record->main_line[length];
    record->nodes[record->main_cursor.node].first_child = MORRIS_NODE_NONE;
    mrs_store_ending(&record->nodes[record->main_cursor.node], game);
    return MORRIS_OK;
}

void mrs_store_ending(mrs_record_node *node, const morris_game *game)
{
    bool has_ending = mrs_was_ended_by_players(game);
    node->ending = has_ending ? (uint8_t)morris_game_ending(game) : 0;
    node->outcome = has_ending ? (uint8_t)morris_game_outcome(game) : 0;
}

morris_status mrs_init_cursor(const morris_record *record, mrs_tree_cursor *cursor)
{
    const morris_game *game = mrs_get_main_game(record);
    cursor->node = MORRIS_NODE_ROOT;
    return mrs_create_game(morris_game_rules(game), mrs_get_first_position(game), &cursor->game);
}

void mrs_destroy_cursor(mrs_tree_cursor *cursor)
{
    morris_game_free(cursor->game);
    free(cursor->path);
    *cursor = (mrs_tree_cursor){};
}

morris_status mrs_seek_node(const morris_record *record, mrs_tree_cursor *cursor,
                            morris_node target)
{
    const mrs_record_node *nodes = record->nodes;
    /* With capacity for both depths, seeking back after a failure needs no allocation. */
    size_t max_depth = mrs_max(nodes[cursor->node].depth, nodes[target].depth);
    if (!mrs_reserve_array(&cursor->path, &cursor->path_capacity, max_depth))
        return MORRIS_E_MEMORY;
    if (mrs_was_ended_by_players(cursor->game))
        (void)morris_game_undo_turn(cursor->game);

    size_t path_length = 0;
    while (cursor->node != target) {
        if (nodes[cursor->node].depth >= nodes[target].depth) {
            (void)morris_game_undo_turn(cursor->game);
            cursor->node = nodes[cursor->node].parent;
        } else {
            cursor->path[path_length++] = target;
            target = nodes[target].parent;
        }
    }
    while (path_length) {
        morris_node child = cursor->path[--path_length];
        MRS_TRY(mrs_play_game_steps(cursor->game, nodes[child].turn));
        cursor->node = child;
    }
    return MORRIS_OK;
}

bool mrs_is_turn_unfinished(const morris_record *record, const mrs_tree_cursor *cursor)
{
    return morris_game_played_turns(cursor->game, nullptr, 0) < record->nodes[cursor->node].depth;
}

void mrs_apply_ending(morris_game *game, morris_ending ending, morris_outcome outcome)
{
    morris_side loser = outcome == MORRIS_OUTCOME_WHITE_WINS ? MORRIS_BLACK : MORRIS_WHITE;
    if (ending == MORRIS_ENDING_AGREEMENT)
        (void)morris_game_agree_draw(game);
    else if (ending == MORRIS_ENDING_RESIGNATION)
        (void)morris_game_resign(game, loser);
    else if (ending == MORRIS_ENDING_TIME_FORFEIT)
        (void)morris_game_forfeit_on_time(game, loser);
}

morris_status mrs_set_main_line_end(morris_record *record, morris_node end)
{
    const mrs_record_node *nodes = record->nodes;
    mrs_tree_cursor *cursor = &record->main_cursor;
    const morris_node old_end = cursor->node;
    const bool was_time_forfeit = morris_game_ending(cursor->game) == MORRIS_ENDING_TIME_FORFEIT;
    if (!mrs_reserve_array(&record->main_line, &record->main_line_capacity,
                           (size_t)nodes[end].depth + 1))
        return MORRIS_E_MEMORY;

    morris_status status = mrs_seek_node(record, cursor, end);
    /* Seeking back cannot fail, because a game's history never shrinks. */
    if (status && cursor->node != old_end && mrs_seek_node(record, cursor, old_end))
        assert(false);
    mrs_apply_ending(cursor->game, nodes[cursor->node].ending, nodes[cursor->node].outcome);
    MRS_TRY(status);

    for (morris_node node = end;
         nodes[node].depth > nodes[old_end].depth || record->main_line[nodes[node].depth] != node;
         node = nodes[node].parent)
        record->main_line[nodes[node].depth] = node;
    record->has_edited_game |= end != old_end;
    if (was_time_forfeit && morris_game_ending(cursor->game) != MORRIS_ENDING_TIME_FORFEIT)
        mrs_remove_tag(record, MRS_TAG_TERMINATION, "");
    return MORRIS_OK;
}
