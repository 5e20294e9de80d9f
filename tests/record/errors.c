/* An invalid game is reported with its location and skipped. No turn is invented or dropped. */
#include "record_helpers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void games_after_an_invalid_one_are_read(void **)
{
    static const char text[] = "[Round \"1\"]\n\n1. d6 f4 *\n\n"
                               "[Round \"2\"]\n\n1. d6 f4\n2. b4 d6 3. a1 {*} *\n\n"
                               "[Round \"3\"]\n\n1. a1 *\n";
    morris_rules *rules = load_rules("morris", nullptr);
    morris_reader *reader = nullptr;
    morris_record *record = nullptr;
    morris_error *error = nullptr;
    assert_ok(morris_reader_from_text(rules, text, strlen(text), &reader));
    assert_ok(morris_reader_next(reader, &record, nullptr));
    morris_record_free(record);

    assert_int_equal(morris_reader_next(reader, &record, &error), MORRIS_E_ILLEGAL);
    assert_null(record);
    assert_int_equal(morris_reader_game_number(reader), 2);
    assert_non_null(strstr(morris_error_message(error), "line 8, column 7: game 2: d6 is not"));
    assert_string_equal(morris_error_token(error), "d6");
    assert_int_equal(morris_error_refusal(error), MORRIS_REFUSAL_OCCUPIED);
    assert_int_equal(morris_error_point(error), morris_rules_find_point(rules, "d6"));
    morris_error_free(error);

    assert_string_equal(summarize_reader(reader), "a1 *\n");
    morris_rules_free(rules);
}

static void each_kind_of_error_affects_only_its_game(void **)
{
    static const char *const bad[][2] = {
        {"[Round \"1\"]\n1. d6 {never closed\nf4 *", "2:7 {"},
        {"[Round \"1\"]\n1. d6 (1. f4 (1. g4) b4 *", "2:7 ("},
        {"[Round \"1\"]\n1. d6 (1. f4 {open) *", "2:14 {"},
        {"[Round \"1\n[White \"Ada\"]\n\n1. d6 *", "1:1 Round"},
        {"[Round]\n\n1. d6 *", "1:1 Round"},
        {"[Variant \"Fanorona\"]\n\nFanorona at the club\n1. d6 f4 2. b4 0-1", "1:1 Fanorona"},
        {"[FEN \"W w 1 1\"]\n1. d6 f4\n2. b4", "1:1 W w 1 1"},
        {"[Site \"PlayOK\"]\n1. 5 25 2. 1 2 3. 1 1-0", "2:6 25"},
        {"[Round \"1\"]\n1. d6 ) f4 } ] *", "2:7 )"},
        {"[Round \"1\"]\n1. d6 [%clk 1:00] f4 *", "2:7 ["},
        {"[Round \"1\"]\n1. d6 oops *", "2:7 oops"},
        {"[Round \"1\"]\n1. oops *", "2:4 oops"},
        {"[Round \"1\"]\noops", "2:1 oops"},
        {"[Variant \"Achi\"] z9\n\n1. a1 *", "1:18 z9"},
        {"[Variant \"Achi\"]\nWhite \"Ada\"]\n[Site \"Ribe\"]\n\n1. a1 *", "2:1 White"},
        {"1. d6 d6\n2. f4 b4", "1:7 d6"},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        char text[256];
        char expected[64];
        snprintf(text, sizeof text, "%s\n\n[Round \"2\"]\n\n1. a1 {fine} *\n", bad[i][0]);
        snprintf(expected, sizeof expected, "error %s\na1 *\n", bad[i][1]);
        assert_string_equal(summarize_games(text), expected);
    }
    assert_string_equal(summarize_games("1. d6 zz\n2. f4\n\n1. a1\n"), "error 1:7 zz\na1 *\n");
}

static void no_word_is_skipped(void **)
{
    assert_parse_error("z9 d6 f4", MORRIS_E_NOTATION, "1:1 z9", "no point");
    assert_parse_error("d8\nf4\nb4", MORRIS_E_NOTATION, "1:1 d8", "no point");
    assert_parse_error("Moves: d6 f4\nb4 g4", MORRIS_E_NOTATION, "1:1 Moves:", "no point");
    assert_parse_error("d6\nhello\nf4", MORRIS_E_NOTATION, "2:1 hello", "no point");
    assert_parse_error("1. d6 f4\n2. b4 g4\nhello", MORRIS_E_NOTATION, "3:1 hello", "no point");
    assert_parse_error("Dear diary", MORRIS_E_NOTATION, "1:1 Dear", "no point");
    assert_parse_error("1. d6f4", MORRIS_E_NOTATION, "1:4 d6f4", "no point");
    assert_parse_error("1. d6 f4-", MORRIS_E_NOTATION, "1:7 f4-", "not a turn");
    assert_parse_error("1 5 13\n2 20 19", MORRIS_E_NOTATION, nullptr, "");
    assert_parse_error("{\xe4\xb9\x9d\xc3\xa9} d6 d6", MORRIS_E_ILLEGAL, "1:9 d6", "not legal");
    assert_parse_error("\xef\xbb\xbf"
                       "d6 d6",
                       MORRIS_E_ILLEGAL, "1:4 d6", "not legal");
    assert_parse_error("d6 1-0 f4", MORRIS_E_NOTATION, "1:8 f4", "continues after the game");
    assert_string_equal(summarize_games("d6 1-0 f4 b4"), "d6 1-0\nerror 1:8 f4\n");
    assert_parse_error("", MORRIS_E_NOTATION, "0:0 ", "no game");
}

