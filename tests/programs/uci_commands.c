/* UCI: identification, options, positions and invalid input. */
#include "uci_client.h"

#include "support/temporary_files.h"

#include <stdio.h>
#include <string.h>

/* All 18 men are placed, and then a position occurs for the third time. */
#define PLACED "position startpos moves a7 d7 g7 g4 d6 b6 f6 f4 b4 a4 d5 e5 c4 c5 d2 d3 f2 b2"
#define CYCLE " d2-d1 d3-e3 d1-d2 e3-d3"

static void uci_lists_the_name_and_options(void **)
{
    const char *output = run_script("morris", "uci\r\n\r\n\t isready \r\nquit\nuci\n");
    assert_occurs_once(output, "id name libmorris ");
    assert_occurs_once(output, "option name Level type spin default 10 min 1 max 10\n");
    assert_occurs_once(output, "option name Ponder type check default false\n");
    assert_occurs_once(output, "uciok\nreadyok\n");
    assert_int_equal(count_occurrences(output, "option name "), 6);
    assert_null(strstr(output, "error"));
}

static void bestmove_is_a_whole_turn_or_its_remaining_removals(void **)
{
    const char *output = run_script("morris", WIN_IN_ONE "\ngo depth 3\n");
    assert_occurs_once(output, "score mate 1 wdl 1000 0 0 ");
    assert_occurs_once(output, "bestmove d1-g1x");
    assert_occurs_once(run_script("morris", WIN_IN_ONE " moves d1-g1\ngo\n"), "bestmove x");
    assert_occurs_once(run_script("morris", WIN_IN_ONE " moves d1-g1xb6\ngo\n"),
                       "bestmove (none)\n");
    assert_occurs_once(run_script("morris", WIN_IN_ONE " moves d1-g1 xb6\ngo\n"),
                       "bestmove (none)\n");
}

static void exact_scores_have_mate_and_wdl(void **)
{
    assert_occurs_once(run_script("achi", "go\n"), "score mate 6 ");
    assert_occurs_once(run_script("achi", "position startpos moves b2\ngo\n"), "score mate -5 ");
    assert_occurs_once(run_script("tic-tac-toe", "go\n"), "score cp 0 wdl 0 1000 0 ");
}

/* Sends `line` between WIN_IN_ONE and a `go`. */
static const char *run_line_before_go(const char *line)
{
    char script[256];
    snprintf(script, sizeof script, WIN_IN_ONE "\n%s\ngo depth 1\n", line);
    const char *output = run_script("morris", script);
    assert_null(strchr(output, '\x1b'));
    return output;
}

static void invalid_option_or_command_is_reported_and_changes_nothing(void **)
{
    static const char *const lines[] = {"hello \x1b[2J",
                                        "setoption",
                                        "setoption name Level",
                                        "setoption name Level value 11",
                                        "setoption name MultiPV value 2x",
                                        "setoption name Hash value -1",
                                        "setoption name Ponder value maybe",
                                        "setoption name Move Overhead value 2",
                                        "setoption name Tables value /no/such directory"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        const char *output = run_line_before_go(lines[i]);
        assert_occurs_once(output, "info string error: ");
        assert_occurs_once(output, "bestmove d1-g1x");
        assert_int_equal(count_occurrences(output, "\n"), 3);
    }
}

static void go_after_a_rejected_position_answers_none(void **)
{
    static const char *const lines[] = {"position",
                                        "position moves d6",
                                        "position startpos d6",
                                        "position startpos moves a7 d6 d6",
                                        "position startpos moves d6 \x1b[2J",
                                        "position startpos fen W....................... b 8 9",
                                        "position fen",
                                        "position fen WWW w 0 0",
                                        WIN_IN_ONE " moves d1-g1xb6 a1"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        const char *output = run_line_before_go(lines[i]);
        assert_int_equal(count_occurrences(output, "info string error: "), 2);
        assert_occurs_once(output, "bestmove (none)\n");
    }
    const char *output = run_script("achi", "position x\ngo\ngo\nucinewgame\ngo\n"
                                            "position x\nposition startpos\ngo\n");
    assert_int_equal(count_occurrences(output, "bestmove (none)\n"), 2);
    assert_int_equal(count_occurrences(output, "bestmove b2\n"), 2);
}

