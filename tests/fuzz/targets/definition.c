/* A definition, then optionally a NUL and overrides. */
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void check_written_definition(const morris_rules *rules)
{
    size_t length = morris_rules_definition(rules, nullptr, 0);
    char *text = malloc(length + 1);
    morris_rules *again = nullptr;
    REQUIRE(text && morris_rules_definition(rules, text, length + 1) == length);
    REQUIRE(morris_rules_parse(text, length, nullptr, &again, nullptr) == MORRIS_OK);
    REQUIRE(morris_rules_fingerprint(again) == morris_rules_fingerprint(rules));
    REQUIRE(strcmp(morris_rules_title(again), morris_rules_title(rules)) == 0);
    REQUIRE(strcmp(morris_rules_description(again), morris_rules_description(rules)) == 0);
    morris_rules_free(again);
    free(text);
}

static void check_saved_game(const morris_game *game)
{
    morris_record *record = nullptr;
    morris_record *again = nullptr;
    REQUIRE(morris_record_new(game, &record) == MORRIS_OK);
    size_t length = morris_record_pgn(record, nullptr, 0);
    char *text = malloc(length + 1);
    REQUIRE(text && morris_record_pgn(record, text, length + 1) == length);
    REQUIRE(morris_record_parse(nullptr, text, length, &again, nullptr) == MORRIS_OK);
    REQUIRE(morris_game_hash(morris_record_game(again)) == morris_game_hash(game));
    morris_record_free(again);
    morris_record_free(record);
    free(text);
}

static void play(const morris_rules *rules)
{
    morris_game *game = nullptr;
    uint64_t seed = 1;
    REQUIRE(morris_game_new(rules, MORRIS_WHITE, &game) == MORRIS_OK);
    for (int i = 0; i < 3; i++) {
        fuzz_check_game(game);
        REQUIRE(morris_game_play_random(game, &seed, 11) == MORRIS_OK);
    }
    REQUIRE(morris_game_diagram(game, nullptr, 0) > 0 &&
            morris_game_svg(game, nullptr, nullptr, 0) > 0);
    check_saved_game(game);
    morris_game_free(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_copy_string(data, size);
    size_t length = strlen(text);
    const char *overrides = length < size ? text + length + 1 : nullptr;
    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    morris_status status =
        morris_rules_parse((const char *)data, length, overrides, &rules, &error);
    if (fuzz_check_status(status, error)) {
        check_written_definition(rules);
        play(rules);
    }
    morris_rules_free(rules);
    free(text);
    return 0;
}