static void no_removal_is_invented(void **)
{
    assert_parse_error("a7 b6 d7 d6 g7 f6", MORRIS_E_ILLEGAL, "1:16 f6", "remov");
    assert_parse_error("a7 b6 d7 d6 g7xb6xd6", MORRIS_E_ILLEGAL, "1:13 g7xb6xd6", "no removal");
    assert_parse_error("a7 b6 xa7", MORRIS_E_ILLEGAL, "1:7 xa7", "no removal");
    assert_parse_error("[Variant \"Achi\"]\na3 a1 b3 b1 c3 c1", MORRIS_E_ILLEGAL, "2:16 c1",
                       "over");
}

static void move_numbers_show_lost_turns(void **)
{
    assert_parse_error("1. d6 f4\n2. b4 g4\n4. a1 a7", MORRIS_E_NOTATION, "3:1 4.", "missing");
    assert_parse_error("1. d6 f4\n2. b4\n3. a1 a7", MORRIS_E_NOTATION, "3:1 3.", "missing");
    assert_parse_error("1. d6\n2. b4 g4\n3. a1 a7", MORRIS_E_NOTATION, "3:1 3.", "missing");
    assert_parse_error("1. d6 f4\n3. b4 g4", MORRIS_E_NOTATION, "2:1 3.", "missing");
    assert_parse_error("1. d6 2. f4 4. b4", MORRIS_E_NOTATION, "1:13 4.", "missing");
    assert_parse_error("1. d6 f4 2... b4", MORRIS_E_NOTATION, "1:10 2...", "missing");
    assert_parse_error("7. d6 f4", MORRIS_E_NOTATION, "1:1 7.", "missing");
}

static void a_result_must_agree_with_the_game(void **)
{
    assert_parse_error("[Variant \"Achi\"]\na3 a1 b3 b1 c3 0-1", MORRIS_E_NOTATION, "2:16 0-1",
                       "White wins");
    assert_parse_error("[Result \"1-0\"]\nd6 0-1", MORRIS_E_NOTATION, "2:4 0-1", "Result tag");
    assert_parse_error("[Result \"won\"]\nd6", MORRIS_E_NOTATION, "1:1 won", "must be 1-0");
    assert_parse_error("[Result \"1-0\"]\n[PlyCount \"40\"]\n1. d6 f4 2. b4", MORRIS_E_NOTATION,
                       "2:1 40", "cut short");
}

static void a_truncated_game_is_not_a_resignation(void **)
{
#define TAGS "[Result \"1-0\"]\n\n"
    assert_parse_error(TAGS "1. a7 b6 2. d7 d6 3. g7", MORRIS_E_NOTATION, "1:1 1-0", "cut short");
    assert_parse_error(TAGS "1. a7 b6 2. d7 d6 3.", MORRIS_E_NOTATION, "1:1 1-0", "cut short");
    assert_parse_error(TAGS "1. a7 b6 2. d7 d6 3", MORRIS_E_NOTATION, nullptr, "");
    assert_parse_error(TAGS "1. a7 b6 2. d7 d6 3. g7x", MORRIS_E_NOTATION, "3:22 g7x",
                       "not a turn");
    assert_parse_error(TAGS "1. a7 b6 1-", MORRIS_E_NOTATION, "3:10 1-", "not a turn");
    assert_string_equal(summarize_games(TAGS "1. a7 b6 2. d7 d6 3. g7 1-0"),
                        "a7 b6 d7 d6 g7 1-0\n");

    /* Truncation between two turns is indistinguishable from a result only in the tag. */
    morris_record *record = parse_record(TAGS "1. a7 b6");
    assert_non_null(strstr(get_warnings(record), "cut off"));
    morris_record_free(record);
}

static void a_refused_removal_suggests_a_house_rule(void **)
{
#define DOUBLE_LINE "d7 b6 g7 f6 a4 d5 a1 e3 "
    assert_parse_error(DOUBLE_LINE "a7xb6xf6", MORRIS_E_ILLEGAL, nullptr, "removals=per_line");
    assert_parse_error(DOUBLE_LINE "a7 xb6 xf6", MORRIS_E_ILLEGAL, nullptr, "removals=per_line");
    assert_parse_error("[FEN \"WW.BBB.B................ w 4 4\"] g7xd6", MORRIS_E_ILLEGAL, nullptr,
                       "protect=never");
}

