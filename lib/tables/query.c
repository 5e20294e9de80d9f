/* query.c: the public functions that probe games. */
#include "base/text.h"
#include "tables/game_probe.h"

#include <stdlib.h>

size_t morris_value_text(morris_value value, int32_t distance, char *buffer, size_t size)
{
    static const char *const names[] = {"unknown", "win",        "draw",
                                        "loss",    "unsure win", "unsure loss"};
    mrs_string_writer text = mrs_make_string_writer(buffer, size);
    if (value < 0 || (size_t)value >= MRS_COUNT_OF(names))
        return 0;
    mrs_append_string(&text, names[value]);
    if (distance >= 0 && value != MORRIS_VALUE_UNKNOWN && value != MORRIS_VALUE_DRAW)
        mrs_append_format(&text, " %d", (int)distance);
    return text.length;
}

morris_status morris_tables_probe(const morris_tables *tables, const morris_game *game,
                                  morris_value *value, int32_t *distance, morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, tables);
    MRS_REQUIRE_NON_NULL(error, game);
    MRS_REQUIRE_NON_NULL(error, value);
    *value = MORRIS_VALUE_UNKNOWN;
    if (distance)
        *distance = MORRIS_DISTANCE_NONE;
    MRS_TRY(mrs_check_table_rules(tables, game->rules, error));
    mrs_probe_result result;
    MRS_TRY(mrs_probe_game(tables, game, &result, error));
    *value = result.value;
    if (distance)
        *distance = result.distance;
    return MORRIS_OK;
}

morris_status morris_tables_probe_turns(const morris_tables *tables, const morris_game *game,
                                        morris_turn *turns, morris_value *values,
                                        int32_t *distances, size_t capacity, size_t *count,
                                        morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, tables);
    MRS_REQUIRE_NON_NULL(error, game);
    MRS_REQUIRE_NON_NULL(error, count);
    *count = 0;
    MRS_TRY(mrs_check_table_rules(tables, game->rules, error));
    if (game->terminal_status || !capacity) {
        *count = morris_game_legal_turns(game, nullptr, 0);
        return MORRIS_OK;
    }
    /* The turns share one bound on work, so all are probed whatever the capacity. */
    mrs_turn_result *results = nullptr;
    size_t turn_count = 0;
    MRS_TRY(mrs_probe_all_turns(tables, game, &results, &turn_count, error));
    for (size_t i = 0; i < turn_count && i < capacity; i++) {
        if (turns)
            turns[i] = results[i].turn;
        if (values)
            values[i] = results[i].result.value;
        if (distances)
            distances[i] = results[i].result.distance;
    }
    free(results);
    *count = turn_count;
    return MORRIS_OK;
}
