/* create.c: starts games, from the start position or from position text. */
#include "game/ops.h"
#include "position/notation.h"

#include <string.h>

static const mrs_game_ops *select_ops(const morris_rules *rules)
{
    if (rules->has_extensions)
        return mrs_has_extension_state(rules) ? MRS_CPU_SELECT(rules->cpu, mrs_extended_game_ops)
                                              : MRS_CPU_SELECT(rules->cpu, mrs_stateless_game_ops);
    return rules->is_compact ? MRS_CPU_SELECT(rules->cpu, mrs_compact_game_ops)
                             : MRS_CPU_SELECT(rules->cpu, mrs_general_game_ops);
}

morris_status mrs_create_game(const morris_rules *rules, const mrs_position *position,
                              morris_game **out)
{
    *out = mrs_create_empty_game(rules, select_ops(rules));
    if (!*out)
        return MORRIS_E_MEMORY;
    mrs_restart_game(*out, position);
    return MORRIS_OK;
}

morris_status morris_game_new(const morris_rules *rules, morris_side first_side, morris_game **out)
{
    if (out)
        *out = nullptr;
    if (!rules || !out || (first_side != MORRIS_WHITE && first_side != MORRIS_BLACK))
        return MORRIS_E_ARGUMENT;
    mrs_position start = mrs_make_start_position(rules, (unsigned)first_side);
    return mrs_create_game(rules, &start, out);
}

morris_status morris_game_from_position(const morris_rules *rules, const char *position,
                                        morris_game **out, morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, rules);
    MRS_REQUIRE_NON_NULL(error, position);
    MRS_REQUIRE_NON_NULL(error, out);
    mrs_position parsed;
    MRS_TRY(mrs_parse_position(rules, position, strlen(position), &parsed, nullptr, error));
    return mrs_create_game(rules, &parsed, out) ? mrs_fail_memory(error) : MORRIS_OK;
}

morris_status morris_game_set_position(morris_game *game, const char *position,
                                       morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, game);
    MRS_REQUIRE_NON_NULL(error, position);
    mrs_position parsed;
    MRS_TRY(mrs_parse_position(game->rules, position, strlen(position), &parsed, nullptr, error));
    mrs_restart_game(game, &parsed);
    return MORRIS_OK;
}
