/* A written definition loads as equal rules. */
#include "base/text.h"
#include "support/random_definition.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

static char *format_definition(const morris_rules *rules)
{
    size_t length = morris_rules_definition(rules, nullptr, 0);
    char *text = malloc(length + 1);
    assert_non_null(text);
    assert_int_equal(morris_rules_definition(rules, text, length + 1), length);
    assert_int_equal(strlen(text), length);
    return text;
}

static void assert_same_points(const morris_rules *a, const morris_rules *b)
{
    for (morris_point point = 0; (size_t)point < morris_rules_point_count(a); point++) {
        double coordinates[2][2];
        assert_string_equal(morris_rules_point_name(a, point), morris_rules_point_name(b, point));
        assert_ok(morris_rules_point_coordinates(a, point, &coordinates[0][0], &coordinates[0][1]));
        assert_ok(morris_rules_point_coordinates(b, point, &coordinates[1][0], &coordinates[1][1]));
        assert_memory_equal(coordinates[0], coordinates[1], sizeof coordinates[0]);
    }
}

/* Loads `game`, and returns what its written form loads as. */
static morris_rules *reload_rules(const char *game, const char *overrides)
{
    morris_rules *rules = load_rules(game, overrides);
    char *text = format_definition(rules);
    morris_rules *reloaded = load_rules(text, nullptr);
    char *reloaded_text = format_definition(reloaded);
    assert_string_equal(text, reloaded_text);
    assert_int_equal(morris_rules_fingerprint(rules), morris_rules_fingerprint(reloaded));
    assert_string_equal(morris_rules_name(rules), morris_rules_name(reloaded));
    assert_string_equal(morris_rules_title(rules), morris_rules_title(reloaded));
    assert_string_equal(morris_rules_description(rules), morris_rules_description(reloaded));
    assert_same_points(rules, reloaded);
    free(text);
    free(reloaded_text);
    morris_rules_free(rules);
    return reloaded;
}

static void shipped_games_with_overrides(void **state)
{
    (void)state;
    for (size_t i = 0; i < morris_shipped_count(); i++) {
        morris_rules_free(reload_rules(morris_shipped_name(i), nullptr));
        morris_rules *rules = reload_rules(morris_shipped_name(i), "hand={black: 7}, repetition=0");
        assert_int_equal(morris_rules_hand(rules, MORRIS_BLACK), 7);
        morris_rules_free(rules);
    }
}

static void random_definitions(void **state)
{
    (void)state;
    static model_rules model;
    rng_state rng = {3};
    for (int i = 0; i < 300; i++) {
        generate_extended_definition(&rng, &(random_shape){3, i % 10 ? 12 : 64, 6},
                                     i % 3 ? RANDOM_ALL_EXTENSIONS : 0, &model);
        char *yaml = model_format_definition(&model);
        morris_rules_free(reload_rules(yaml, nullptr));
        free(yaml);
    }
}

static void point_names_that_yaml_reserves(void **state)
{
    (void)state;
    morris_rules *rules = reload_rules("points: [n, y, no, Null, true, off, e1]\nhand: 1\n"
                                       "edges: [[null, n]]\nlines: [[no, null]]\n"
                                       "start: {white: [null]}\nbans: [{from: null, to: n}]\n"
                                       "layout: {n: [0, 0], y: [-0.000001, 1e6], no: [0.1, -2.25],"
                                       "  null: [3, 0.33333333], true: [4, -0], off: [5, 0],"
                                       "  e1: [999999.999999, 0]}",
                                       nullptr);
    char *text = format_definition(rules);
    assert_non_null(strstr(text, "[\"n\", \"y\", \"no\", \"null\", \"true\", \"off\", e1]"));
    assert_non_null(strstr(text, "\"y\": [-0.000001, 1000000]\n  \"no\": [0.1, -2.25]\n"));
    free(text);
    morris_rules_free(rules);
}

static void entries_on_a_board_of_one_point(void **state)
{
    (void)state;
    morris_rules_free(reload_rules("{points: [a], hand: 1, bans: [{from: a}, {to: a}]}", nullptr));
    morris_rules_free(
        reload_rules("{points: [a], hand: 3, captures: [{to: a, remove: [a]}]}", nullptr));
}

static void labels_of_any_text(void **state)
{
    (void)state;
    static const char *const labels[][2] = {
        {"null", "null"},
        {"~", "~"},
        {"1.5", "1.5"},
        {" padded ", " padded "},
        {"end ", "end "},
        {"a: b # c, [d] {e} &f *g !h %T", "a: b # c, [d] {e} &f *g !h %T"},
        {"a - b's", "a - b's"},
        {"\\\"q\\\" \\\\ \\n---\\n\\r\\t\\e\\x7f", "\"q\" \\ \n---\n\r\t\x1b\x7f"},
        {"M\\u016b \\x85\\xa0\\u2028\\ufeff\\uffff\\U0001F600",
         "M\xc5\xab \xc2\x85\xc2\xa0\xe2\x80\xa8\xef\xbb\xbf\xef\xbf\xbf\xf0\x9f\x98\x80"},
    };
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        char yaml[256];
        mrs_string_writer text = mrs_make_string_writer(yaml, sizeof yaml);
        mrs_append_format(&text, "{points: [a], hand: 1, name: &t \"%s\", aliases: [*t, '']}",
                          labels[i][0]);
        morris_rules *rules = reload_rules(yaml, nullptr);
        assert_string_equal(morris_rules_name(rules), labels[i][1]);
        assert_string_equal(morris_rules_alias(rules, 0), labels[i][1]);
        assert_string_equal(morris_rules_alias(rules, 1), "");
        morris_rules_free(rules);
    }
}

static void a_short_buffer_gets_the_start_of_the_text(void **state)
{
    (void)state;
    morris_rules *rules = load_rules("mu-torere", nullptr);
    char *whole = format_definition(rules);
    for (size_t size = 1; size <= strlen(whole); size += 7) {
        char *part = malloc(size);
        assert_int_equal(morris_rules_definition(rules, part, size), strlen(whole));
        assert_int_equal(strlen(part), size - 1);
        assert_memory_equal(part, whole, size - 1);
        free(part);
    }
    free(whole);
    morris_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shipped_games_with_overrides),
        cmocka_unit_test(random_definitions),
        cmocka_unit_test(point_names_that_yaml_reserves),
        cmocka_unit_test(entries_on_a_board_of_one_point),
        cmocka_unit_test(labels_of_any_text),
        cmocka_unit_test(a_short_buffer_gets_the_start_of_the_text),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
