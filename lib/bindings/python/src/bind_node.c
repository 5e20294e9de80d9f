/* bind_node.c: <morris/node.h>. */
#include "function.h"

/* For a deleted node the library's getters return empty values, which would hide the mistake. */
static morris_node parse_node(call_frame *frame, const morris_record *record)
{
    const morris_node node = (morris_node)parse_integer(frame, "node", 0, UINT32_MAX);
    if (node != MORRIS_NODE_ROOT && morris_node_get_parent(record, node) == MORRIS_NODE_NONE)
        fail_call(frame, PyExc_ValueError, "node %u has been removed from its record", node);
    return node;
}

/* The parameters `record` and `node`. */
#define RECORD_AND_NODE RECORD(record), (morris_node, node, "int", parse_node(frame, record))

/* ---- Navigating ---- */

BIND(INT, record_get_node, RECORD(record), SIZE(depth))
BIND(INT, node_get_parent, RECORD_AND_NODE)
BIND(INT, node_get_depth, RECORD_AND_NODE)
BIND(OPTIONAL_TURN, node_get_turn, RECORD_AND_NODE)
BIND(TEXT, node_format_turn, RECORD_AND_NODE)

FUNCTION("tuple[int, ...]", node_get_children, RECORD_AND_NODE)
{
    return build_uint32_tuple(frame,
                              FILL_SCRATCH(morris_node, morris_node_get_children, record, node));
}

FUNCTION("None", node_create_game, TARGET(game, target), RECORD_AND_NODE)
{
    RETURN_NEW(game, target, morris_game_rules(out), morris_node_create_game(record, node, &out));
}

/* ---- Editing ---- */

/* Returns the resulting node. */
FUNCTION("int", node_add_turn, RECORD_AND_NODE, TURN(turn))
{
    morris_node child;
    const morris_status status = morris_node_add_turn(record, node, turn, &child, &frame->error);
    return check_status(frame, status) ? TO_PYTHON(child) : nullptr;
}

BIND(STATUS, node_promote_variation, RECORD_AND_NODE)
BIND(STATUS, node_move_variation, RECORD_AND_NODE, SIZE(index))
BIND(STATUS, node_delete_variation, RECORD_AND_NODE)

/* ---- Annotating ---- */

BIND(INT, node_get_mark, RECORD_AND_NODE)
BIND(STATUS, node_set_mark, RECORD_AND_NODE, INT32(mark))
BIND(TEXT, node_get_comment, RECORD_AND_NODE)
BIND(STATUS, node_set_comment, RECORD_AND_NODE, TEXT(comment))
BIND(TEXT, node_get_intro, RECORD_AND_NODE)
BIND(STATUS, node_set_intro, RECORD_AND_NODE, TEXT(comment))
BIND(INT, node_get_clock, RECORD_AND_NODE)
BIND(STATUS, node_set_clock, RECORD_AND_NODE, RANGE(int64_t, clock_ms, -1, INT64_MAX))
BIND(INT, node_get_evaluation, RECORD_AND_NODE)

FUNCTION("None", node_set_evaluation, RECORD_AND_NODE, FLAG(has_score),
         RANGE(int32_t, evaluation, -MORRIS_SCORE_WIN, MORRIS_SCORE_WIN))
{
    RETURN_STATUS(morris_node_set_evaluation, record, node,
                  has_score ? evaluation : MORRIS_EVALUATION_NONE);
}