static void unknown_tokens_are_skipped(void **)
{
    const char *output = run_script("morris", "joho debug on\nregister later\njoho isready now\n"
                                              "x y setoption z name MultiPV value 2 please\n"
                                              "position joho startpos joho moves d6\n"
                                              "joho go sideways 7 depth 1 joho\n");
    assert_null(strstr(output, "error"));
    assert_occurs_once(output, "readyok");
    assert_occurs_once(output, "info depth 1 multipv 2 ");
    assert_null(strstr(output, "info depth 2"));
    assert_null(strstr(output, " d6"));
    assert_occurs_once(output, "bestmove ");
}

static void assert_has_best_turn(const char *overrides, const char *script, const char *expected)
{
    start_session("morris", overrides);
    send_lines(script);
    const char *output = finish_session();
    assert_null(strstr(output, "error"));
    assert_occurs_once(output, expected);
}

static void moves_after_an_unclaimed_draw_are_accepted(void **)
{
    assert_occurs_once(run_script("morris", PLACED CYCLE CYCLE "\ngo\n"), "bestmove (none)\n");
    assert_has_best_turn(nullptr, PLACED CYCLE CYCLE " d2-d1\ngo depth 2\n", "bestmove e5-e4x");
    /* Each of these ends in the repeated position, where White's d2-d1 is legal. */
    assert_has_best_turn(nullptr, PLACED CYCLE CYCLE CYCLE CYCLE "\ngo depth 2 searchmoves d2-d1\n",
                         "bestmove d2-d1\n");
    assert_has_best_turn("quiet_limit=3", PLACED CYCLE "\ngo depth 2 searchmoves d2-d1\n",
                         "bestmove d2-d1\n");
    assert_has_best_turn("quiet_limit=1", PLACED CYCLE CYCLE "\ngo depth 2 searchmoves d2-d1\n",
                         "bestmove d2-d1\n");
}

static void forced_pass_may_be_omitted(void **)
{
    /* White's only man is blocked, and Black's on b1 can then move only to c1. */
    const char *game = "{points: [a1, b1, c1], edges: [[a1, b1, c1]], hand: 1, blocked: pass}";
    assert_occurs_once(run_script(game, "position startpos moves a1 b1\ngo\n"), "bestmove pass\n");
    assert_occurs_once(run_script(game, "position startpos moves a1 b1 pass b1-c1\ngo\n"),
                       "bestmove a1-b1\n");
    assert_occurs_once(run_script(game, "position startpos moves a1 b1 b1-c1\ngo\n"),
                       "bestmove a1-b1\n");
}

/* Appends the steps of `turn` to `script` as separate tokens. */
static void append_steps(char *script, const morris_game *game, morris_turn turn)
{
    morris_step steps[8];
    for (size_t i = 0, count = morris_turn_steps(turn, steps, 8); i < count; i++)
        sprintf(script + strlen(script), " %s", get_turn_text(game, steps[i]));
}

/* Follows a random game, in which passes are omitted wherever a turn follows. At each position the
 * engine must accept the game's next turn as the only candidate. */
