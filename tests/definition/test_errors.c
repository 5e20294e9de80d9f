/* An invalid definition is rejected with its line, column and token, and the cause. */
#include "definition/rejection.h"

#include <stdio.h>

#define BASE "points: [a, b, c]\nhand: 3\n"
#define CAPTURE "captures: [{to: a, remove: [b]}]\n"

typedef struct error_case {
    const char *text;
    uint32_t line, column;
    const char *token, *phrase;
} error_case;

static void assert_errors(const error_case *cases)
{
    for (const error_case *test_case = cases; test_case->text; test_case++) {
        morris_error *error =
            assert_rejected(test_case->text, nullptr, MORRIS_E_DEFINITION, test_case->phrase);
        if (morris_error_line(error) != test_case->line ||
            morris_error_column(error) != test_case->column ||
            strcmp(morris_error_token(error), test_case->token) != 0)
            fail_msg("%s\ngave \"%s\" at \"%s\"", test_case->text, morris_error_message(error),
                     morris_error_token(error));
        morris_error_free(error);
    }
}

static void yaml_errors(void **state)
{
    (void)state;
    assert_errors((const error_case[]){
        {"", 0, 0, "", "empty"},
        {"# nothing yet\n", 0, 0, "", "empty"},
        {"- a\n- b\n", 1, 1, "[", "not a list"},
        {"achi\n", 1, 1, "achi", "key: value"},
        {"points: [a, b\nhand: 3\n", 2, 5, ":", "starts on line 1"},
        {BASE "lines:\n\t- [a, b]\n", 4, 1, "", "tab"},
        {BASE "title: Achi: the game\n", 3, 12, ":", "quote text that contains a colon"},
        {"\xef\xbb\xbftitle: \xc3\xa9t\xc3\xa9: x\n", 1, 11, ":", "invalid YAML"},
        {BASE "# caf\xe9\r\n", 3, 7, "", "UTF-8"},
        {"```yaml\n" BASE "```\n", 1, 1, "```yaml", "Markdown fence"},
        {"name:\xc2\xa0tri\n" BASE, 2, 7, ":", "line 1 has a no-break space"},
        {"format: 1\nname:\xc2\xa0tri\n" BASE, 3, 1, "points", "line 2 has a no-break space"},
        {"points: [m,\xc2\xa0n]\n", 1, 12, "\xc2\xa0n", "line 1 has a no-break space"},
        {BASE "lines: *rows\n", 3, 8, "rows", "no anchor"},
        {BASE "lines: &rows [*rows]\n", 3, 15, "rows", "inside what it names"},
        {BASE "---\n" BASE, 4, 1, "{", "second document"},
        {0}});
}

static void key_errors(void **state)
{
    (void)state;
    assert_errors((const error_case[]){
        {BASE "egdes: []\n", 3, 1, "egdes", "did you mean \"edges\"?"},
        {BASE "Fly: 3\n", 3, 1, "Fly", "did you mean \"fly_at\"?"},
        {BASE "on-line: win\n", 3, 1, "on-line", "did you mean \"on_line\"?"},
        {BASE "quiet_limt: 3\n", 3, 1, "quiet_limt", "did you mean \"quiet_limit\"?"},
        {BASE "zzzzzzzzzz: 3\n", 3, 1, "zzzzzzzzzz", "own_lines, layout"},
        {BASE "HAND: 4\n", 3, 1, "HAND", "twice"},
        {BASE "[a]: 4\n", 3, 1, "[", "a key must be a name"},
        {BASE "start: {whit: [a]}\n", 3, 9, "whit", "did you mean \"white\"?"},
        {BASE "bans: [{form: a}]\n", 3, 9, "form", "did you mean \"from\"?"},
        {BASE "bans: [{to: a, to: b}]\n", 3, 16, "to", "twice"},
        {BASE "format: 0\n", 3, 9, "0", "must be 1"},
        {BASE "format: one\n", 3, 9, "one", "must be 1"},
        {BASE "title: [draft]\n", 3, 8, "[", "quotes"},
        {BASE "title: \"a\\0b\"\n", 3, 8, "a", "NUL"},
        {0}});
}

