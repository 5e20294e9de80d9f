/* The style and encoding of a definition or of overrides do not change the rules. */
#include "support/testing.h"

#include <string.h>

static const char canonical_text[] = "format: 1\n"
                                     "points: [a1, b1, c1]\n"
                                     "edges:\n  - [a1, b1]\n  - [b1, c1]\n"
                                     "lines:\n  - [a1, b1]\n  - [b1, c1]\n"
                                     "hand: 2\n"
                                     "bans:\n"
                                     "  - {first_plies: 2, to: a1}\n"
                                     "  - {first_plies: 2, to: c1}\n"
                                     "move_early: true\n"
                                     "blocked: pass\n";

static void assert_loads_as_canonical(const char *text, size_t length, const char *overrides)
{
    morris_rules *rules = nullptr;
    morris_error *error = nullptr;
    if (morris_rules_parse(text, length, overrides, &rules, &error))
        fail_msg("%s", morris_error_message(error));
    char written[1024];
    morris_rules_definition(rules, written, sizeof written);
    assert_string_equal(written, canonical_text);
    morris_rules_free(rules);
}

static void styles_of_yaml(void **state)
{
    (void)state;
    static const char *const texts[] = {
        canonical_text,
        "# Block style, anchors, a merge and comments\n%YAML 1.1\n---\n"
        "blocked: pass # at the end\npoints:\n- &left a1\n- b1\n- c1\n"
        "edges: &rows\n- - *left\n  - b1\n- - b1\n  - c1\nlines: *rows\n"
        "hand:\n  black: 2\n  white: 2\nmove_early: yes\n"
        "bans:\n- &early\n  first_plies: 2\n  to: a1\n- to: c1\n  <<: *early\n...\n",

        "{\n\t\"points\":[\"a1\",\"b1\",\"c1\"],\"edges\":[[\"a1\",\"b1\",\"c1\"]],\n"
        "\t\"lines\":[[\"b1\",\"a1\"],[\"c1\",\"b1\"]],\"hand\":\"2\",\"move_early\":true,\n"
        "\t\"bans\":[{\"first_plies\":2,\"to\":\"c1\"},{\"first_plies\":2,\"to\":\"a1\"}],\n"
        "\t\"blocked\":\"pass\",\"start\":null,\"layout\":{},\"title\":\"\"}",

        "POINTS: [A1, B1, C1,]\nEdges: [[a1, b1, C1]]\nLINES: [[A1, b1], [B1, c1]]\n"
        "Hand: {WHITE: 02, Black: 2}\nBANS: [{TO: A1, First_Plies: 2}, {TO: C1, FIRST_PLIES: 2}]\n"
        "MOVE_EARLY: True\nBlocked : 'PASS'  \nown_lines:\nstart: {white: ~, black: []}\nname:\n"
        "no_return: Off\n---\n",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_loads_as_canonical(texts[i], strlen(texts[i]), nullptr);
}

/* Loads `canonical_text` after `byte_order_mark`, with `width` bytes for each character. */
static void assert_encoding_loads(const char *byte_order_mark, size_t width, const char *line_end)
{
    char text[1024] = {};
    size_t length = strlen(byte_order_mark);
    memcpy(text, byte_order_mark, length + 1);
    for (const char *cursor = canonical_text; *cursor; cursor++) {
        const char single[] = {*cursor, '\0'};
        for (const char *output = *cursor == '\n' ? line_end : single; *output;
             output++, length += width)
            text[length] = *output;
    }
    text[length] = '}'; /* Past the end, so it must not be read. */
    assert_loads_as_canonical(text, length, nullptr);
}

static void encodings_and_line_ends(void **state)
{
    (void)state;
    assert_encoding_loads("", 1, "\r\n");
    assert_encoding_loads("", 1, "\r");
    assert_encoding_loads("", 1, " \t\n\n");
    assert_encoding_loads("\xef\xbb\xbf", 1, "\r\n");
    assert_encoding_loads("\xff\xfe", 2, "\r\n");
}

static void styles_of_overrides(void **state)
{
    (void)state;
    static const char text[] = "{points: [a1, b1, c1], edges: &e [[a1, b1], [b1, c1]], lines: *e,"
                               " bans: [{first_plies: 2, to: a1}, {first_plies: 2, to: c1}],"
                               " hand: {white: 7, black: 2}, repetition: 0}";
    static const char *const overrides[] = {
        "hand=2,move_early=true,blocked=pass,repetition=3",
        "hand: 2\r\nmove_early: true\r\n\r\nblocked: pass\r\nrepetition:3\r\n",
        " HAND = {White = 2, black: 2}; Move_Early=ON blocked=Pass,, repetition='3', ",
        "{\"hand\": {\"white\": 2}, \"move_early\": true, \"blocked\": \"pass\", repetition: 3}",
    };
    for (size_t i = 0; i < sizeof overrides / sizeof *overrides; i++)
        assert_loads_as_canonical(text, strlen(text), overrides[i]);
    assert_loads_as_canonical(canonical_text, strlen(canonical_text), "");
    assert_loads_as_canonical(canonical_text, strlen(canonical_text), " {} ");
}

static void options_are_checked_after_the_overrides(void **state)
{
    (void)state;
    morris_rules *rules = load_rules("morris", "hand=2, lose_below=2");
    assert_int_equal(morris_rules_hand(rules, MORRIS_BLACK), 2);
    morris_rules_free(rules);
    rules = load_rules("morabaraba", "on_line=win, no_return=false");
    assert_int_equal(morris_rules_max_removals(rules), 0);
    morris_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(styles_of_yaml),
        cmocka_unit_test(encodings_and_line_ends),
        cmocka_unit_test(styles_of_overrides),
        cmocka_unit_test(options_are_checked_after_the_overrides),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
