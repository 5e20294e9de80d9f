/* Positions that Morris engines are known to misplay. */
#include "engine_helpers.h"

static void passes_when_blocked_and_searches_through_it(void **state)
{
    (void)state;
    const char *turns = "a1 a7 a4 b2 b4 c4 b6 d3 c5 d7 d1 e5 d2 f2 d5 f6 d6";
    morris_game *game = make_game("morris", nullptr, nullptr, turns);
    morris_engine *engine = make_engine(game, 0);
    assert_string_equal(get_turn_text(game, get_best_turn(engine, game, LIMITS(.depth = 1))), "g1");
    morris_engine_free(engine);
    morris_game_free(game);

    game = make_game("morris", "blocked=pass", nullptr, turns);
    engine = make_engine(game, 0);
    morris_analysis_free(run_analysis(engine, game, LIMITS(.depth = 4), SIZE_MAX));
    assert_ok(morris_game_play(game, "g1", nullptr));
    assert_int_equal(get_best_turn(engine, game, nullptr), morris_step_pass());
    morris_engine_free(engine);
    morris_game_free(game);
}

/* Plays `turn`, a slide, and a slide in reply, and takes both back by sliding. */
static bool play_cycle(morris_game *game, morris_turn turn)
{
    morris_turn replies[64];
    assert_ok(morris_game_play_turn(game, turn));
    for (size_t i = morris_game_legal_turns(game, replies, 64); i--;) {
        size_t played = 0;
        const morris_turn cycle[] = {
            replies[i], morris_step_move(morris_step_to(turn), morris_step_from(turn)),
            morris_step_move(morris_step_to(replies[i]), morris_step_from(replies[i]))};
        while (played < 3 && morris_game_play_turn(game, cycle[played]) == MORRIS_OK)
            played++;
        if (played == 3)
            return true;
        while (played--)
            assert_ok(morris_game_undo_turn(game));
    }
    return false;
}

static void avoids_a_repetition_when_ahead(void **state)
{
    (void)state;
    const char *position = "W.B.W.W..B.W..B.W.B.WW.B w 0 0"; /* Seven men against five. */
    for (uint32_t flags = 0; flags <= GENERAL_EVALUATION; flags += 2) {
        morris_game *game = make_game("morris", "repetition=2", position, nullptr);
        morris_game *history = make_game("morris", "repetition=0", position, nullptr);
        morris_engine *engine = make_engine(game, flags);
        morris_turn preferred_turn = get_best_turn(engine, game, LIMITS(.depth = 4)), cycle[4];
        assert_true(play_cycle(history, preferred_turn));
        morris_game_played_turns(history, cycle, 4);
        morris_game_free(game);

        /* Start one turn into the cycle, so that the preferred turn would now end the game. */
        morris_game_reset(history);
        assert_ok(morris_game_play_turn(history, preferred_turn));
        game = make_game("morris", nullptr, get_position_text(history), nullptr);
        for (size_t i = 1; i < 8; i++)
            assert_ok(morris_game_play_turn(game, cycle[i % 4]));
        assert_int_not_equal(get_best_turn(engine, game, LIMITS(.depth = 4)), preferred_turn);
        assert_int_not_equal(get_best_turn(engine, game, LIMITS(.nodes = 1)), preferred_turn);
        assert_ok(morris_game_play_turn(game, preferred_turn));
        assert_int_equal(morris_game_ending(game), MORRIS_ENDING_REPETITION);
        morris_engine_free(engine);
        morris_game_free(history);
        morris_game_free(game);
    }
}

static void takes_a_repetition_when_behind(void **state)
{
    (void)state;
    morris_game *game = make_game("morris", nullptr, "W.B.W.W..B.W..B.W.B.WW.B w 0 0",
                                  "a7-d7 a4-b4 d7-a7 b4-a4 a7-d7 a4-b4 d7-a7");
    morris_engine *engine = make_engine(game, 0);
    assert_string_equal(get_turn_text(game, get_best_turn(engine, game, LIMITS(.depth = 6))),
                        "b4-a4");
    morris_engine_free(engine);
    morris_game_free(game);
}

/* All are wins for the side to move; Malom gives the first four as 11, 15, 21 and 25 turns. A man
 * taken too soon lets the other three fly, which draws. */
static void converts_six_or_seven_men_against_four(void **state)
{
    (void)state;
    static const char *const positions[] = {
        "..WW.B.B..B....B.BWBW... b 0 0", "..WW.W..BWB.WW.......B.B w 0 0",
        "..W..B....WW.WW.B.B.B.W. w 0 0", ".B...WWB....BW....W.WBW. w 0 0",
        "....WB.WB.W..W.BW.WW..B. w 0 0", "...BB...B...BW..WW.B.BBW b 0 0",
        "...WW...BWW.BBWB...W...W w 0 0", "WW..WW......B..WBWBWB... w 0 0"};
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++) {
        morris_game *game = make_game("morris", "quiet_limit=100", positions[i], nullptr);
        morris_engine *engine = make_engine(game, 0);
        if (play_game(engine, game, LIMITS(.nodes = 100000), LIMITS(.nodes = 5000)) != 2)
            fail_msg("not won: %s", positions[i]);
        morris_engine_free(engine);
        morris_game_free(game);
    }
}