static void invalid_tags_and_marks_are_reported(void **)
{
    assert_parse_error("[White \"A\"]\n[White \"B\"]", MORRIS_E_NOTATION, "2:1 White",
                       "two different");
    assert_parse_error("[SetUp \"1\"] d6", MORRIS_E_NOTATION, "1:1 1", "FEN");
    assert_parse_error("[FEN \"O*******/********/******** w p p 0 9 0 9 0 0\"]", MORRIS_E_NOTATION,
                       nullptr, "shows 1 men of White");
    assert_parse_error("[FEN \"X*******/********/******** w p p 0 9 0 9 0 0\"]", MORRIS_E_NOTATION,
                       nullptr, "d5 holds");
    assert_parse_error("[FEN \"********/********/******** w p\"]", MORRIS_E_NOTATION, nullptr,
                       "must follow");
    assert_parse_error("[Variant \"Achi\"][FEN \"********/********/******** w p p 0 4 0 4\"]",
                       MORRIS_E_NOTATION, nullptr, "only for the board");
    assert_parse_error("d6???", MORRIS_E_NOTATION, "1:3 ???", "no mark");
    assert_parse_error("d6 $256", MORRIS_E_NOTATION, "1:4 $256", "no mark");
    assert_parse_error("$1 d6", MORRIS_E_NOTATION, "1:1 $1", "must follow a turn");
    assert_parse_error("1. (f4) d6", MORRIS_E_NOTATION, "1:4 (", "must follow a turn");
}

static void utf16_is_refused_by_name(void **)
{
    static const char text[] = "\xff\xfe"
                               "d\0006\0 \0f\0004\0";
    morris_rules *rules = load_rules("morris", nullptr);
    for (size_t skip = 0; skip <= 2; skip += 2) {
        morris_record *record = nullptr;
        morris_error *error = nullptr;
        assert_int_equal(
            morris_record_parse(rules, text + skip, sizeof text - 1 - skip, &record, &error),
            MORRIS_E_NOTATION);
        assert_non_null(strstr(morris_error_message(error), "UTF-16"));
        morris_error_free(error);
    }
    morris_rules_free(rules);
}

/* `before`, `count` times each of `open` and `close`, and `after`. */
static char *create_repeated_text(const char *before, char open, char close, size_t count,
                                  const char *after)
{
    char *text = malloc(strlen(before) + 2 * count + strlen(after) + 1);
    assert_non_null(text);
    char *cursor = stpcpy(text, before);
    memset(cursor, open, count);
    memset(cursor + count, close, count);
    stpcpy(cursor + 2 * count, after);
    return text;
}

static void assert_limit(const char *before, char open, char close, size_t max, const char *after)
{
    char *text = create_repeated_text(before, open, close, max, after);
    morris_record_free(parse_record(text));
    free(text);
    text = create_repeated_text(before, open, close, max + 1, after);
    assert_parse_error(text, MORRIS_E_LIMIT, nullptr, "");
    free(text);
}

static void limits_are_as_stated(void **)
{
    assert_limit("d6 {", 'a', 'b', 8 << 20, "} *");
    assert_limit("[Note \"", 'a', 'b', 8 << 20, "\"] *");
    char *text = create_repeated_text("d6 ", 'q', 'q', 300, "");
    assert_parse_error(text, MORRIS_E_LIMIT, nullptr, "512 bytes");
    free(text);

    char tags[257 * 16] = "";
    for (int i = 0; i < 256; i++)
        sprintf(tags + strlen(tags), "[T%d \"\"]\n", i);
    morris_record *record = parse_record(tags);
    assert_int_equal(morris_record_set_tag(record, "More", "", nullptr), MORRIS_E_LIMIT);
    morris_record_free(round_trip_record(record));
    morris_record_free(record);
    sprintf(tags + strlen(tags), "[More \"\"]");
    assert_parse_error(tags, MORRIS_E_LIMIT, "257:1 More", "256 tags");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_after_an_invalid_one_are_read),
        cmocka_unit_test(each_kind_of_error_affects_only_its_game),
        cmocka_unit_test(no_word_is_skipped),
        cmocka_unit_test(no_removal_is_invented),
        cmocka_unit_test(move_numbers_show_lost_turns),
        cmocka_unit_test(a_result_must_agree_with_the_game),
        cmocka_unit_test(a_truncated_game_is_not_a_resignation),
        cmocka_unit_test(a_refused_removal_suggests_a_house_rule),
        cmocka_unit_test(invalid_tags_and_marks_are_reported),
        cmocka_unit_test(utf16_is_refused_by_name),
        cmocka_unit_test(limits_are_as_stated),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