static void every_shipped_game_can_be_followed(void **)
{
    for (uint64_t i = 0; i < morris_shipped_count(); i++) {
        static char position[8192], script[8192 + 512], expected[8192];
        morris_game *game = make_game(morris_shipped_name(i), nullptr, nullptr, nullptr);
        start_session(morris_shipped_name(i), nullptr);
        send_lines("setoption name Level value 1\n");
        strcpy(position, "position startpos moves");
        expected[0] = '\0';
        uint64_t seed = i;
        for (int ply = 0; ply < 40 && !morris_game_outcome(game); ply++) {
            morris_turn turn = morris_game_random_turn(game, &seed);
            bool follows_pass = morris_game_last_turn(game) == morris_step_pass();
            sprintf(script, "%s%s\ngo searchmoves %s\n", position, follows_pass ? " pass" : "",
                    get_turn_text(game, turn));
            send_lines(script);
            sprintf(expected + strlen(expected), "bestmove %s\n", get_turn_text(game, turn));
            if (turn != morris_step_pass())
                append_steps(position, game, turn);
            assert_ok(morris_game_play_turn(game, turn));
        }
        const char *output = finish_session(), *cursor = expected;
        assert_null(strstr(output, "error"));
        for (; (output = strstr(output, "bestmove ")); output++) {
            size_t length = strcspn(output, "\n") + 1;
            assert_memory_equal(output, cursor, length);
            cursor += length;
        }
        assert_string_equal(cursor, "");
        morris_game_free(game);
    }
}

static void options_take_effect(void **)
{
    assert_occurs_once(run_script("morris", "setoption name multipv value 3\ngo depth 1\n"),
                       " multipv 3 ");
    assert_occurs_once(run_script("morris", "setoption name Level value 1\ngo depth 30\n"),
                       "info depth");
}

/* Solves the endgames of three men a side into `directory`. */
static void solve_endgames(const char *directory)
{
    morris_rules *rules = load_rules("five-mens-morris", nullptr);
    const morris_solve_options endgames = {sizeof endgames, .max_men = 6};
    morris_tables *tables = nullptr;
    assert_ok(morris_solve(rules, directory, &endgames, &tables, nullptr));
    morris_tables_free(tables);
    morris_rules_free(rules);
}

static void tables_are_used_until_they_are_unset(void **state)
{
    solve_endgames(*state);
    char script[4096];
    snprintf(script, sizeof script,
             "setoption name Tables value %s\nsetoption name Hash value 2\n"
             "position fen W.BW.BW.B....... w 0 0\ngo nodes 1\n"
             "setoption name Tables value <empty>\ngo nodes 1\n",
             (const char *)*state);
    const char *output = run_script("five-mens-morris", script);
    assert_int_equal(count_occurrences(output, "bestmove"), 2);
    assert_occurs_once(output, " wdl ");
}

static void damaged_tables_are_reported_and_a_turn_is_still_searched(void **state)
{
    solve_endgames(*state);
    char text[4096];
    snprintf(text, sizeof text, "%s/hands-0-0-men-3-3.mtb", (const char *)*state);
    write_file(text, "damaged", strlen("damaged"));
    snprintf(text, sizeof text,
             "setoption name Tables value %s\nposition fen W.BW.BW.B....... w 0 0\ngo depth 2\n",
             (const char *)*state);
    const char *output = run_script("five-mens-morris", text);
    assert_occurs_once(output, "hands-0-0-men-3-3.mtb");
    assert_occurs_once(output, "info depth 2 ");
    assert_occurs_once(output, "bestmove ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uci_lists_the_name_and_options),
        cmocka_unit_test(bestmove_is_a_whole_turn_or_its_remaining_removals),
        cmocka_unit_test(exact_scores_have_mate_and_wdl),
        cmocka_unit_test(invalid_option_or_command_is_reported_and_changes_nothing),
        cmocka_unit_test(go_after_a_rejected_position_answers_none),
        cmocka_unit_test(unknown_tokens_are_skipped),
        cmocka_unit_test(moves_after_an_unclaimed_draw_are_accepted),
        cmocka_unit_test(forced_pass_may_be_omitted),
        cmocka_unit_test(every_shipped_game_can_be_followed),
        cmocka_unit_test(options_take_effect),
        cmocka_unit_test_setup_teardown(damaged_tables_are_reported_and_a_turn_is_still_searched,
                                        set_up_temporary_directory, tear_down_temporary_directory),
        cmocka_unit_test_setup_teardown(tables_are_used_until_they_are_unset,
                                        set_up_temporary_directory, tear_down_temporary_directory)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
