/* solution.c: builds the tree of a solution. The winner has one turn at each node, the fastest. The
 * loser's longest defense continues the line, and its other turns become variations.
 *
 * The full tree grows exponentially with the distance. So the loser's nodes are expanded in the
 * order in which they were created, main line first, until the limit on variations is reached. */
#include "puzzle/solution.h"

#include <morris/node.h>

#include "base/array.h"
#include "base/text.h"
#include "game/game.h"
#include "position/setup.h"
#include "puzzle/ranking.h"

#include <stdlib.h>

typedef struct tree_node {
    morris_node node;
    mrs_position position;
} tree_node;

typedef struct solution_builder {
    const morris_tables *tables;
    morris_record *record;
    morris_error **error;
    tree_node *defender_nodes; /* A queue of the nodes at which the loser has a choice. */
    size_t defender_count, defender_capacity;
    mrs_turn_ranking line_ranking, defense_ranking;
} solution_builder;

/* Adds `turn` below *cursor, and moves *cursor to the new node. */
[[nodiscard]] static morris_status add_turn(solution_builder *builder, tree_node *cursor,
                                            morris_turn turn)
{
    mrs_play_turn(morris_tables_rules(builder->tables), &cursor->position, turn);
    return morris_node_add_turn(builder->record, cursor->node, turn, &cursor->node, builder->error);
}

/* Adds best play from `cursor` to the end of the game, which is `distance` turns away. */
[[nodiscard]] static morris_status add_best_line(solution_builder *builder, tree_node cursor,
                                                 int32_t distance)
{
    const morris_rules *rules = morris_tables_rules(builder->tables);
    for (; distance > 0 && !mrs_get_terminal_status(rules, &cursor.position); distance--) {
        mrs_turn_ranking *ranking = &builder->line_ranking;
        MRS_TRY(mrs_rank_turns(builder->tables, &cursor.position, ranking, builder->error));
        if (ranking->turns[0].result.value == MORRIS_VALUE_LOSS && ranking->count > 1) {
            if (!mrs_reserve_array(&builder->defender_nodes, &builder->defender_capacity,
                                   builder->defender_count + 1))
                return mrs_fail_memory(builder->error);
            builder->defender_nodes[builder->defender_count++] = cursor;
        }
        MRS_TRY(add_turn(builder, &cursor, ranking->turns[0].turn));
    }
    return MORRIS_OK;
}

[[nodiscard]] static morris_status add_defenses(solution_builder *builder, uint32_t remaining_count)
{
    mrs_turn_ranking *ranking = &builder->defense_ranking;
    for (size_t next = 0; next < builder->defender_count && remaining_count; next++) {
        const tree_node parent = builder->defender_nodes[next];
        MRS_TRY(mrs_rank_turns(builder->tables, &parent.position, ranking, builder->error));
        for (size_t i = 1; i < ranking->count && remaining_count; i++, remaining_count--) {
            tree_node cursor = parent;
            MRS_TRY(add_turn(builder, &cursor, ranking->turns[i].turn));
            MRS_TRY(add_best_line(builder, cursor, ranking->turns[i].result.distance - 1));
        }
    }
    return MORRIS_OK;
}

[[nodiscard]] static morris_status fill_record(solution_builder *builder,
                                               const mrs_position *position, uint32_t distance,
                                               uint32_t max_defenses)
{
    char title[64];
    mrs_string_writer writer = mrs_make_string_writer(title, sizeof title);
    mrs_append_format(&writer, "%s to move and win in %u", mrs_get_side_name(position->side),
                      (unsigned)distance);
    MRS_TRY(morris_record_set_tag(builder->record, "Event", title, builder->error));
    MRS_TRY(add_best_line(builder, (tree_node){MORRIS_NODE_ROOT, *position}, (int32_t)distance));
    if (morris_node_set_mark(builder->record, morris_record_get_node(builder->record, 1),
                             MORRIS_MARK_GOOD))
        return mrs_fail_memory(builder->error);
    return add_defenses(builder, max_defenses);
}

morris_status mrs_create_puzzle_record(const morris_tables *tables, const morris_game *game,
                                       uint32_t distance, uint32_t max_defenses,
                                       morris_record **out, morris_error **error)
{
    *out = nullptr;
    solution_builder builder = {.tables = tables, .error = error};
    if (morris_record_new(game, &builder.record))
        return mrs_fail_memory(error);
    morris_status status =
        fill_record(&builder, mrs_get_current_position(game), distance, max_defenses);
    free(builder.defender_nodes);
    free(builder.line_ranking.turns);
    free(builder.defense_ranking.turns);
    if (status)
        morris_record_free(builder.record);
    else
        *out = builder.record;
    return status;
}