static void point_errors(void **state)
{
    (void)state;
    assert_errors((const error_case[]){{"hand: 3\n", 1, 1, "{", "needs \"points\""},
                                       {"hand: 3\npoints: []\n", 2, 9, "[", "needs \"points\""},
                                       {"points: a, b\n", 1, 9, "a, b", "a list"},
                                       {"points: [a b]\n", 1, 10, "a b", "commas"},
                                       {"points: [a, A]\n", 1, 13, "A", "twice"},
                                       {"points: [a, 1]\n", 1, 13, "1", "starts with a letter"},
                                       {"points: [a, \"\"]\n", 1, 13, "", "starts with a letter"},
                                       {"points: [a_1]\n", 1, 10, "a_1", "letters and digits"},
                                       {"points: [apeX]\n", 1, 10, "apeX", "removal"},
                                       {"points: [Pass]\n", 1, 10, "Pass", "name of a turn"},
                                       {"points: [[a]]\n", 1, 10, "[", "a name"},
                                       {0}});
}

static void board_errors(void **state)
{
    (void)state;
    assert_errors((const error_case[]){
        {BASE "edges: [[a, d]]\n", 3, 13, "d", "not in \"points\""},
        {BASE "edges: [[a, \"b\\0\"]]\n", 3, 13, "b", "not in \"points\""},
        {BASE "edges: [a, b]\n", 3, 9, "a", "each path"},
        {BASE "edges: [[a]]\n", 3, 10, "a", "two points"},
        {BASE "edges: [[a, b, b]]\n", 3, 16, "b", "itself"},
        {BASE "lines: [[a, b, a]]\n", 3, 16, "a", "twice"},
        {BASE "lines: [[c]]\n", 3, 10, "c", "two points"},
        {BASE "lines: [[]]\n", 3, 9, "[", "two points"},
        {BASE "own_lines: [[a, b]]\n", 3, 12, "[", "white"},
        {BASE "start: {white: [a, a]}\n", 3, 20, "a", "twice"},
        {BASE "start: {white: [a], black: [a]}\n", 3, 29, "a", "twice"},
        {BASE "bans: [a]\n", 3, 8, "a", "a ban must be"},
        {BASE "bans: [{to: [[a]]}]\n", 3, 14, "[", "a name"},
        {BASE "bans: [{during: flying}]\n", 3, 17, "flying", "placing or moving"},
        {BASE "bans: [{first_plies: 0}]\n", 3, 22, "0", "at least 1"},
        {BASE "layout: {a: [0, 0], b: [1, 0]}\n", 3, 9, "c", "no coordinates"},
        {BASE "layout: {d: [0, 0]}\n", 3, 10, "d", "unknown point"},
        {BASE "layout: {a: [0,5, 1]}\n", 3, 13, "[", "two numbers"},
        {BASE "layout: {a: [.nan, 1]}\n", 3, 14, ".nan", "a number"},
        {BASE "layout: {a: [1e, 1]}\n", 3, 14, "1e", "a number"},
        {BASE "layout: {a: [1, 1], b: [1.0, 1]}\n", 3, 24, "[", "on top of \"a\""},
        {0}});
}

static void men_and_option_errors(void **state)
{
    (void)state;
    assert_errors((const error_case[]){
        {"points: [a]\n", 1, 1, "{", "no men"},
        {"points: [a]\nhand: 0\n", 2, 7, "0", "no men"},
        {"points: [a]\nhand: -1\n", 2, 7, "-1", "whole number"},
        {"points: [a]\nhand: 2.5\n", 2, 7, "2.5", "whole number"},
        {"points: [a]\nhand: [2, 3]\n", 2, 7, "[", "{white: 5, black: 4}"},
        {BASE "blocked: skip\n", 3, 10, "skip", "lose, pass, draw or release"},
        {BASE "blocked:\n", 3, 9, "", "is empty"},
        {BASE "move_early: 1\n", 3, 13, "1", "false or true"},
        {BASE "placed_lines: ignore\n", 3, 15, "ignore", "needs \"on_line: remove\""},
        {BASE "protect: never\n", 3, 10, "never", "needs \"on_line: remove\""},
        {BASE "removals: per_line\n", 3, 11, "per_line", "needs \"on_line: remove\""},
        {BASE "lose_below: 2\n", 3, 13, "2", "needs \"on_line: remove\""},
        {BASE "no_return: true\n", 3, 12, "true", "needs \"on_line: remove\""},
        {BASE "on_line: remove\nlose_below: 4\n", 2, 7, "3", "both sides"},
        {BASE "lines: [[b, c]]\nstart: {black: [c, b]}\n", 4, 8, "{", "black a complete line"},
        {0}});
}

