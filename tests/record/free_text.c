/* Titles and remarks are distinguished from turns, are kept, and never hide a mistyped turn. */
#include "record_helpers.h"

#include <stdio.h>
#include <string.h>

static void assert_last_comment(const char *text, const char *summary, const char *comment)
{
    assert_string_equal(summarize_games(text), summary);
    morris_record *record = parse_record(text);
    assert_string_equal(get_comment(record, morris_record_turns(record, nullptr, 0) - 1), comment);
    morris_record_free(record);
}

static void text_after_the_last_turn_is_its_comment(void **)
{
    static const char *const cases[][2] = {
        {"1. d6 f4\n\nf4 was a poor choice here\n", "f4 was a poor choice here"},
        {"1. d6 f4\n\nThanks\nAda\n\nSent from my phone", "Thanks\nAda\n\nSent from my phone"},
        {"```\n1. d6 f4\n```\n\nIt stopped here.", "It stopped here."},
        {"```\n1. d6 f4\n```\nWhy not b4 instead?", "Why not b4 instead?"},
        {"1. d6 f4\nWhite resigns", "White resigns"},
        {"1. d6 f4 and so on\n", "and so on"},
        {"1. d6 f4 - a poor choice", "- a poor choice"},
        {"d6; f4; White resigns", "White resigns"},
        {"1. d6 f4 \uff08weak\uff09", "weak"},
        {"1. d6 f4 *\n\n{Annotated afterwards}\n", "Annotated afterwards"},
        {"1. d6 f4 * {one}\n\n; two\n\n{three}", "one two three"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_last_comment(cases[i][0], "d6 f4 *\n", cases[i][1]);
    assert_last_comment("1. d6 f4 White resigns 0-1", "d6 f4 0-1\n", "White resigns");
    assert_last_comment("1. d6 f4\nWhite resigns\n0-1", "d6 f4 0-1\n", "White resigns");
}

static void a_remark_that_could_be_turns_gets_a_warning(void **)
{
    morris_record *record = parse_record("d6 f4\n\nb4 would have been next");
    assert_string_equal(get_warnings(record), "line 3, column 1: game 1: this line is read as a "
                                              "remark, and not as turns\n");
    morris_record_free(record);
    record = parse_record("d6 f4\n\nf4 was a poor choice");
    assert_string_equal(get_warnings(record), "");
    morris_record_free(record);
}

/* Reads two games, and checks the last comment of the first and the intro of the second. */
static void assert_text_between(const char *between, const char *comment, const char *intro)
{
    char text[256];
    snprintf(text, sizeof text, "[Round \"1\"]\n\n1. d6 1-0%s[Round \"2\"]\n\n1. a1 *", between);
    morris_rules *rules = load_rules("morris", nullptr);
    morris_reader *reader = nullptr;
    morris_record *records[2] = {};
    assert_ok(morris_reader_from_text(rules, text, strlen(text), &reader));
    assert_ok(morris_reader_next(reader, &records[0], nullptr));
    assert_ok(morris_reader_next(reader, &records[1], nullptr));
    assert_string_equal(get_comment(records[0], 0), comment);
    assert_string_equal(get_intro(records[1]), intro);
    morris_record_free(records[0]);
    morris_record_free(records[1]);
    assert_string_equal(summarize_reader(reader), "");
    morris_rules_free(rules);
}

static void text_between_games_goes_to_the_nearer_one(void **)
{
    assert_text_between("\n\n{Afterwards}\n\n", "Afterwards", "");
    assert_text_between("\n\n{Next}\n", "", "Next");
    assert_text_between("\nBlack resigns\n\nRound two\n", "Black resigns", "Round two");
    assert_text_between("\n\nRound two\n\n", "", "Round two");
    assert_text_between("\n\n-----\n\n", "", "");
}

static void a_mistyped_turn_is_never_free_text(void **)
{
    static const char *const typos[] = {"aa7",    "a77",     "7a",    "z9",          "a",
                                        "ff",     "a7b6",    "a7-",   "d6-d",        "\"a7\"",
                                        "**a7**", "\u04307", "23-99", "\uff41\uff17"};
    static const char *const layouts[] = {
        "%s\nb6\nd7\n", "%s\n\nb6 d7\n",  "Title\n%s\nb6\n",       "b6 d7\n\n%s\n", "b6 d7\n%s",
        "b6; d7; %s",   "b6; %s; d7; f4", "b6 d7\n\n%s\n\nThanks", "b6\n\n%s\n\nd7"};
    for (size_t i = 0; i < sizeof typos / sizeof *typos; i++) {
        for (size_t j = 0; j < sizeof layouts / sizeof *layouts; j++) {
            const char *marker = strstr(layouts[j], "%s");
            char text[64];
            snprintf(text, sizeof text, "%.*s%s%s", (int)(marker - layouts[j]), layouts[j],
                     typos[i], marker + 2);
            assert_parse_error(text, MORRIS_E_NOTATION, nullptr, "");
        }
    }
    assert_parse_error("[Definition \"{points: [left, right, top], hand: 2}\"]\n\nlefft\nright",
                       MORRIS_E_NOTATION, "3:1 lefft", "no point");
}

static void free_text_never_stands_between_turns(void **)
{
    assert_parse_error("d6\n\nA fine start\n\nf4", MORRIS_E_NOTATION, "3:1 A", "no point");
    assert_parse_error("d6 a fine start\nf4", MORRIS_E_NOTATION, "1:4 a", "no point");
    assert_parse_error("d6\n\nf4 is the usual reply\nb4", MORRIS_E_NOTATION, "3:4 is", "no point");
    assert_parse_error("d6; oops; f4; b4", MORRIS_E_NOTATION, "1:5 oops", "no point");
    assert_parse_error("d6 f4\n\nthen b4 g4", MORRIS_E_NOTATION, "3:1 then", "no point");
    assert_parse_error("My first turns were d6 f4\nb4", MORRIS_E_NOTATION, "1:1 My", "no point");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_after_the_last_turn_is_its_comment),
        cmocka_unit_test(a_remark_that_could_be_turns_gets_a_warning),
        cmocka_unit_test(text_between_games_goes_to_the_nearer_one),
        cmocka_unit_test(a_mistyped_turn_is_never_free_text),
        cmocka_unit_test(free_text_never_stands_between_turns),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