/* Closes a mill if it can, else blocks one if it can, else plays at random. */
static morris_turn choose_beginner_turn(morris_game *game, rng_state *rng)
{
    morris_turn turns[512], replies[512], best = MORRIS_TURN_NONE;
    int best_score = -1;
    for (size_t i = morris_game_legal_turns(game, turns, 512); i--;) {
        bool threatened = false;
        assert_ok(morris_game_play_turn(game, turns[i]));
        for (size_t j = morris_game_legal_turns(game, replies, 512); j--;)
            threatened |= morris_turn_steps(replies[j], nullptr, 0) > 1;
        assert_ok(morris_game_undo_turn(game));
        int score = 200 * (morris_turn_steps(turns[i], nullptr, 0) > 1) + 100 * !threatened +
                    rng_get_int_between(rng, 0, 99);
        best = score > best_score ? turns[i] : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

static void a_beginner_beats_the_lowest_level(void **state)
{
    (void)state;
    morris_game *game = make_game("morris", "quiet_limit=100", nullptr, nullptr);
    morris_engine *engine = make_engine(game, 0);
    rng_state rng = {1};
    int wins = 0;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        morris_game_reset(game);
        while (!morris_game_outcome(game)) {
            morris_turn turn = morris_game_side(game) == MORRIS_WHITE
                                   ? get_best_turn(engine, game, LIMITS(.level = 1, .seed = seed))
                                   : choose_beginner_turn(game, &rng);
            assert_ok(morris_game_play_turn(game, turn));
        }
        wins += morris_game_outcome(game) == MORRIS_OUTCOME_BLACK_WINS;
    }
    assert_true(wins > 60);
    morris_engine_free(engine);
    morris_game_free(game);
}

static uint64_t hash_opening(morris_engine *engine, morris_game *game,
                             const morris_search_options *options)
{
    morris_game_reset(game);
    for (int turn = 0; turn < 6; turn++)
        assert_ok(morris_game_play_turn(game, get_best_turn(engine, game, options)));
    return morris_game_canonical_hash(game);
}

static void seeds_vary_the_opening_beyond_symmetry(void **state)
{
    (void)state;
    morris_game *game = make_game("morris", nullptr, nullptr, nullptr);
    morris_engine *engine = make_engine(game, 0);
    for (uint32_t level = 1; level <= 10; level += 9) {
        uint64_t openings[100];
        size_t distinct_count = 0;
        for (uint64_t seed = 0; seed < 100; seed++) {
            const morris_search_options *options =
                LIMITS(.level = level, .nodes = 500, .seed = seed);
            uint64_t opening = hash_opening(engine, game, options);
            assert_int_equal(hash_opening(engine, game, options), opening);
            size_t at = 0;
            while (at < distinct_count && openings[at] != opening)
                at++;
            openings[at] = opening;
            distinct_count += at == distinct_count;
        }
        assert_in_range(distinct_count, level == 1 ? 95 : 15, 100);
    }
    morris_engine_free(engine);
    morris_game_free(game);
}

static void assert_best_turn(const char *name, const char *turns, uint32_t depth,
                             const char *expected)
{
    morris_game *game = make_game(name, nullptr, nullptr, turns);
    morris_engine *engine = make_engine(game, NO_SOLVING);
    assert_string_equal(get_turn_text(game, get_best_turn(engine, game, LIMITS(.depth = depth))),
                        expected);
    morris_engine_free(engine);
    morris_game_free(game);
}

static void sees_gravity_and_losing_lines(void **state)
{
    (void)state;
    /* White's row 2 lacks d2, which cannot be played yet, so Black must block the g column. */
    assert_best_turn("connect-four", "a1 b1 a2 c1 b2 a3 c2 b3 g1 a4 g2 b4 g3", 2, "g4");
    /* Only the center avoids a loss. */
    assert_best_turn("misere-tic-tac-toe", nullptr, 9, "b2");
    /* e4 threatens e3, where Black's block completes a losing line. e3 itself loses at once. */
    morris_game *game = make_game("yavalath", nullptr, nullptr, "e1 c3 e2 d3");
    morris_engine *engine = make_engine(game, NO_SOLVING);
    morris_analysis *analysis = run_analysis(engine, game, LIMITS(.depth = 2), SIZE_MAX);
    size_t last_rank = morris_analysis_count(analysis) - 1;
    assert_string_equal(get_turn_text(game, morris_analysis_turn(analysis, 0)), "e4");
    assert_int_equal(morris_analysis_score(analysis, 0), MORRIS_SCORE_WIN - 3);
    assert_string_equal(get_turn_text(game, morris_analysis_turn(analysis, last_rank)), "e3");
    assert_int_equal(morris_analysis_score(analysis, last_rank), 1 - MORRIS_SCORE_WIN);
    morris_analysis_free(analysis);
    morris_engine_free(engine);
    morris_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_when_blocked_and_searches_through_it),
        cmocka_unit_test(avoids_a_repetition_when_ahead),
        cmocka_unit_test(takes_a_repetition_when_behind),
        cmocka_unit_test(sees_gravity_and_losing_lines),
        cmocka_unit_test(converts_six_or_seven_men_against_four),
        cmocka_unit_test(a_beginner_beats_the_lowest_level),
        cmocka_unit_test(seeds_vary_the_opening_beyond_symmetry)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
