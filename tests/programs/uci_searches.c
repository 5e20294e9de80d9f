/* UCI: `go` and its arguments, and commands that arrive during a search. A test that depends on a
 * command being read uses a search that would otherwise not end, so its failure is a timeout. */
#include "uci_client.h"

#include <stdio.h>
#include <string.h>

static void every_go_gets_one_bestmove(void **)
{
    static const char *const arguments[] = {"nodes 1",
                                            "movetime 1",
                                            "movetime 0",
                                            "movetime 2.5",
                                            "depth -1",
                                            "mate 1",
                                            "depth nodes 5",
                                            "depth deep nodes 5",
                                            "nodes 5 depth",
                                            "nodes 99999999999999999999 depth 1",
                                            "wtime 30 btime 900000000000 winc -1 binc 1",
                                            "wtime -5 btime 900000000 movestogo 0",
                                            "depth 1 searchmoves",
                                            "infinite",
                                            "ponder",
                                            "ponder wtime 1000 btime 1000"};
    for (size_t i = 0; i < sizeof arguments / sizeof *arguments; i++) {
        char script[128];
        snprintf(script, sizeof script, "go %s\n", arguments[i]);
        const char *output = run_script("morris", script);
        assert_occurs_once(output, "bestmove ");
        assert_null(strstr(output, "(none)"));
    }
}

static void queued_commands_run_in_order(void **)
{
    const char *output =
        run_script("morris", "go depth 4\nsetoption name MultiPV value 2\n" WIN_IN_ONE
                             "\ngo depth 1\nucinewgame\n");
    const char *first_answer = strstr(output, "bestmove ");
    assert_non_null(first_answer);
    assert_true(strstr(output, "info depth 4") < first_answer);
    assert_true(strstr(output, " multipv 2 ") > first_answer);
    assert_occurs_once(first_answer + 1, "bestmove d1-g1x");
}

static void isready_and_stop_bypass_the_queue(void **)
{
    start_session("morris", nullptr);
    send_lines("go depth 60\nsetoption name Hash value 8\nposition startpos moves d6\n"
               "go infinite\ngo ponder\ngo depth 60\nisready\nuci\n");
    assert_null(strstr(wait_until_output("uciok"), "bestmove"));
    send_lines("stop\nisready\n");
    const char *output = finish_session();
    assert_int_equal(count_occurrences(output, "bestmove "), 4);
    assert_int_equal(count_occurrences(output, "readyok"), 2);
    assert_string_equal(output + strlen(output) - strlen("readyok\n"), "readyok\n");
    assert_null(strstr(output, "error"));
}

static void quit_bypasses_the_queue(void **)
{
    const char *output =
        run_script("morris", "go depth 60\nsetoption name Hash value 8\ngo depth 60\nquit\ngo\n");
    assert_int_equal(count_occurrences(output, "bestmove "), 2);
}

static void stop_does_not_affect_a_later_go(void **)
{
    const char *output = run_script("morris", "stop\nponderhit\ngo infinite\nstop\nisready\n"
                                              "go depth 5\n");
    assert_int_equal(count_occurrences(output, "bestmove "), 2);
    assert_occurs_once(strstr(output, "readyok"), "info depth 5 ");
}

/* Achi is solved, so the search for `go` ends at once, and only `release` can be awaited. */
static void assert_bestmove_waits(const char *go, const char *release)
{
    start_session("achi", nullptr);
    send_lines(go);
    wait_until_output("info depth");
    send_lines("isready\n");
    assert_null(strstr(wait_until_output("readyok"), "bestmove"));
    send_lines(release);
    wait_until_output("bestmove");
    assert_occurs_once(finish_session(), "bestmove b2\n");
}

static void infinite_and_ponder_searches_withhold_bestmove(void **)
{
    assert_bestmove_waits("go infinite\nponderhit\n", "stop\n");
    assert_bestmove_waits("ponderhit\ngo ponder movetime 1\n", "ponderhit\n");
    assert_bestmove_waits("go ponder depth 1\n", "stop\n");
}

static void time_limit_applies_only_after_ponderhit(void **)
{
    start_session("morris", nullptr);
    send_lines("position startpos moves d6\ngo ponder movetime 1\n");
    assert_null(strstr(wait_until_output("info depth 9 "), "bestmove"));
    send_lines("ponderhit\n");
    wait_until_output("bestmove");
    send_lines("go ponder wtime 500 btime 500\nponderhit\nposition x\n");
    assert_int_equal(count_occurrences(wait_until_output("error"), "bestmove "), 2);
    finish_session();
}

static void ponder_option_adds_the_expected_reply(void **)
{
    /* After d7, White threatens a mill on g7, which Black has to block. */
    const char *output = run_script("morris", "position startpos moves a7 d2\n"
                                              "go depth 3 searchmoves d7\n"
                                              "setoption name Ponder value true\n"
                                              "go depth 3 searchmoves d7\n");
    assert_occurs_once(output, "bestmove d7\n");
    assert_occurs_once(output, "bestmove d7 ponder g7\n");
}

/* Checks that `searchmoves` with `turns` leaves `expected_count` candidates, all starting with
 * `expected_prefix`, when White can close a mill on g7 and remove b6 or d6. */
static void assert_candidates(const char *turns, int expected_count, const char *expected_prefix)
{
    char script[256], text[32];
    snprintf(script, sizeof script,
             "setoption name MultiPV value 99\nposition startpos moves a7 b6 d7 d6\n"
             "go searchmoves %s depth 1\n",
             turns);
    const char *output = run_script("morris", script);
    snprintf(text, sizeof text, " pv %s", expected_prefix);
    assert_int_equal(count_occurrences(output, "info depth"), expected_count);
    assert_int_equal(count_occurrences(output, text), expected_count);
    snprintf(text, sizeof text, "bestmove %s", expected_prefix);
    assert_occurs_once(output, text);
}

static void searchmoves_restricts_the_candidates(void **)
{
    assert_candidates("a1", 1, "a1");
    assert_candidates("a1 A4 a1", 2, "a");
    assert_candidates("g7", 2, "g7x");
    assert_candidates("g7xd6", 1, "g7xd6");
    assert_candidates("g7 xb6 g1", 2, "g");
    assert_candidates("d6 zz9 a1", 1, "a1");
    assert_candidates("", 21, "");
    assert_candidates("0000", 0, "(none)");
    assert_candidates("d6 xb6", 0, "(none)");
    const char *output =
        run_script("morris", WIN_IN_ONE " moves d1-g1\ngo searchmoves xb6\ngo searchmoves xc5\n");
    assert_occurs_once(output, "bestmove xb6\n");
    assert_occurs_once(output, "bestmove xc5\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_go_gets_one_bestmove),
        cmocka_unit_test(queued_commands_run_in_order),
        cmocka_unit_test(isready_and_stop_bypass_the_queue),
        cmocka_unit_test(quit_bypasses_the_queue),
        cmocka_unit_test(stop_does_not_affect_a_later_go),
        cmocka_unit_test(infinite_and_ponder_searches_withhold_bestmove),
        cmocka_unit_test(time_limit_applies_only_after_ponderhit),
        cmocka_unit_test(ponder_option_adds_the_expected_reply),
        cmocka_unit_test(searchmoves_restricts_the_candidates)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
