#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, condition);
    abort();
}

char *fuzz_copy_string(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    return size ? memcpy(text, data, size) : text;
}

const morris_rules *fuzz_get_rules(uint8_t selector)
{
    static const char *const games[][2] = {
        {"morris", nullptr},
        {"achi", nullptr},
        {"umul-gonu", nullptr},
        {"morabaraba", "removals=per_line, move_early=true, blocked=pass"},
        {"dara", nullptr},
        {"qubic", nullptr},
        {"mu-torere", nullptr},
        {"six-mens-morris", "hand=4, quiet_limit=9, full_board=blocked"},
        {"connect-four", nullptr},
        {"yavalath", "overlines=ignore"},
        {"mul-mulan", "placed_lines=mark, protect=unless_all"},
        {"el-filja", "first_mover=last_placer"},
        {"shax", "protect=always"},
        {"one-time-mill", "no_return=true"},
        {"dooz", "removals=per_line"},
        {"zhi-qi", nullptr}};
    enum {
        GAME_COUNT = sizeof games / sizeof *games
    };
    static morris_rules *rules[GAME_COUNT];
    size_t i = selector % GAME_COUNT;
    if (!rules[i])
        REQUIRE(morris_rules_load(games[i][0], games[i][1], &rules[i], nullptr) == MORRIS_OK);
    return rules[i];
}

bool fuzz_check_status(morris_status status, morris_error *error)
{
    REQUIRE((status == MORRIS_OK) == (error == nullptr));
    REQUIRE(!error || (morris_error_status(error) == status && *morris_error_message(error)));
    morris_error_free(error);
    return status == MORRIS_OK;
}

static void check_text_round_trip(const morris_game *game)
{
    const morris_rules *rules = morris_game_rules(game);
    size_t size = morris_rules_max_text(rules);
    char *text = malloc(size);
    morris_game *reloaded = nullptr;
    REQUIRE(text && morris_game_position(game, text, size) < size);
    REQUIRE(morris_game_from_position(rules, text, &reloaded, nullptr) == MORRIS_OK);
    REQUIRE(morris_game_hash(reloaded) == morris_game_hash(game));
    REQUIRE(morris_game_outcome(game) || morris_game_legal_turns(reloaded, nullptr, 0) ==
                                             morris_game_legal_turns(game, nullptr, 0));
    morris_game_free(reloaded);
    free(text);
}

void fuzz_check_game(const morris_game *game)
{
    const morris_rules *rules = morris_game_rules(game);
    size_t turns = morris_game_legal_turns(game, nullptr, 0);
    REQUIRE((turns == 0) == (morris_game_outcome(game) != MORRIS_OUTCOME_NONE));
    REQUIRE(turns <= morris_rules_max_turns(rules));
    REQUIRE(morris_game_legal_steps(game, nullptr, 0) <= morris_rules_max_steps(rules));
    check_text_round_trip(game);
    if (turns == 0)
        return;

    uint64_t seed = morris_game_canonical_hash(game);
    morris_turn turn = morris_game_random_turn(game, &seed);
    morris_game *copy = nullptr;
    REQUIRE(morris_game_copy(game, &copy) == MORRIS_OK);
    REQUIRE(morris_game_play_turn(copy, turn) == MORRIS_OK);
    for (size_t steps = morris_turn_steps(turn, nullptr, 0); steps > 0; steps--)
        REQUIRE(morris_game_undo_step(copy) == MORRIS_OK);
    REQUIRE(morris_game_hash(copy) == morris_game_hash(game));
    morris_game_free(copy);
}
