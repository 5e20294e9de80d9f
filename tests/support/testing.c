#include "support/testing.h"

#include <string.h>

morris_rules *load_rules(const char *game, const char *overrides)
{
    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    if (strchr(game, ':') ? morris_rules_parse(game, strlen(game), overrides, &rules, &error)
                          : morris_rules_load(game, overrides, &rules, &error))
        fail_msg("%s", morris_error_message(error));
    return rules;
}

morris_game *make_game(const char *game, const char *overrides, const char *position,
                       const char *turns)
{
    morris_rules *rules = load_rules(game, overrides);
    morris_game *result = nullptr;
    morris_error *error = nullptr;
    assert_ok(morris_game_new(rules, MORRIS_WHITE, &result));
    morris_rules_free(rules);
    if ((position && morris_game_set_position(result, position, &error)) ||
        (turns && morris_game_play(result, turns, &error)))
        fail_msg("%s", morris_error_message(error));
    return result;
}

morris_turn parse_turn(const morris_game *game, const char *text)
{
    morris_turn turn = MORRIS_TURN_NONE;
    assert_ok(morris_turn_parse(morris_game_rules(game), text, &turn, nullptr));
    return turn;
}

const char *get_position_text(const morris_game *game)
{
    static char text[1024];
    assert_in_range(morris_game_position(game, text, sizeof text), 1, sizeof text - 1);
    return text;
}

const char *get_turn_text(const morris_game *game, morris_turn turn)
{
    static char text[1024];
    morris_turn_text(morris_game_rules(game), turn, text, sizeof text);
    return text;
}
