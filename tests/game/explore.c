/* Random play, and the options of long calls. */
#include "game/asserts.h"

static bool cancel_at_second_report(void *context, uint64_t done, uint64_t total)
{
    assert_true(done < total);
    return ++*(int *)context < 2;
}

/* Under random play the first player wins 737 of 1260 games of tic-tac-toe, and 160 are drawn. */
static void playouts_match_the_known_probabilities_of_tic_tac_toe(void **)
{
    morris_game *game = make_game("tic-tac-toe", nullptr, nullptr, nullptr);
    morris_playout_totals totals = {.struct_size = sizeof totals};
    assert_ok(morris_game_playouts(game, 126000, nullptr, &totals));
    assert_in_range(totals.white_wins, 73700 - 700, 73700 + 700);
    assert_in_range(totals.draws, 16000 - 500, 16000 + 500);
    assert_int_equal(totals.white_wins + totals.black_wins + totals.draws, 126000);
    morris_game_free(game);
}

static void playouts_equal_a_loop_of_random_steps(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "d6 f4");
    morris_playout_options options = {.struct_size = sizeof options, .seed = 7, .max_turns = 150};
    morris_playout_totals totals = {.struct_size = sizeof totals};
    assert_ok(morris_game_playouts(game, 200, &options, &totals));

    uint64_t outcomes[4] = {};
    uint64_t steps = 0;
    for (int i = 0; i < 200; i++) {
        morris_game *copy = nullptr;
        assert_ok(morris_game_copy(game, &copy));
        for (; !morris_game_outcome(copy) && morris_game_played_turns(copy, nullptr, 0) < 152;
             steps++)
            assert_ok(morris_game_play_step(copy, morris_game_random_step(copy, &options.seed)));
        outcomes[morris_game_outcome(copy)]++;
        morris_game_free(copy);
    }
    assert_int_equal(totals.steps, steps);
    assert_int_equal(totals.unfinished, outcomes[MORRIS_OUTCOME_NONE]);
    assert_int_equal(totals.white_wins, outcomes[MORRIS_OUTCOME_WHITE_WINS]);
    assert_int_equal(totals.draws, outcomes[MORRIS_OUTCOME_DRAW]);
    morris_game_free(game);
}

/* The position has more turns than the library lists in one pass. */
static void every_turn_is_equally_likely(void **)
{
    morris_game *game = make_game("lasker-morris", "removals=per_line, protect=never, fly_at=10",
                                  ".WWB.BB.BWB.BB.B.BB..W.. w 1 0", nullptr);
    morris_turn turns[512];
    unsigned frequencies[512] = {};
    size_t count = morris_game_legal_turns(game, turns, 512);
    assert_in_range(count, 129, 512);
    uint64_t seed = 1;
    for (size_t i = 0; i < 100 * count; i++) {
        morris_turn turn = morris_game_random_turn(game, &seed);
        for (size_t j = 0; j < count; j++)
            frequencies[j] += turns[j] == turn;
    }
    for (size_t j = 0; j < count; j++)
        assert_in_range(frequencies[j], 55, 145);
    morris_game_free(game);
}

static void endless_games_stop_at_the_turn_limit(void **)
{
    morris_game *game = make_game("{points: [a, b, c, d], edges: [[a, b], [c, d]], repetition: 0, "
                                  "start: {white: [a], black: [c]}}",
                                  nullptr, nullptr, nullptr);
    uint64_t seed = 1;
    assert_ok(morris_game_play_random(game, &seed, 0));
    assert_int_equal(morris_game_played_turns(game, nullptr, 0), 10000);
    morris_game_free(game);
}

static void long_calls_can_be_canceled(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    int report_count = 0;
    uint64_t count = 5;
    morris_perft_options perft = {
        .struct_size = sizeof perft, .progress = cancel_at_second_report, .context = &report_count};
    assert_int_equal(morris_game_perft(game, 20, &perft, &count), MORRIS_E_CANCELLED);
    assert_int_equal(count, 5);
    assert_int_equal(morris_game_perft(game, 129, nullptr, &count), MORRIS_E_LIMIT);

    report_count = 0;
    morris_playout_options playouts = {.struct_size = sizeof playouts,
                                       .progress = cancel_at_second_report,
                                       .context = &report_count};
    morris_playout_totals totals = {.struct_size = sizeof totals};
    assert_int_equal(morris_game_playouts(game, UINT64_MAX, &playouts, &totals),
                     MORRIS_E_CANCELLED);
    assert_int_equal(totals.steps, 0);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(playouts_match_the_known_probabilities_of_tic_tac_toe),
        cmocka_unit_test(playouts_equal_a_loop_of_random_steps),
        cmocka_unit_test(every_turn_is_equally_likely),
        cmocka_unit_test(endless_games_stop_at_the_turn_limit),
        cmocka_unit_test(long_calls_can_be_canceled),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
