/* Perft counts and whole games against independent results. A literal model of the rules computed
 * the TSV files. Sanmill agrees on the perft rows of its presets, and played their games. */
#include "game/asserts.h"
#include "game/tsv.h"

#include <stdlib.h>
#include <string.h>

typedef struct perft_test {
    bool starts_from_turns; /* The second field is turns ("-" for none), not a position. */
    bool plays_leaves;
    uint64_t max_leaf_count; /* Larger rows are skipped. */
} perft_test;

static bool check_perft_row(const void *context, char *const fields[TSV_FIELD_COUNT])
{
    const perft_test *test = context;
    uint32_t depth = (uint32_t)strtoul(fields[2], nullptr, 10);
    uint64_t expected = strtoull(fields[3], nullptr, 10);
    if (expected > test->max_leaf_count)
        return false;
    const char *start =
        strcmp(fields[1], test->starts_from_turns ? "-" : "start") ? fields[1] : nullptr;
    morris_game *game = test->starts_from_turns
                            ? make_game(fields[0], "repetition=0", nullptr, start)
                            : make_game(fields[0], nullptr, start, nullptr);
    morris_perft_options options = {.struct_size = sizeof options,
                                    .play_leaves = test->plays_leaves};
    uint64_t count = 0;
    assert_ok(morris_game_perft(game, depth, &options, &count));
    if (count != expected)
        fail_msg("%s %s at depth %u: %llu leaves, expected %s", fields[0], fields[1], depth,
                 (unsigned long long)count, fields[3]);
    morris_game_free(game);
    return true;
}

/* The one row above 100 million leaves takes too long under sanitizers and emulators. */
static void bulk_counting_matches_the_reference(void **)
{
    perft_test test = {.max_leaf_count = 100000000};
    assert_int_equal(visit_tsv_rows("perft.tsv", check_perft_row, &test), 237);
}

static void playing_each_leaf_matches_the_reference(void **)
{
    perft_test test = {.plays_leaves = true, .max_leaf_count = 6000000};
    assert_true(visit_tsv_rows("perft.tsv", check_perft_row, &test) >= 230);
}

static void extended_rules_match_the_reference(void **)
{
    for (int plays_leaves = 0; plays_leaves < 2; plays_leaves++) {
        perft_test test = {true, plays_leaves, UINT64_MAX};
        assert_int_equal(visit_tsv_rows("extension-perft.tsv", check_perft_row, &test), 52);
    }
}

/* Plays `text` as one whole turn, which must be listed, and checks the position text after it. */
static void play_listed_turn(morris_game *game, const char *text)
{
    morris_turn turn = parse_turn(game, text);
    morris_turn normalized = morris_game_normalize_turn(game, turn);
    morris_turn turns[2048];
    size_t count = morris_game_legal_turns(game, turns, 2048);
    size_t index = 0;
    while (index < count && turns[index] != normalized)
        index++;
    assert_in_range(index, 0, count - 1);
    morris_side mover = morris_game_side(game);
    assert_ok(morris_game_play_turn(game, turn));
    assert_int_equal(morris_game_side(game), !mover);
    assert_int_equal(morris_game_last_turn(game), normalized);
    assert_round_trips(game);
}

static bool check_game_row(const void *, char *const fields[TSV_FIELD_COUNT])
{
    static const char *const results[] = {"*", "1-0", "0-1", "1/2-1/2"};
    morris_game *game = make_game(fields[0], "repetition=0", nullptr, fields[1]);
    assert_string_equal(results[morris_game_outcome(game)], fields[2]);
    const char *position = get_position_text(game);
    size_t length = strlen(fields[3]);
    if (strncmp(position, fields[3], length) != 0 || (position[length] && position[length] != ' '))
        fail_msg("%s ends in \"%s\", expected \"%s\"", fields[0], position, fields[3]);

    /* Undo it by turns, and replay it with one call for each turn. */
    uint64_t final_hash = morris_game_hash(game);
    size_t turn_count = 0;
    while (morris_game_undo_turn(game) == MORRIS_OK)
        turn_count++;
    size_t token_count = 0;
    for (char *token = strtok(fields[1], " "); token; token = strtok(nullptr, " "), token_count++)
        play_listed_turn(game, token);
    assert_int_equal(turn_count, token_count);
    assert_int_equal(morris_game_played_turns(game, nullptr, 0), token_count);
    assert_int_equal(morris_game_hash(game), final_hash);
    morris_game_free(game);
    return true;
}

static void extended_games_replay_to_the_reference_result(void **)
{
    assert_int_equal(visit_tsv_rows("extension-games.tsv", check_game_row, nullptr), 65);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bulk_counting_matches_the_reference),
        cmocka_unit_test(playing_each_leaf_matches_the_reference),
        cmocka_unit_test(extended_rules_match_the_reference),
        cmocka_unit_test(extended_games_replay_to_the_reference_result),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
