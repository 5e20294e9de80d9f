/* actions.c: the actions of a single game, and their images under symmetries. */
#include "batch/actions.h"

#include "base/numeric.h"
#include "game/game.h"

#include <inttypes.h>
#include <string.h>

static mrs_step get_step_at(unsigned row, unsigned column)
{
    if (!row)
        return mrs_make_placing(column);
    if (row - 1 != column)
        return mrs_make_move(row - 1, column);
    return column ? 0 : MRS_PASS;
}

mrs_step mrs_decode_action(const morris_rules *rules, morris_numbering numbering,
                           morris_action action)
{
    unsigned number = (unsigned)action;
    if (number >= mrs_count_actions(rules, numbering))
        return 0;
    if (numbering != MORRIS_NUMBERING_COMPACT)
        return get_step_at(number / rules->point_count, number % rules->point_count);
    const mrs_action_set *actions = &rules->compact_actions;
    unsigned row = 0;
    while (row < rules->point_count && actions->row_offsets[row + 1] <= number)
        row++;
    return get_step_at(row, mrs_select_bit(actions->rows[row], number - actions->row_offsets[row]));
}

morris_status mrs_check_numbering(morris_numbering numbering, morris_error **error)
{
    if (numbering == MORRIS_NUMBERING_FULL || numbering == MORRIS_NUMBERING_COMPACT)
        return MORRIS_OK;
    return mrs_fail(error, MORRIS_E_ARGUMENT,
                    "numbering is %" PRId32
                    "; expected MORRIS_NUMBERING_FULL or MORRIS_NUMBERING_COMPACT",
                    numbering);
}

size_t morris_rules_action_count(const morris_rules *rules)
{
    return rules ? mrs_count_actions(rules, MORRIS_NUMBERING_FULL) : 0;
}

size_t morris_rules_list_compact_actions(const morris_rules *rules, morris_action *actions,
                                         size_t capacity)
{
    if (!rules)
        return 0;
    size_t count = 0;
    for (unsigned row = 0; actions && row <= rules->point_count; row++)
        for (uint64_t columns = rules->compact_actions.rows[row]; columns && count < capacity;)
            actions[count++] = (morris_action)mrs_get_action_at(rules, MORRIS_NUMBERING_FULL, row,
                                                                mrs_pop_lsb(&columns));
    return rules->compact_actions.count;
}

morris_action morris_rules_action(const morris_rules *rules, morris_step step)
{
    if (!rules || !mrs_is_valid_turn(step, rules->point_count))
        return MORRIS_ACTION_NONE;
    auto action = (morris_action)mrs_encode_action(rules, MORRIS_NUMBERING_FULL, (mrs_step)step);
    /* A turn of several steps does not survive the round trip. */
    mrs_step decoded =
        mrs_resolve_point_action(mrs_decode_action(rules, MORRIS_NUMBERING_FULL, action),
                                 mrs_get_step_kind((mrs_step)step) == MRS_REMOVE);
    return decoded == step ? action : MORRIS_ACTION_NONE;
}

size_t morris_rules_action_symmetry(const morris_rules *rules, size_t symmetry,
                                    morris_action *images, size_t capacity)
{
    if (!rules || symmetry >= rules->symmetry_count)
        return 0;
    size_t count = mrs_count_actions(rules, MORRIS_NUMBERING_FULL);
    for (size_t i = 0; images && i < mrs_min(count, capacity); i++) {
        mrs_step step = mrs_decode_action(rules, MORRIS_NUMBERING_FULL, (morris_action)i);
        auto image = (mrs_step)mrs_permute_turn(rules->symmetries[symmetry], step);
        /* A number that denotes no step is a fixed point. */
        images[i] =
            (morris_action)(step ? mrs_encode_action(rules, MORRIS_NUMBERING_FULL, image) : i);
    }
    return count;
}

static mrs_step decode_game_action(const morris_game *game, morris_numbering numbering,
                                   morris_action action)
{
    return mrs_resolve_point_action(mrs_decode_action(game->rules, numbering, action),
                                    mrs_get_pending_removals(mrs_get_current_position(game)));
}

morris_step morris_game_action_step(const morris_game *game, morris_action action)
{
    return game ? decode_game_action(game, MORRIS_NUMBERING_FULL, action) : MORRIS_TURN_NONE;
}

size_t morris_game_list_legal_actions(const morris_game *game, morris_numbering numbering,
                                      morris_action *actions, size_t capacity)
{
    if (!game || mrs_check_numbering(numbering, nullptr))
        return 0;
    morris_step steps[MRS_MAX_STEPS];
    size_t count = morris_game_legal_steps(game, steps, MRS_MAX_STEPS);
    for (size_t i = 0; actions && i < mrs_min(count, capacity); i++)
        actions[i] = (morris_action)mrs_encode_action(game->rules, numbering, (mrs_step)steps[i]);
    return count;
}

size_t morris_game_action_mask(const morris_game *game, uint8_t *mask, size_t capacity)
{
    size_t size = morris_rules_action_count(morris_game_rules(game));
    if (!size || !mask)
        return size;
    memset(mask, 0, mrs_min(size, capacity));
    morris_action actions[MRS_MAX_STEPS];
    size_t count =
        morris_game_list_legal_actions(game, MORRIS_NUMBERING_FULL, actions, MRS_MAX_STEPS);
    for (size_t i = 0; i < count && (size_t)actions[i] < capacity; i++)
        mask[actions[i]] = 1;
    return size;
}

morris_status morris_game_play_action(morris_game *game, morris_numbering numbering,
                                      morris_action action, morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, game);
    MRS_TRY(mrs_check_numbering(numbering, error));
    mrs_step step = decode_game_action(game, numbering, action);
    if (!step) {
        mrs_set_error(error, MORRIS_E_ILLEGAL, nullptr,
                      "action %" PRId32 " denotes no step; the action count is %zu", action,
                      mrs_count_actions(game->rules, numbering));
        if (error && *error)
            (*error)->refusal = MORRIS_REFUSAL_MALFORMED;
        return MORRIS_E_ILLEGAL;
    }
    morris_status status = morris_game_play_step(game, step);
    if (status == MORRIS_E_ILLEGAL)
        return mrs_fail_illegal(game->rules, step, mrs_check_game_turn(game, step, false), nullptr,
                                error);
    return status ? mrs_fail_memory(error) : MORRIS_OK;
}
