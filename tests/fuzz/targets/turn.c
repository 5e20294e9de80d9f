/* The input is one byte that selects the rules, followed by text. The text is parsed as one turn,
 * and played as a sequence of turns. */
#include "fuzz/fuzz.h"

#include <stdlib.h>

static void check_round_trip(const morris_rules *rules, const char *text)
{
    morris_turn turn = MORRIS_TURN_NONE;
    morris_turn reparsed = MORRIS_TURN_NONE;
    morris_error *error = nullptr;
    morris_status status = morris_turn_parse(rules, text, &turn, &error);
    if (!fuzz_check_status(status, error))
        return;
    char written[256];
    REQUIRE(morris_turn_text(rules, turn, written, sizeof written) > 0);
    REQUIRE(morris_turn_parse(rules, written, &reparsed, nullptr) == MORRIS_OK && reparsed == turn);
}

static void check_play(const morris_rules *rules, const char *text)
{
    morris_game *game = nullptr;
    morris_error *error = nullptr;
    REQUIRE(morris_game_new(rules, MORRIS_WHITE, &game) == MORRIS_OK);
    morris_status status = morris_game_play(game, text, &error);
    REQUIRE(fuzz_check_status(status, error) || morris_game_played_steps(game, nullptr, 0) == 0);
    fuzz_check_game(game);
    morris_game_free(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    char *text = fuzz_copy_string(data + 1, size - 1);
    check_round_trip(fuzz_get_rules(data[0]), text);
    check_play(fuzz_get_rules(data[0]), text);
    free(text);
    return 0;
}
