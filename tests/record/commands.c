/* Clocks, evaluations, time controls and losses on time. */
#include "record_helpers.h"

#include <stdio.h>
#include <string.h>

static const char *get_node_comment(const morris_record *record, morris_node node)
{
    static char text[256];
    morris_node_get_comment(record, node, text, sizeof text);
    return text;
}

static void commands_are_parsed_from_the_comment(void **)
{
    static const struct {
        const char *comment;
        int64_t clock_ms;
        int32_t score;
        const char *remaining_text;
    } cases[] = {
        {"[%clk 1:02:03]", 3723000, MORRIS_EVALUATION_NONE, ""},
        {"Book.\n[%clk 4:58.25] Fast. [%eval -1.5]", 298250, -150, "Book. Fast."},
        {"[%eval +0.256,12][%clk  0:00:00 ]", 0, 26, ""},
        {"[%eval #5] [%cal Ga1a4]", -1, MORRIS_SCORE_WIN - 5, "[%cal Ga1a4]"},
        {"[%eval #-0]", -1, -MORRIS_SCORE_WIN, ""},
        {"[%eval 9999]", -1, MORRIS_SCORE_WIN / 2, ""},
        {"[%clk soon] [%eval ] [%clk 5]", -1, MORRIS_EVALUATION_NONE,
         "[%clk soon] [%eval ] [%clk 5]"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[128];
        snprintf(text, sizeof text, "d6 {%s}", cases[i].comment);
        morris_record *record = parse_record(text);
        morris_node node = morris_record_get_node(record, 1);
        assert_int_equal(morris_node_get_clock(record, node), cases[i].clock_ms);
        assert_int_equal(morris_node_get_evaluation(record, node), cases[i].score);
        assert_string_equal(get_node_comment(record, node), cases[i].remaining_text);
        assert_string_equal(get_comment(record, 0), cases[i].comment);
        morris_record_free(record);
    }
}

static void setting_one_part_of_a_comment_keeps_the_others(void **)
{
    morris_record *record = parse_record("d6 {[%clk 0:05:00] Book.}");
    morris_node node = morris_record_get_node(record, 1);
    assert_ok(morris_node_set_evaluation(record, node, -5));
    assert_ok(morris_node_set_comment(record, node, " Usual. "));
    assert_string_equal(get_movetext(record), "1. d6 {Usual. [%eval -0.05] [%clk 0:05:00]} *");
    assert_ok(morris_node_set_clock(record, node, 36061007));
    assert_ok(morris_node_set_comment(record, node, nullptr));
    assert_string_equal(get_movetext(record), "1. d6 {[%eval -0.05] [%clk 10:01:01.007]} *");
    assert_int_equal(morris_node_set_clock(record, node, -2), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_node_set_evaluation(record, node, MORRIS_SCORE_WIN + 1),
                     MORRIS_E_ARGUMENT);
    assert_ok(morris_node_set_clock(record, node, -1));
    assert_ok(morris_node_set_evaluation(record, node, MORRIS_EVALUATION_NONE));
    assert_string_equal(get_movetext(record), "1. d6 *");
    morris_record_free(record);
}

static void every_score_is_stored_exactly(void **)
{
    morris_record *record = parse_record("*");
    for (int32_t score = -MORRIS_SCORE_WIN; score <= MORRIS_SCORE_WIN; score++) {
        assert_ok(morris_node_set_evaluation(record, MORRIS_NODE_ROOT, score));
        assert_int_equal(morris_node_get_evaluation(record, MORRIS_NODE_ROOT), score);
    }
    assert_string_equal(get_movetext(record), "{[%eval #0]} *");
    morris_record_free(record);
}

/* The periods of the TimeControl `value`, as "moves/base_ms+increment_ms " each. */
static const char *describe_time_control(const char *value)
{
    static char text[128];
    morris_record *record = parse_record("*");
    assert_ok(morris_record_set_tag(record, "TimeControl", value, nullptr));
    char *cursor = text;
    *cursor = '\0';
    uint32_t move_count = 0;
    int64_t base_ms = 0, increment_ms = 0;
    for (size_t i = 0;
         morris_record_get_time_control(record, i, &move_count, &base_ms, &increment_ms); i++)
        cursor += sprintf(cursor, "%u/%d+%d ", move_count, (int)base_ms, (int)increment_ms);
    morris_record_free(record);
    return text;
}

static void time_controls_are_parsed(void **)
{
    assert_string_equal(describe_time_control("300"), "0/300000+0 ");
    assert_string_equal(describe_time_control("10+0.1"), "0/10000+100 ");
    assert_string_equal(describe_time_control("40/5400:900+30"), "40/5400000+0 0/900000+30000 ");
    static const char *const without_periods[] = {nullptr, "", "?", "-", "5 min", "300+", "/300"};
    for (size_t i = 0; i < sizeof without_periods / sizeof *without_periods; i++)
        assert_string_equal(describe_time_control(without_periods[i]), "");
}

static morris_ending get_ending(const morris_record *record)
{
    return morris_game_ending(morris_record_game(record));
}

static void a_loss_on_time_is_written_and_read(void **)
{
    morris_game *game = make_game("morris", nullptr, nullptr, "d6");
    morris_record *record = nullptr;
    assert_ok(morris_game_forfeit_on_time(game, MORRIS_BLACK));
    assert_ok(morris_record_new(game, &record));
    assert_string_equal(get_tag(record, "Termination"), "time forfeit");
    assert_ok(morris_record_set_tag(record, "Termination", "normal", nullptr));
    morris_record *parsed = round_trip_record(record);
    assert_int_equal(get_ending(parsed), MORRIS_ENDING_TIME_FORFEIT);
    assert_string_equal(morris_record_result(parsed), "1-0");

    assert_ok(morris_game_undo_turn(game));
    assert_ok(morris_game_resign(game, MORRIS_BLACK));
    assert_ok(morris_record_set_game(parsed, game));
    assert_null(strstr(get_pgn(parsed), "Termination"));
    morris_record_free(parsed);
    morris_record_free(record);
    morris_game_free(game);
}

static void the_termination_tag_selects_the_ending(void **)
{
    static const struct {
        const char *text;
        morris_ending ending;
    } cases[] = {
        {"[Termination \"Time forfeit\"] d6 0-1", MORRIS_ENDING_TIME_FORFEIT},
        {"[Termination \"Bo won on time\"] d6 0-1", MORRIS_ENDING_TIME_FORFEIT},
        {"[Termination \"Timea resigned\"] d6 0-1", MORRIS_ENDING_RESIGNATION},
        {"[Termination \"time forfeit\"] d6 1/2-1/2", MORRIS_ENDING_AGREEMENT},
        {"[Termination \"time forfeit\"] d6 *", MORRIS_ENDING_NONE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        morris_record *record = parse_record(cases[i].text);
        morris_record *parsed = round_trip_record(record);
        assert_int_equal(get_ending(parsed), cases[i].ending);
        assert_non_null(strstr(cases[i].text, get_tag(parsed, "Termination")));
        assert_true(*get_tag(parsed, "Termination"));
        morris_record_free(parsed);
        morris_record_free(record);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_are_parsed_from_the_comment),
        cmocka_unit_test(setting_one_part_of_a_comment_keeps_the_others),
        cmocka_unit_test(every_score_is_stored_exactly),
        cmocka_unit_test(time_controls_are_parsed),
        cmocka_unit_test(a_loss_on_time_is_written_and_read),
        cmocka_unit_test(the_termination_tag_selects_the_ending),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