static void extension_key_errors(void **state)
{
    (void)state;
    assert_errors((const error_case[]){
        {BASE "gravity: true\n", 3, 10, "true", "a list of columns"},
        {BASE "gravity: [a, b]\n", 3, 11, "a", "a column of \"gravity\" must be a list"},
        {BASE "gravity: [[]]\n", 3, 11, "[", "at least one point"},
        {BASE "gravity: [[a, b, a]]\n", 3, 18, "a", "twice"},
        {BASE "gravity: [[a, b]]\nstart: {white: [b]}\n", 4, 8, "{", "\"b\" above an empty point"},
        {BASE "losing_lines: [[a]]\n", 3, 17, "a", "two points"},
        {BASE "losing_lines: [[a, b]]\nstart: {black: [a, b]}\n", 4, 8, "{", "would lose at once"},
        {BASE "bans: [{to: []}]\n", 3, 13, "[", "at least one point"},
        {BASE "bans: [{side: red}]\n", 3, 15, "red", "white or black"},
        {BASE "bans: [{remove: [a]}]\n", 3, 9, "remove", "unknown condition"},
        {BASE "captures: [{remove: [a]}]\n", 3, 12, "{", "needs \"to\""},
        {BASE "captures: [{to: a}]\n", 3, 12, "{", "needs \"remove\""},
        {BASE CAPTURE "lose_below: 4\n", 2, 7, "3", "both sides"},
        {0}});
}

static void forbidden_combinations_name_both_keys(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"gravity: [[a, b]]\nedges: [[a, c]]", "gravity", "edges"},
        {"gravity: [[a, b]]\nfly_at: 1", "gravity", "fly_at"},
        {"gravity: [[a, b]]\n" CAPTURE, "gravity", "captures"},
        {"gravity: [[a, b]]\non_line: remove", "gravity", "on_line: remove"},
        {"losing_lines: [[a, b]]\non_line: remove", "losing_lines", "on_line: remove"},
        {"overlines: ignore\nedges: [[a, c]]", "overlines: ignore", "edges"},
        {"overlines: ignore\nfly_at: 3", "overlines: ignore", "fly_at"},
        {"overlines: ignore\n" CAPTURE, "overlines: ignore", "captures"},
        {"reuse_lines: false", "reuse_lines: false", "on_line: remove"},
        {"placed_lines: hand", "placed_lines: hand", "on_line: remove"},
        {"placed_lines: mark", "placed_lines: mark", "on_line: remove"},
        {"placed_lines: tally", "placed_lines: tally", "on_line: remove"},
        {"first_mover: first_line", "first_mover: first_line", "on_line: remove"},
        {"full_board: remove_one", "full_board: remove_one", "on_line: remove"},
        {"full_board: remove_each", "full_board: remove_each", "on_line: remove"},
        {"blocked: release", "blocked: release", "on_line: remove"},
        {"protect: never\n" CAPTURE, "protect: never", "on_line: remove"},
        {"lose_below: 2\ncaptures: []", "lose_below: 2", "captures"},
        {"grid: {columns: 3, rows: 1}", "points", "grid"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        (void)snprintf(text, sizeof text, BASE "%s", cases[i][0]);
        morris_error *error = assert_rejected(text, nullptr, MORRIS_E_DEFINITION, cases[i][1]);
        assert_non_null(strstr(morris_error_message(error), cases[i][2]));
        assert_true(morris_error_line(error) > 0);
        morris_error_free(error);
    }
}

