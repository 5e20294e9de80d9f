/* Guards on the strength of play. Node limits make them give the same result everywhere. */
#include "engine_helpers.h"
#include "source_directory.h"

#include <stdio.h>
#include <string.h>

/* choices.tsv is from `bench-choices morris TABLES 400 2`. */
static unsigned count_errors(const char *overrides, uint32_t flags)
{
    FILE *file = fopen(TESTS_DIR "/engine/choices.tsv", "r");
    char line[4096];
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    morris_game *game = make_game("morris", overrides, nullptr, nullptr);
    morris_engine *engine = make_engine(game, flags);
    unsigned errors = 0, rows = 0;
    for (; fgets(line, sizeof line, file); rows++) {
        assert_ok(morris_game_set_position(game, strtok(line, "\t"), nullptr));
        const char *chosen =
            get_turn_text(game, get_best_turn(engine, game, LIMITS(.nodes = 2000)));
        const char *word = strtok(nullptr, "\t");
        while (word && strcmp(word, chosen) != 0)
            word = strtok(nullptr, " \r\n");
        errors += !word;
    }
    assert_int_equal(rows, 400);
    fclose(file);
    morris_engine_free(engine);
    morris_game_free(game);
    return errors;
}

static void the_network_serves_any_draw_rules_with_few_errors(void **state)
{
    (void)state;
    assert_in_range(count_errors("repetition=0, quiet_limit=100", 0), 0, 14);
    assert_in_range(count_errors(nullptr, GENERAL_EVALUATION), 15, 60);
}

/* The first options' share of the points, in percent. */
static int play_match(const char *name, morris_search_options first, morris_search_options second,
                      int pairs)
{
    morris_game *game = make_game(name, "quiet_limit=30", nullptr, nullptr);
    morris_engine *engine = make_engine(game, 0);
    int points = 0;
    for (int pair = 1; pair <= pairs; pair++) {
        first.seed = second.seed = (uint64_t)pair;
        morris_game_reset(game);
        points += play_game(engine, game, &first, &second);
        morris_game_reset(game);
        points += 2 - play_game(engine, game, &second, &first);
    }
    morris_engine_free(engine);
    morris_game_free(game);
    return 25 * points / pairs;
}

static void levels_each_beat_the_one_before(void **state)
{
    (void)state;
    for (uint32_t level = 2; level <= 9; level++)
        assert_in_range(
            play_match("morris", *LIMITS(.level = level), *LIMITS(.level = level - 1), 15), 55,
            100);
}

static void the_handcrafted_evaluation_beats_level_three_in_other_games(void **state)
{
    (void)state;
    static const char *const games[] = {
        "dara", "qubic",         "teeko",     "morabaraba", "lasker-morris",
        "dooz", "one-time-mill", "cham-gonu", "mul-mulan",  "el-filja",
        "shax", "connect-four",  "yavalath"};
    for (size_t i = 0; i < sizeof games / sizeof *games; i++)
        assert_in_range(play_match(games[i], *LIMITS(.nodes = 2000), *LIMITS(.level = 3), 5), 75,
                        100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_network_serves_any_draw_rules_with_few_errors),
        cmocka_unit_test(levels_each_beat_the_one_before),
        cmocka_unit_test(the_handcrafted_evaluation_beats_level_three_in_other_games)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
