#include "game/asserts.h"

#include <stdio.h>
#include <string.h>

constexpr size_t MAX_TURN_COUNT = 2048;

static void assert_listed(const morris_game *game, const morris_turn *turns, size_t count,
                          const char *prefix, const char *expected)
{
    char joined[4096] = "";
    assert_true(count <= MAX_TURN_COUNT);
    for (size_t i = 0; i < count; i++) {
        const char *text = get_turn_text(game, turns[i]);
        size_t length = strlen(joined);
        if (strncmp(text, prefix, strlen(prefix)) == 0)
            snprintf(joined + length, sizeof joined - length, "%s%s", length ? " " : "", text);
    }
    assert_string_equal(joined, expected);
}

void assert_turns(const morris_game *game, const char *prefix, const char *expected)
{
    morris_turn turns[MAX_TURN_COUNT];
    assert_listed(game, turns, morris_game_legal_turns(game, turns, MAX_TURN_COUNT), prefix,
                  expected);
}

void assert_steps(const morris_game *game, const char *prefix, const char *expected)
{
    morris_step steps[MAX_TURN_COUNT];
    assert_listed(game, steps, morris_game_legal_steps(game, steps, MAX_TURN_COUNT), prefix,
                  expected);
}

void assert_refused(morris_game *game, const char *turn, morris_refusal refusal, const char *point)
{
    uint64_t hash = morris_game_hash(game);
    size_t step_count = morris_game_played_steps(game, nullptr, 0);
    morris_ending ending = morris_game_ending(game);
    morris_point reported_point = 99;
    assert_int_equal(morris_game_check_turn(game, parse_turn(game, turn), &reported_point),
                     refusal);
    assert_int_equal(reported_point, morris_rules_find_point(morris_game_rules(game), point));
    assert_int_equal(morris_game_play_turn(game, parse_turn(game, turn)), MORRIS_E_ILLEGAL);
    assert_int_equal(morris_game_hash(game), hash);
    assert_int_equal(morris_game_played_steps(game, nullptr, 0), step_count);
    assert_int_equal(morris_game_ending(game), ending);
}

void assert_ended(const morris_game *game, morris_outcome outcome, morris_ending ending)
{
    assert_int_equal(morris_game_outcome(game), outcome);
    assert_int_equal(morris_game_ending(game), ending);
    assert_int_equal(morris_game_legal_turns(game, nullptr, 0) > 0, outcome == MORRIS_OUTCOME_NONE);
}

void assert_not_over(const morris_game *game)
{
    assert_ended(game, MORRIS_OUTCOME_NONE, MORRIS_ENDING_NONE);
}

void assert_round_trips(const morris_game *game)
{
    const morris_rules *rules = morris_game_rules(game);
    char text[1024];
    assert_true(morris_game_position(game, text, sizeof text) < morris_rules_max_text(rules));
    morris_game *parsed = nullptr;
    morris_error *error = nullptr;
    if (morris_game_from_position(rules, text, &parsed, &error))
        fail_msg("%s: %s", text, morris_error_message(error));
    assert_string_equal(get_position_text(parsed), text);
    assert_int_equal(morris_game_hash(parsed), morris_game_hash(game));
    morris_game_free(parsed);
}

void assert_error(morris_error *error, uint32_t column, const char *message)
{
    if (!strstr(morris_error_message(error), message))
        fail_msg("\"%s\" does not contain \"%s\"", morris_error_message(error), message);
    assert_int_equal(morris_error_column(error), column);
    morris_error_free(error);
}