static void shorthand_errors(void **state)
{
    (void)state;
    assert_errors((const error_case[]){
        {"grid: 7x6\n", 1, 7, "7x6", "{columns: 7, rows: 6}"},
        {"grid: {rows: 6}\n", 1, 7, "{", "needs \"columns\""},
        {"grid: {columns: 3, rows: 0}\n", 1, 26, "0", "minimum is 1"},
        {"grid: {colums: 3}\n", 1, 8, "colums", "did you mean \"columns\"?"},
        {"grid: {columns: 3, rows: 3, line_length: 1}\n", 1, 42, "1", "minimum is 2"},
        {"grid: {columns: 3, rows: 3, lines: none}\n", 1, 36, "none", "orthogonal or all"},
        {"grid: {columns: 3, rows: 3}\ngravity: [[a1]]\n", 2, 10, "[", "inside \"grid\""},
        {"grid: {columns: 3, rows: 3, gravity: on, edges: all}\n", 1, 7, "[", "with \"edges\""},
        {"grid: {columns: 3, rows: 3, edges: all}\nedges: a1\n", 2, 8, "a1", "must be a list"},
        {"hand: 3\nextends: ahci\n", 2, 10, "ahci", "did you mean \"achi\"?"},
        {"extends: [achi]\n", 1, 10, "[", "the name of a shipped game"},
        {"points: [a1]\nextends: qubic\n", 2, 10, "a4", "\"lines\" that \"extends\" supplies"},
        {"extends: dara\non_line: win\n", 1, 10, "ignore", "needs \"on_line: remove\""},
        {0}});
}

static void unusual_but_valid_definitions_are_accepted(void **state)
{
    (void)state;
    static const char *const texts[] = {
        BASE "protect: unless_all\nlose_below: 3\nquiet_limit_at: 2\nfly_at: 1000000\n",
        BASE "lines: [[b, c]]\nstart: {black: [c, b]}\non_line: remove\n",
        BASE "own_lines: {white: [[b, c]]}\nstart: {black: [c, b]}\n",
        BASE "bans: [{}, {holding: [a, a]}]\n",
        BASE CAPTURE "lose_below: 1\nfirst_mover: last_placer\n",
        BASE "overlines: ignore\non_line: remove\nedges: [[a, b]]\n",
        BASE "overlines: ignore\nlines: [[a, b], [b, c]]\nstart: {black: [a, b, c]}\n",
        BASE "gravity: [[a, c], [b, c]]\nedges: []\nfly_at: 0\ncaptures: []\n",
        "points: [a, b, c]\nhand: {white: 3}\non_line: remove\n",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        morris_rules *rules = load_rules(texts[i], nullptr);
        assert_int_equal(morris_rules_hand(rules, MORRIS_WHITE), 3);
        morris_rules_free(rules);
    }
}

static void newer_format_is_reported_before_unknown_keys(void **state)
{
    (void)state;
    morris_error *error = assert_rejected("dead_points: true\nformat: 2\n", nullptr,
                                          MORRIS_E_UNSUPPORTED, "format 2");
    assert_int_equal(morris_error_line(error), 2);
    morris_error_free(error);
}

static void override_errors_have_a_token_and_no_line(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"repetiton=0", "repetiton", "in the overrides: unknown option \"repetiton\"; did you"},
        {"points=a", "points", "unknown option"},
        {"blocked", "blocked", "a setting such as"},
        {"=3", "=3", "a setting such as"},
        {"blocked=", "", "is empty"},
        {"blocked=skip", "skip", "lose, pass, draw or release"},
        {"blocked=\"pass", "\"pass", "closing quote"},
        {"fly_at=3, fly_at=4", "fly_at", "twice"},
        {"hand={white: 5", "", "never closed"},
        {"hand={white: {black: 1}}", "{black: 1}}", "a setting such as"},
        {"{hand=1} hand=2", "hand=2", "nothing after"},
        {"hand=0", "0", "no men"},
        {"protect=never", "never", "needs \"on_line: remove\""},
        {"on_line=remove, hand=2", "2", "\"lose_below\" is 3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        morris_error *error = assert_rejected(BASE, cases[i][0], MORRIS_E_DEFINITION, cases[i][2]);
        assert_string_equal(morris_error_token(error), cases[i][1]);
        assert_int_equal(morris_error_line(error), 0);
        morris_error_free(error);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(yaml_errors),
        cmocka_unit_test(key_errors),
        cmocka_unit_test(point_errors),
        cmocka_unit_test(board_errors),
        cmocka_unit_test(men_and_option_errors),
        cmocka_unit_test(extension_key_errors),
        cmocka_unit_test(forbidden_combinations_name_both_keys),
        cmocka_unit_test(shorthand_errors),
        cmocka_unit_test(unusual_but_valid_definitions_are_accepted),
        cmocka_unit_test(newer_format_is_reported_before_unknown_keys),
        cmocka_unit_test(override_errors_have_a_token_and_no_line),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
