/* bind_actions.c: the actions and observations of <morris/batch.h>, for rules and single games. */
#include "function.h"

BIND(INT, rules_action_count, RULES(rules))
BIND(INT32S, rules_list_compact_actions, RULES(rules))
BIND(INT, rules_action, RULES(rules), UINT64(step))
BIND(INT, rules_observation_size, RULES(rules))
BIND(INT, rules_count_planes, RULES(rules))
BIND(INT32S, rules_list_side_swap, RULES(rules), FLAG(for_planes))
BIND(INT32S, rules_action_symmetry, RULES(rules), SYMMETRY(rules))
BIND(INT32S, rules_observation_symmetry, RULES(rules), SYMMETRY(rules))

BIND(INT32S, game_list_legal_actions, GAME(game), NUMBERING(compact))
BIND(ERROR, game_play_action, GAME(game), NUMBERING(compact), INT32(action))
BIND(BYTES, game_action_mask, GAME(game))
BIND(BYTES, game_observation, GAME(game))

FUNCTION("Turn", game_action_step, GAME(game),
         RANGE(morris_action, action, 0, morris_rules_action_count(morris_game_rules(game)) - 1))
{
    const morris_step step = morris_game_action_step(game, action);
    if (step == MORRIS_TURN_NONE)
        fail_call(frame, PyExc_ValueError, "action %d stands for no step", action);
    return build_turn(frame, step);
}

/* The bytes of the floats. */
FUNCTION("bytearray", game_get_planes, GAME(game))
{
    return build_bytearray(frame,
                           FILL_SCRATCH(float, morris_game_get_planes, game) * sizeof(float));
}
